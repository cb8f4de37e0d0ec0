"""Masks stay as small grids of logits until they are written as COCO RLE."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from pycocotools import mask as coco_mask

from indexer.structures.geometry import Box, Floats, Size

SKETCH = Size(80, 56)


class Rle(NamedTuple):
    size: Size
    counts: str
    area: int
    box: tuple[int, int, int, int]

    def as_coco(self) -> dict[str, Any]:
        return {"size": [self.size.height, self.size.width], "counts": self.counts}


@dataclass(frozen=True)
class Mask:
    region: Box  # in shares of the frame, which it may overrun
    logits: Floats  # (row, column) over the region; the mask is where their interpolation is positive

    @classmethod
    def ellipse(cls, box: Box, side: int = 28) -> "Mask":
        squares = np.linspace(-1 + 1 / side, 1 - 1 / side, side, dtype=np.float32) ** 2
        return cls(box, 1 - squares[:, None] - squares)

    def out_of(self, crop: Box) -> "Mask":
        return Mask(self.region.out_of(crop), self.logits)

    @cached_property
    def sketch(self) -> NDArray[np.bool_]:
        """The mask on a coarse grid over the whole frame, for comparing."""
        x, y = (
            self.region.width * SKETCH.width / len(self.logits),
            self.region.height * SKETCH.height / len(self.logits),
        )
        left, top = self.region.x0 * SKETCH.width + (x - 1) / 2, self.region.y0 * SKETCH.height + (y - 1) / 2
        transform = np.array([[x, 0, left], [0, y, top]])
        return np.asarray(cv2.warpAffine(self.logits, transform, SKETCH, borderValue=(-1.0,)) > 0)

    @cached_property
    def sketch_area(self) -> int:
        return int(np.count_nonzero(self.sketch))

    def shared_with(self, other: "Mask") -> float:
        """How much of the smaller mask the other one covers."""
        if not self.region.overlap(other.region):
            return 0.0
        return int(np.count_nonzero(self.sketch & other.sketch)) / max(min(self.sketch_area, other.sketch_area), 1)

    def covers(self, box: Box) -> float:
        """The share of the box that lies on the mask."""
        x0, y0, x1, y1 = box.in_pixels(SKETCH)
        return int(np.count_nonzero(self.sketch[y0:y1, x0:x1])) / ((x1 - x0) * (y1 - y0))

    def inner_end(self) -> Box:
        """Where the tip presumably is: an instrument reaches in from the edge. It is about as long as it is wide."""
        rows, columns = np.nonzero(self.sketch)
        points = np.column_stack([columns, rows]) + 0.5
        spreads, axes = np.linalg.eigh(np.cov(points.T, bias=True))
        along, width = points @ axes[:, 1], math.sqrt(12 * max(spreads[0], 0)) + 1
        ends = points[along <= along.min() + width], points[along >= along.max() - width]
        end = min(ends, key=lambda part: np.linalg.norm(part.mean(axis=0) / SKETCH - 0.5))
        return Box(*((end.min(axis=0) - 0.5) / SKETCH).tolist(), *((end.max(axis=0) + 0.5) / SKETCH).tolist())

    def encode(self, size: Size) -> Rle | None:
        """The mask in a frame of that size, or None if it has no pixel there."""
        columns, tops, bottoms = self._runs(size)
        if not len(columns):
            return None
        edges = np.column_stack([columns * size.height + tops, columns * size.height + bottoms]).ravel()
        touching = np.flatnonzero(edges[1:] == edges[:-1])
        if len(touching):
            edges = np.delete(edges, np.concatenate([touching, touching + 1]))
        counts = np.diff(edges, prepend=0).tolist()
        if rest := size.width * size.height - int(edges[-1]):
            counts.append(rest)
        rle = coco_mask.frPyObjects({"size": [size.height, size.width], "counts": counts}, size.height, size.width)
        box = int(columns[0]), int(tops.min()), int(columns[-1]) + 1, int(bottoms.max())
        return Rle(size, rle["counts"].decode("ascii"), sum(counts[1::2]), box)

    def _runs(self, size: Size) -> tuple[NDArray[np.intp], ...]:
        """Vertical runs of pixels: column, top, bottom.

        The logits are interpolated across, and each column's zero crossings are then solved for. That gives
        what enlarging the grid would, at a cost that grows with the region's width and not with its area.
        """
        side = len(self.logits)
        x0, y0, x1, y1 = (round(edge * scale) for edge, scale in zip(self.region, (*size, *size), strict=True))
        values = cv2.resize(np.ascontiguousarray(self.logits.T), (side, max(x1 - x0, 1)))
        inside = np.zeros((len(values), side + 2), bool)
        np.greater(values, 0, out=inside[:, 1:-1])
        columns, cells = np.divmod(np.flatnonzero(inside[:, 1:] != inside[:, :-1]), side + 1)
        above, below = values[columns, np.maximum(cells - 1, 0)], values[columns, np.minimum(cells, side - 1)]
        # At the region's top and bottom, above and below are one cell, and the edge is the region's own.
        crossings = cells - 0.5 + np.divide(above, above - below, out=np.full_like(above, 0.5), where=above != below)
        rows = np.ceil(crossings * (max(y1 - y0, 1) / side) + (y0 - 0.5)).astype(np.intp).clip(0, size.height)
        columns, tops, bottoms = columns[::2] + x0, rows[::2], rows[1::2]
        kept = (tops < bottoms) & (columns >= 0) & (columns < size.width)
        return columns[kept], tops[kept], bottoms[kept]
