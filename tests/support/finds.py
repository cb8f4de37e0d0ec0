from indexer.structures.detections import Detection
from indexer.structures.geometry import Box
from indexer.structures.masks import Mask
from indexer.structures.recipe import ModelSpec

MODEL = ModelSpec(name="three", sha256="0" * 64, types=("A", "B", "C"), min_type_score=0.4)


def find(x, y, kind=0, type_score=0.9, side=0.2):
    """A detection centred there, of one of three types."""
    box = Box(x - side / 2, y - side / 2, x + side / 2, y + side / 2)
    return Detection(0.9, box, Mask.ellipse(box), box, tuple(type_score * (n == kind) for n in range(3)))
