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

SKETCH = Size(80, 56)  # the coarse grid on which masks are compared


class Rle(NamedTuple):
    """A mask in COCO's run-length encoding, with its area and its box in pixels."""

    size: Size
    counts: str
    area: int
    box: tuple[int, int, int, int]

    def as_coco(self) -> dict[str, Any]:
        return {"size": [self.size.height, self.size.width], "counts": self.counts}


@dataclass(frozen=True)
class Mask:
    """The pixels of one instrument."""

    region: Box  # in fractions of the image; it may reach beyond the image's edges
    logits: Floats  # a square grid of (row, column) over the region; the mask is where its interpolation is positive

    @classmethod
    def ellipse(cls, box: Box, side: int = 28) -> "Mask":
        """Returns the ellipse that touches the four sides of the box."""
        squares = np.linspace(-1 + 1 / side, 1 - 1 / side, side, dtype=np.float32) ** 2
        return cls(box, 1 - squares[:, None] - squares)

    def out_of(self, crop: Box) -> "Mask":
        """Converts a mask that was made in a crop to the coordinates of the whole image."""
        return Mask(self.region.out_of(crop), self.logits)

    def clipped(self, bounds: Box) -> "Mask":
        """Returns the part of the mask that lies in `bounds`, which must overlap its region."""
        region = self.region.clipped(bounds)
        if region == self.region:
            return self
        side = len(self.logits)
        part = region.within(self.region)
        # From the centre of each new cell to its place in the old grid.
        left = part.x0 * side + (part.width - 1) / 2
        top = part.y0 * side + (part.height - 1) / 2
        transform = np.array([[part.width, 0, left], [0, part.height, top]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        logits = cv2.warpAffine(self.logits, transform, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)
        return Mask(region, np.asarray(logits, np.float32))

    def on_grid(self, size: Size) -> NDArray[np.bool_]:
        """Returns the mask on a grid of that size over the whole image."""
        scale_x = self.region.width * size.width / len(self.logits)
        scale_y = self.region.height * size.height / len(self.logits)
        left = self.region.x0 * size.width + (scale_x - 1) / 2
        top = self.region.y0 * size.height + (scale_y - 1) / 2
        transform = np.array([[scale_x, 0, left], [0, scale_y, top]])
        return np.asarray(cv2.warpAffine(self.logits, transform, size, borderValue=(-1.0,)) > 0)

    @cached_property
    def sketch(self) -> NDArray[np.bool_]:
        """The mask on a coarse grid over the whole image."""
        return self.on_grid(SKETCH)

    @cached_property
    def sketch_area(self) -> int:
        return int(np.count_nonzero(self.sketch))

    def shared_with(self, other: "Mask") -> float:
        """Returns the fraction of the smaller mask that lies on the larger one."""
        if not self.region.overlap(other.region):
            return 0.0
        return int(np.count_nonzero(self.sketch & other.sketch)) / max(min(self.sketch_area, other.sketch_area), 1)

    def covers(self, box: Box) -> float:
        """Returns the fraction of the box that lies on the mask."""
        x0, y0, x1, y1 = box.in_pixels(SKETCH)
        return int(np.count_nonzero(self.sketch[y0:y1, x0:x1])) / ((x1 - x0) * (y1 - y0))

    def inner_end(self) -> Box:
        """Returns a box around the end of the mask that is nearer to the image's centre, about as long as it is wide.

        An instrument comes in from the edge of the image, so its tip is probably there.
        """
        pixels = self.sketch.view(np.uint8)
        points = cv2.findNonZero(pixels).reshape(-1, 2)
        moments = cv2.moments(pixels)
        xx, xy, yy = (moments[name] / len(points) for name in ("mu20", "mu11", "mu02"))
        angle = math.atan2(2 * xy, xx - yy) / 2  # of the long axis
        variance_across = (xx + yy - math.hypot(2 * xy, xx - yy)) / 2
        width = math.sqrt(12 * max(variance_across, 0)) + 1  # of a uniform bar with that variance
        along = points @ (math.cos(angle), math.sin(angle))
        boxes = []
        for is_at_end in (along <= along.min() + width, along >= along.max() - width):
            x, y, columns, rows = cv2.boundingRect(points[is_at_end])
            boxes.append(Box(x, y, x + columns, y + rows).within(Box(0, 0, *SKETCH)))
        return min(boxes, key=lambda box: math.dist(box.centre, (0.5, 0.5)))

    def encode(self, size: Size) -> Rle | None:
        """Returns the mask in a frame of that size, or None if it has no pixel there."""
        columns, tops, bottoms = self._runs(size)
        if not len(columns):
            return None
        edges = np.column_stack([columns * size.height + tops, columns * size.height + bottoms]).ravel()
        # A run that ends at the bottom of a column continues in one that starts at the top of the next.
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
        """Returns the mask's vertical runs of pixels, as three arrays: column, top and bottom.

        The logits are interpolated horizontally, and then the zero crossings in each column are calculated. The
        result is the same as from enlarging the grid, but the cost grows with the region's width, not its area.
        """
        side = len(self.logits)
        x0, y0, x1, y1 = (round(edge * scale) for edge, scale in zip(self.region, (*size, *size), strict=True))
        values = cv2.resize(np.ascontiguousarray(self.logits.T), (side, max(x1 - x0, 1)))
        inside = np.zeros((len(values), side + 2), bool)
        np.greater(values, 0, out=inside[:, 1:-1])
        columns, cells = np.divmod(np.flatnonzero(inside[:, 1:] != inside[:, :-1]), side + 1)
        above = values[columns, np.maximum(cells - 1, 0)]
        below = values[columns, np.minimum(cells, side - 1)]
        # At the region's top and bottom, `above` and `below` are the same cell, and the run ends at the region's edge.
        crossings = cells - 0.5 + np.divide(above, above - below, out=np.full_like(above, 0.5), where=above != below)
        rows = np.ceil(crossings * (max(y1 - y0, 1) / side) + (y0 - 0.5)).astype(np.intp).clip(0, size.height)
        columns = columns[::2] + x0
        tops, bottoms = rows[::2], rows[1::2]
        kept = (tops < bottoms) & (columns >= 0) & (columns < size.width)
        return columns[kept], tops[kept], bottoms[kept]
