"""Writes a labelled set: frames, and one COCO document with every instrument in them."""

import bisect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, tee
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from pycocotools import mask as coco_mask

from indexer.errors import IndexerError, UnreadableVideoError
from indexer.exports import coco
from indexer.pipeline.stills import detect_in_frames
from indexer.playback.seeking import frames_at
from indexer.structures.detections import Detector
from indexer.structures.geometry import Pixels, Size
from indexer.structures.names import OTHER, UNTYPED
from indexer.training.labelling.prompts import Keyframes
from indexer.training.labelling.sam import Follower
from indexer.video.container import probe
from indexer.video.sampling import Candidate

MIN_AREA_SHARE = 0.001
SAME_INSTRUMENT_SHARE = 0.5
MIN_CHANGE = 1.5  # grey levels, on average; a repeated frame teaches nothing
FRAMES_PER_PLAIN_VIDEO = 300


def outline(mask: Pixels) -> list[list[int]]:
    """Polygons, which both CVAT and Label Studio import; Label Studio does not take RLE."""
    contours, _ = cv2.findContours(np.ascontiguousarray(mask), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    large = (contour for contour in contours if cv2.contourArea(contour) >= MIN_AREA_SHARE * mask.size)
    polygons = (cv2.approxPolyDP(contour, max(mask.shape) / 800, closed=True) for contour in large)
    return [list(map(int, polygon.ravel())) for polygon in polygons if len(polygon) >= 3]


def changing(frames: Iterator[Candidate[Pixels]]) -> Iterator[Candidate[Pixels]]:
    last = None
    for frame in frames:
        small = cv2.resize(frame.handle, (96, 54), interpolation=cv2.INTER_AREA)
        if last is None or cv2.absdiff(small, last).mean() >= MIN_CHANGE:
            last = small
            yield frame


@dataclass
class Labeller:
    document: coco.Writer
    category_ids: dict[str, int]
    images: Path
    detector: Detector
    keep_names: bool  # of the instruments that only the detector found
    report: Callable[[int], None]

    def follow(self, video: Path, keyframes: Keyframes, follower: Follower, seconds: float, fps: float) -> None:
        """Each keyframe's instruments are followed for that long, or until the next keyframe."""
        starts = sorted(keyframes)
        times = [
            time_ms
            for start, following in zip(starts, [*starts[1:], None], strict=True)
            for time_ms in range(start, min(start + round(seconds * 1000), following or 2**31), round(1000 / fps))
        ]
        unseen = dict(keyframes)
        with video.open("rb") as file:
            operation = keyframes[starts[0]][0].row.text("operation") or pseudonym(file)

            def start_of(frame: Candidate[Pixels]) -> int:
                return starts[bisect.bisect_left(starts, (frame.time_ms + frame.end_ms) / 2) - 1]

            for start, stretch in groupby(frames_at(file, times), start_of):
                prompts = unseen.pop(start)
                frames, for_follower = tee(frame.handle for frame in changing(stretch))
                for frame, owners in zip(frames, follower.follow(prompts, for_follower), strict=True):
                    masks = [(item.name, (owners == n).view(np.uint8)) for n, item in enumerate(prompts, start=1)]
                    self._write(operation, frame, masks)
        for prompts in unseen.values():
            raise prompts[0].row.error("the video has no frame of its own at that time.")

    def rehearse(self, video: Path) -> None:
        """Frames from all over a video, with what the detector already knows in them."""
        with video.open("rb") as file:
            duration_ms = probe(file).duration_ms
            times = range(0, duration_ms + 1, max(duration_ms // FRAMES_PER_PLAIN_VIDEO, 500))
            for frame in changing(frames_at(file, times)):
                self._write(pseudonym(file), frame.handle, [])

    def _write(self, operation: str, frame: Pixels, prompted: list[tuple[str, Pixels]]) -> None:
        size, spec = Size.of(frame), self.detector.spec
        name = f"{operation}_{self.document.images + 1:06}.jpg"
        cv2.imencode(".jpg", frame[..., ::-1])[1].tofile(self.images / name)
        self.document.add_image(name, size, video=operation)
        taken = np.stack([np.zeros_like(frame[..., 0]), *(mask for _, mask in prompted)]).max(axis=0)
        for detection in detect_in_frames(self.detector, [frame], spec.min_score)[0]:
            if not (rle := detection.mask.encode(size)):
                continue
            found, label = coco_mask.decode(rle.as_coco()), spec.name_of(detection.type_scores)
            is_free = label in spec.free_standing
            inside = [mask for _, mask in prompted if (mask & found).sum() > SAME_INSTRUMENT_SHARE * mask.sum()]
            if taken[found > 0].mean() >= SAME_INSTRUMENT_SHARE or (is_free and not self.keep_names):
                continue
            if len(inside) == 1 and not is_free:  # SAM 2 took only a part, such as the jaws
                inside[0] |= found & ~taken
            else:
                self._annotate(label if self.keep_names and label != OTHER else UNTYPED, found & ~taken)
        for label, mask in prompted:
            self._annotate(label, mask)
        self.report(self.document.images)

    def _annotate(self, label: str, mask: Pixels) -> None:
        if polygons := outline(mask):
            corners = np.concatenate(polygons).reshape(-1, 2)
            box = coco.corner_and_size((*corners.min(axis=0).tolist(), *corners.max(axis=0).tolist()))
            shape = {"segmentation": polygons, "bbox": box, "area": int(mask.sum()), "iscrowd": 0}
            self.document.add_annotation({"category_id": self.category_ids[label], **shape})


def pseudonym(file: BinaryIO) -> str:
    """The labels may leave the hospital, so they do not carry the file's name."""
    return f"video-{probe(file).fingerprint.hex()[:8]}"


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
    """The folder has the layout of CVAT's COCO exports."""
    prompted = [prompt.name for keyframes in prompts.values() for row in keyframes.values() for prompt in row]
    categories = dict(enumerate(dict.fromkeys([*detector.spec.types, *prompted, UNTYPED]), start=1))
    for folder in ("images", "annotations"):
        (out / folder).mkdir()
    with (
        (out / "annotations/instances_default.json").open("w") as file,
        coco.writing(file, categories, model=detector.spec.name) as document,
    ):
        ids = {name: number for number, name in categories.items()}
        labeller = Labeller(document, ids, out / "images", detector, keep_names, report)
        for video in [*prompts, *plain_videos]:
            try:
                if video in prompts:
                    labeller.follow(video, prompts[video], follower, seconds, fps)
                else:
                    labeller.rehearse(video)
            except UnreadableVideoError as error:
                raise IndexerError(f"{video}: {error}.") from error
    return document
