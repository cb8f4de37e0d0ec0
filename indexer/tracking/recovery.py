"""Missing-tool recovery: where to crop, and which find in the crop is the missing instrument."""

from indexer.structures.detections import Detection
from indexer.structures.geometry import Box, Size
from indexer.tracking.tracker import Missing, closeness

MIN_CLOSENESS = 0.3
SAME_BOX_IOU = 0.5
SAME_MASK_SHARE = 0.3


def crop_corner(missing: Missing, picture: Size, crop: Size) -> tuple[int, int]:
    """The top left pixel of the crop: centred on the predicted place, as far as the picture allows."""
    x, y = missing.predicted_focus
    return (
        min(max(round(x * picture.width - crop.width / 2), 0), picture.width - crop.width),
        min(max(round(y * picture.height - crop.height / 2), 0), picture.height - crop.height),
    )


def clipped(box: Box, crop: Box) -> Box:
    return Box(max(box.x0, crop.x0), max(box.y0, crop.y0), min(box.x1, crop.x1), min(box.y1, crop.y1))


def pick_recovered(missing: Missing, crop: Box, found: list[Detection], present: list[Detection]) -> Detection | None:
    """`found` comes from the crop and `present` is what the frame already has; both are in frame coordinates."""
    expected = [clipped(box, crop) for box in (missing.predicted_box, missing.last_box) if box.overlap(crop)]

    def fit(detection: Detection) -> float:
        return max((closeness(box, detection.box) for box in expected), default=0)

    def is_new(detection: Detection) -> bool:
        return all(
            detection.box.iou(other.box) <= SAME_BOX_IOU and detection.mask.shared_with(other.mask) <= SAME_MASK_SHARE
            for other in present
        )

    return max((item for item in found if fit(item) >= MIN_CLOSENESS and is_new(item)), key=fit, default=None)
