"""The sizes that the network, its training and the reading of its outputs agree on."""

from indexer.structures.geometry import Size

# The network sees a picture shrunk to this, or a crop of this size at the picture's full detail.
INPUT = Size(320, 224)

HEAD_STRIDE = 16
FEATURE_STRIDE = 8
POOLED_SIDE = 14
MASK_SIDE = 2 * POOLED_SIDE
# A mask's region is its box grown by this share on each side, so that a short box does not cut the tip off.
MASK_MARGIN = 0.08
