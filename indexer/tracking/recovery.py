"""Missing-tool recovery: where to crop, and which detection is the missing instrument."""

from indexer.structures.detections import Detection
from indexer.structures.geometry import WHOLE, Box, Size
from indexer.tracking.tracker import Missing, closeness

CROP_ZOOM = 1.5  # an instrument looks this much larger in the crop than in the whole picture
MIN_CLOSENESS = 0.3
SAME_BOX_IOU = 0.5
SAME_MASK_SHARE = 0.3
MAX_WEAK_MS = 5000  # without this limit, a glint could keep the track of an instrument that has left


def crop_size(picture: Size) -> Size:
    """Returns the size of the crop in which recovery looks again, for a picture of that size."""
    return Size(round(picture.width / CROP_ZOOM), round(picture.height / CROP_ZOOM))


def crop_corner(missing: Missing, picture: Size, crop: Size) -> tuple[int, int]:
    """Returns the crop's top left pixel. The crop is centred on the predicted place, but stays in the picture."""
    x, y = missing.predicted_focus
    return (
        min(max(round(x * picture.width - crop.width / 2), 0), picture.width - crop.width),
        min(max(round(y * picture.height - crop.height / 2), 0), picture.height - crop.height),
    )


def pick_recovered(
    missing: Missing, crop: Box, candidates: list[Detection], present: list[Detection]
) -> Detection | None:
    """Returns the candidate that is closest to where the missing instrument should be, or None if none is close.

    The candidates come from the crop, which may be the whole picture. One that repeats a detection in `present`, which
    the picture has already, is skipped. All boxes are in fractions of the whole picture.
    """
    expected = [box.clipped(crop) for box in (missing.predicted_box, missing.last_box) if box.overlap(crop)]

    def fit(detection: Detection) -> float:
        return max((closeness(box, detection.box) for box in expected), default=0)

    def is_new(detection: Detection) -> bool:
        return all(
            detection.box.iou(other.box) <= SAME_BOX_IOU and detection.mask.shared_with(other.mask) <= SAME_MASK_SHARE
            for other in present
        )

    acceptable = [detection for detection in candidates if fit(detection) >= MIN_CLOSENESS and is_new(detection)]
    return max(acceptable, key=fit, default=None)


def pick_weak(missing: Missing, time_ms: int, weak: list[Detection], present: list[Detection]) -> Detection | None:
    """Returns the detection below the threshold that continues the missing instrument's track, if there is one."""
    weak_since_ms = missing.track.weak_since_ms
    if weak_since_ms is not None and time_ms - weak_since_ms >= MAX_WEAK_MS:
        return None
    return pick_recovered(missing, WHOLE, weak, present)
