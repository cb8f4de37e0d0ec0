"""Runs the network that tells, for each part of a frame, what kind of thing it shows."""

import enum
from functools import cache

from indexer.scene.network import SmallNetwork
from indexer.structures.geometry import Floats, Pixels, Size
from indexer.utils.packaged import MODELS

REGIONS_PATH = MODELS / "layout" / "regions.xml"
REGION_INPUT = Size(256, 144)
REGION_GRID = Size(128, 72)


class Region(enum.IntEnum):
    SURGERY = 0
    BORDER = 1  # a plain area, of any colour
    INSET = 2  # a picture from another camera
    GRAPHIC = 3  # a bar, a menu, an icon or large text


@cache
def region_network() -> SmallNetwork:
    return SmallNetwork(REGIONS_PATH)


def region_probabilities(small: Pixels) -> Floats:
    """Returns an array of shape (Region, row, column) on REGION_GRID, for an RGB frame of the size REGION_INPUT."""
    return region_network()(small)
