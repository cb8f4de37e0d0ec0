"""The sizes that the network, its training and the reading of its outputs agree on."""

from indexer.records.geometry import Size

# Every frame is stretched to a picture. The network sees it shrunk, or a crop of it at full detail.
PICTURE = Size(528, 288)
INPUT = Size(352, 192)

HEAD_STRIDE = 16
FEATURE_STRIDE = 8
MASK_SIDE = 28
# A mask's region is its box grown by this share on each side, so that a short box does not cut the tip off.
MASK_MARGIN = 0.08
