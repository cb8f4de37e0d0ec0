"""The sizes that the network, its training and the reading of its outputs agree on."""

from indexer.structures.geometry import Size
from indexer.structures.recipe import ModelSpec

# The input of a model that states no other. A recovery crop of the standard picture has exactly this size.
DEFAULT_INPUT = Size(320, 224)

HEAD_STRIDE = 16
FEATURE_STRIDE = 8
POOLED_SIDE = 14
MASK_SIDE = 2 * POOLED_SIDE
# A mask's region is its box grown by this fraction on each side, so that a short box does not cut the tip off.
MASK_MARGIN = 0.08


def input_size(spec: ModelSpec) -> Size:
    """Returns the size of the images that this model's network is given."""
    return spec.input.size if spec.input else DEFAULT_INPUT


def grid_size(image: Size, stride: int) -> Size:
    """Returns the number of columns and rows of cells that an image has at that stride."""
    return Size(image.width // stride, image.height // stride)
