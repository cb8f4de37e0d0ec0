"""Keeps the boxes that cover text and insets steady from frame to frame."""

from dataclasses import dataclass

from indexer.structures.geometry import Box

# A cover stays for as many frames as it has been needed, within these limits. So a mistake is brief, and a name
# that the networks lose against a glint stays covered.
MIN_HOLD_FRAMES, MAX_HOLD_FRAMES = 2, 50
SAME_BOX_IOU = 0.6
EDGE_TOLERANCE = 0.004  # of the frame's side; a box that reaches so little beyond a cover needs no new one
MIN_PART_SHARE = 0.8  # of a box; with so much of it under a cover, it is a part of what that cover hides


@dataclass
class Cover:
    box: Box
    frames_needed: int = 1
    frames_unneeded: int = 0  # in a row, up to the latest frame

    @property
    def is_settled(self) -> bool:
        """Whether it was needed in several frames, and so is unlikely to be a mistake."""
        return self.frames_needed > MIN_HOLD_FRAMES

    @property
    def has_expired(self) -> bool:
        return self.frames_unneeded > min(max(self.frames_needed, MIN_HOLD_FRAMES), MAX_HOLD_FRAMES)

    def serves(self, box: Box) -> bool:
        """Tells whether it hides the box, and not much more."""
        excess = max(self.box.x0 - box.x0, self.box.y0 - box.y0, box.x1 - self.box.x1, box.y1 - self.box.y1)
        return excess <= EDGE_TOLERANCE and self.box.iou(box) >= SAME_BOX_IOU


class HeldCovers:
    """Is given the boxes that were found in consecutive frames."""

    def __init__(self) -> None:
        self._covers: list[Cover] = []

    @property
    def boxes(self) -> list[Box]:
        """What must be covered in the latest frame."""
        return [cover.box for cover in self._covers]

    @property
    def settled(self) -> list[Box]:
        return [cover.box for cover in self._covers if cover.is_settled]

    def update(self, found: list[Box]) -> None:
        """Takes the boxes that were found in the next frame."""
        for cover in self._covers:
            cover.frames_unneeded += 1
        for box in found:
            same = next((cover for cover in self._covers if cover.serves(box)), None)
            if same is None:
                self._covers.append(Cover(box))
            elif same.frames_unneeded:
                same.frames_needed += 1
                same.frames_unneeded = 0
            for cover in self._covers:  # a part of a line is evidence for all of it
                if cover.is_settled and cover.box.overlap(box) > MIN_PART_SHARE * box.width * box.height:
                    cover.frames_unneeded = min(cover.frames_unneeded, 1)
        self._covers = [cover for cover in self._covers if not cover.has_expired]
