"""A learned test of whether a picture was taken inside the body. `models/body` holds the network and its card."""

from functools import cache

from indexer.scene.network import SmallNetwork
from indexer.structures.geometry import WHOLE, Pixels, Size
from indexer.structures.resizing import cut_out
from indexer.utils.packaged import MODELS

NETWORK_PATH = MODELS / "body" / "network.xml"
INPUT_SIZE = Size(120, 84)  # a quarter of the pipeline's picture, so resizing is only two halvings


@cache
def _network() -> SmallNetwork:
    return SmallNetwork(NETWORK_PATH)


def thumbnail_of(picture: Pixels) -> Pixels:
    """Returns the picture at the size that the network sees."""
    return cut_out(picture, WHOLE, INPUT_SIZE)


def outside_probability(picture: Pixels) -> float:
    """Returns the probability that an RGB cut-out of the field, of any size, is not a view inside the body.

    The answer depends on this picture alone. Any thread may call this.
    """
    return float(_network()(thumbnail_of(picture))[0])
