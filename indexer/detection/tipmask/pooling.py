"""RoIAlign as two products of matrices. OpenVINO's own takes ten times as long, and rounds the boxes to bfloat16."""

import numpy as np

from indexer.detection.tipmask.layout import FEATURE_STRIDE, POOLED_SIDE
from indexer.structures.geometry import Floats

BIN_CENTRES = (np.arange(POOLED_SIDE, dtype=np.float32) + 0.5) / POOLED_SIDE


def interpolation(starts: Floats, ends: Floats, cells: int) -> Floats:
    """Returns each cell's weight in each bin along one axis, as (region, bin, cell)."""
    places = ((starts[:, None] + (ends - starts)[:, None] * BIN_CENTRES) / FEATURE_STRIDE - 0.5)[..., None]
    weights = 1 - np.abs(places.clip(0, cells - 1) - np.arange(cells, dtype=np.float32))
    return weights.clip(min=0) * ((places >= -1) & (places <= cells))


def pooled(features: list[Floats], boxes: Floats) -> list[Floats]:
    """Returns the pooled features in each box. Each box, in input pixels, has its own (row, column, channel) map."""
    rows, columns, channels = features[0].shape
    down = interpolation(boxes[:, 1], boxes[:, 3], rows)
    across = interpolation(boxes[:, 0], boxes[:, 2], columns)
    return [
        x @ (y @ own.reshape(rows, -1)).reshape(-1, columns, channels)
        for own, y, x in zip(features, down, across, strict=True)
    ]
