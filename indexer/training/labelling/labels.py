"""Writes a labelled set: the redacted frames, and one COCO document with every instrument in them."""

import bisect
import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, tee
from pathlib import Path

import cv2
import numpy as np
from pycocotools import mask as coco_mask

from indexer.errors import IndexerError, UnreadableVideoError
from indexer.exports import coco
from indexer.pipeline.stills import detect_in_frames
from indexer.playback.seeking import frames_at
from indexer.scene.judging import CLEARLY_INSIDE
from indexer.scene.picture import find_picture
from indexer.scene.redaction import Redactor
from indexer.scene.states import picture_outside_probability
from indexer.structures.detections import Detector
from indexer.structures.geometry import Pixels, Size
from indexer.structures.names import OTHER, UNTYPED
from indexer.training.labelling.prompts import Keyframes, operation_of
from indexer.training.labelling.sam import Follower
from indexer.utils.wording import counted
from indexer.video.container import probe
from indexer.video.sampling import Candidate

MIN_AREA_SHARE = 0.001  # of the frame, for a piece of a mask to be kept
MAX_OUTLINE_ERROR = 1 / 800  # of the frame's longer side
SAME_INSTRUMENT_SHARE = 0.5  # of a mask, for it to be part of another
MIN_CHANGE = 1.5  # in grey levels, on average. A repeated frame teaches nothing.
THUMBNAIL = Size(96, 54)  # frames are compared at this size
FRAMES_PER_PLAIN_VIDEO = 300
MIN_PLAIN_STEP_MS = 500

NamedMask = tuple[str, Pixels]

log = logging.getLogger(__name__)


def polygons_of(mask: Pixels) -> list[list[int]]:
    """Returns a polygon for each large piece of a mask. Label Studio imports polygons, but not RLE."""
    contours, _ = cv2.findContours(np.ascontiguousarray(mask), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    polygons = []
    for contour in contours:
        if cv2.contourArea(contour) >= MIN_AREA_SHARE * mask.size:
            corners = cv2.approxPolyDP(contour, max(mask.shape) * MAX_OUTLINE_ERROR, closed=True)
            if len(corners) >= 3:
                polygons.append([int(value) for value in corners.ravel()])
    return polygons


def without_repeats(frames: Iterator[Candidate[Pixels]]) -> Iterator[Candidate[Pixels]]:
    """Yields the frames that differ from the last one that was yielded."""
    last = None
    for frame in frames:
        small = cv2.resize(frame.handle, THUMBNAIL, interpolation=cv2.INTER_AREA)
        if last is None or cv2.absdiff(small, last).mean() >= MIN_CHANGE:
            last = small
            yield frame


def times_to_label(starts_ms: list[int], seconds: float, fps: float) -> list[int]:
    """Returns the times from each keyframe on, for that many seconds or until the next keyframe."""
    times_ms: list[int] = []
    for index, start_ms in enumerate(starts_ms):
        end_ms = start_ms + round(seconds * 1000)
        if index + 1 < len(starts_ms):
            end_ms = min(end_ms, starts_ms[index + 1])
        times_ms += range(start_ms, end_ms, round(1000 / fps))
    return times_ms


def is_clearly_surgery(frame: Pixels) -> bool:
    """Tells whether a frame may be written. It is judged without its neighbours, so any doubt leaves it out."""
    probability = picture_outside_probability(find_picture(frame)[0])
    return probability is not None and probability < CLEARLY_INSIDE


def pseudonym(fingerprint: bytes) -> str:
    """Returns a name for a video. The labels may leave the hospital, so they do not carry the file's name."""
    return f"video-{fingerprint.hex()[:8]}"


@dataclass
class Labeller:
    """Adds the frames of one video after another to a COCO document."""

    document: coco.Writer
    category_ids: dict[str, int]
    images: Path
    detector: Detector
    keep_names: bool  # whether to name the instruments that only the detector found
    report: Callable[[int], None]  # is told how many frames are written
    left_out: int = 0  # frames that do not clearly show the inside of the body

    def follow(self, video: Path, keyframes: Keyframes, follower: Follower, seconds: float, fps: float) -> None:
        """Labels the frames after each keyframe, by following its prompted instruments."""
        starts_ms = sorted(keyframes)

        def keyframe_of(frame: Candidate[Pixels]) -> int:
            middle_ms = (frame.time_ms + frame.end_ms) / 2
            return starts_ms[bisect.bisect_left(starts_ms, middle_ms) - 1]

        unseen = dict(keyframes)
        with video.open("rb") as file:
            operation = operation_of(keyframes) or pseudonym(probe(file).fingerprint)
            all_frames = frames_at(file, times_to_label(starts_ms, seconds, fps))
            for start_ms, stretch in groupby(all_frames, keyframe_of):
                prompts = unseen.pop(start_ms)
                frames, for_follower = tee(frame.handle for frame in without_repeats(stretch))
                for frame, owners in zip(frames, follower.follow(prompts, for_follower), strict=True):
                    masks = [
                        (prompt.name, (owners == number).view(np.uint8))
                        for number, prompt in enumerate(prompts, start=1)
                    ]
                    self._write(operation, frame, masks)
        if unseen:
            first_prompt = unseen[min(unseen)][0]
            raise first_prompt.row.error("the video has no frame of its own at that time.")

    def label_plain_video(self, video: Path) -> None:
        """Labels frames from all over a video with the instruments that the detector already knows."""
        with video.open("rb") as file:
            info = probe(file)
            step_ms = max(info.duration_ms // FRAMES_PER_PLAIN_VIDEO, MIN_PLAIN_STEP_MS)
            for frame in without_repeats(frames_at(file, range(0, info.duration_ms + 1, step_ms))):
                self._write(pseudonym(info.fingerprint), frame.handle, [])

    def _write(self, operation: str, frame: Pixels, prompted: list[NamedMask]) -> None:
        if not is_clearly_surgery(frame):
            self.left_out += 1
            return
        frame = frame.copy()  # the follower still needs the original
        Redactor().cover(frame)
        # The name holds the operation too, because labelling tools drop the field `video`.
        name = f"{operation}_{self.document.images + 1:06}.jpg"
        _, jpeg = cv2.imencode(".jpg", frame[..., ::-1])
        jpeg.tofile(self.images / name)
        self.document.add_image(name, Size.of(frame), video=operation)
        detected = self._add_detections(frame, prompted)
        for label, mask in (*detected, *prompted):
            self._annotate(label, mask)
        self.report(self.document.images)

    def _add_detections(self, frame: Pixels, prompted: list[NamedMask]) -> list[NamedMask]:
        """Returns the other instruments that the detector finds. It also completes prompted masks, in place."""
        spec = self.detector.spec
        taken = np.zeros(frame.shape[:2], np.uint8)
        for _, mask in prompted:
            taken |= mask
        others = []
        for detection in detect_in_frames(self.detector, [frame], spec.min_score)[0]:
            rle = detection.mask.encode(Size.of(frame))
            if not rle:
                continue
            detected = coco_mask.decode(rle.as_coco())
            label = spec.name_of(detection.type_scores)
            is_free_standing = label in spec.free_standing
            is_prompted = taken[detected > 0].mean() >= SAME_INSTRUMENT_SHARE
            if is_prompted or (is_free_standing and not self.keep_names):
                continue
            parts = [mask for _, mask in prompted if (mask & detected).sum() > SAME_INSTRUMENT_SHARE * mask.sum()]
            if len(parts) == 1 and not is_free_standing:  # SAM 2 took only a part, such as the jaws
                parts[0] |= detected & ~taken
            else:
                has_name = self.keep_names and label != OTHER
                others.append((label if has_name else UNTYPED, detected & ~taken))
        return others

    def _annotate(self, label: str, mask: Pixels) -> None:
        polygons = polygons_of(mask)
        if not polygons:
            return
        corners = np.concatenate(polygons).reshape(-1, 2)
        x0, y0 = corners.min(axis=0).tolist()
        x1, y1 = corners.max(axis=0).tolist()
        annotation = {
            "category_id": self.category_ids[label],
            "segmentation": polygons,
            "bbox": coco.corner_and_size((x0, y0, x1, y1)),
            "area": int(mask.sum()),
            "iscrowd": 0,
        }
        self.document.add_annotation(annotation)


def write_labels(
    prompts: dict[Path, Keyframes],
    plain_videos: Sequence[Path],
    out: Path,
    detector: Detector,
    follower: Follower,
    *,
    seconds: float,
    fps: float,
    keep_names: bool,
    report: Callable[[int], None],
) -> coco.Writer:
    """Writes the labels into the empty folder `out`, in the layout of CVAT's COCO exports.

    Returns the finished writer, which knows how many images and annotations there are.
    """
    prompted_videos = {video.resolve() for video in prompts}
    for video in plain_videos:
        if video.resolve() in prompted_videos:
            raise IndexerError(f"{video} has prompts, so it cannot also be a video without the new instrument.")
    names = list(detector.spec.types)
    for keyframes in prompts.values():
        names += [prompt.name for keyframe in keyframes.values() for prompt in keyframe]
    distinct_names = dict.fromkeys([*names, UNTYPED])
    categories = dict(enumerate(distinct_names, start=1))
    for folder in ("images", "annotations"):
        (out / folder).mkdir()
    with (
        (out / "annotations/instances_default.json").open("w") as file,
        coco.writing(file, categories, model=detector.spec.name) as document,
    ):
        ids = {name: number for number, name in categories.items()}
        labeller = Labeller(document, ids, out / "images", detector, keep_names, report)
        for video in dict.fromkeys([*prompts, *plain_videos]):
            try:
                if video in prompts:
                    labeller.follow(video, prompts[video], follower, seconds, fps)
                else:
                    labeller.label_plain_video(video)
            except UnreadableVideoError as error:
                raise IndexerError(f"{video}: {error}.") from error
    if labeller.left_out:
        log.info("Left out %s that may be outside the body.", counted(labeller.left_out, "frame"))
    return document
