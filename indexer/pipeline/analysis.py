"""Turns one video's batches of pictures into chunks of instances."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from indexer.pipeline.stopwatch import Stopwatch
from indexer.records.chunks import Chunk, Instance
from indexer.records.detections import Detection, Detector
from indexer.records.frames import FrameBatch, Sample, State
from indexer.records.geometry import CROP, PICTURE, Box, Pixels
from indexer.records.recipe import Recipe
from indexer.tracking.recovery import crop_corner, pick_recovered
from indexer.tracking.track import Track
from indexer.tracking.tracker import Missing, Tracker
from indexer.vision.resegmenting import with_masks_of

CHUNK_SAMPLES = 128  # a whole number of batches, so that a resume forms the same ones


class Models(NamedTuple):
    detector: Detector
    segmenter: Detector | None = None


@dataclass
class Scene:
    """A sample that shows surgery, and what has been found in it so far."""

    sample: Sample
    picture: Pixels
    detections: list[Detection] = field(default_factory=list)
    tracks: list[Track] = field(default_factory=list)  # one for each detection
    first_pass: int = 0  # the detections after these were recovered
    missing: list[Missing] = field(default_factory=list)


class Analysis:
    def __init__(self, models: Models, recipe: Recipe, carry: str | None, stopwatch: Stopwatch) -> None:
        self._detector, self._segmenter = models
        self._recipe = recipe
        self._stopwatch = stopwatch
        self._tracker = Tracker(round(recipe.coast_seconds * 1000), recipe.model, carry)
        self._samples: list[Sample] = []
        self._instances: list[Instance] = []
        self._tracks: dict[int, Track] = {}

    def chunks(self, batches: Iterable[FrameBatch], first_sample: int = 0) -> Iterator[Chunk]:
        for batch in batches:
            self._analyse(batch)
            if len(self._samples) >= CHUNK_SAMPLES:
                chunk = self._cut(first_sample)
                first_sample = chunk.next_sample
                yield chunk
        if self._samples:
            yield self._cut(first_sample)

    def _analyse(self, batch: FrameBatch) -> None:
        self._samples += batch.samples
        everything = list(map(Scene, batch.samples, batch.pictures))
        scenes = [scene for scene in everything if scene.sample.state == State.SURGERY]
        pictures = [scene.picture for scene in scenes]
        with self._stopwatch.timing("detect"):
            rows = self._detector.detect(pictures, self._recipe.threshold) if scenes else []
            for scene, row in zip(scenes, rows, strict=True):
                scene.detections, scene.first_pass = row, len(row)
        with self._stopwatch.timing("track"):
            for scene in everything:
                scene.tracks, scene.missing = self._tracker.step(scene.sample.time_ms, scene.detections)
        if self._recipe.recovery:
            with self._stopwatch.timing("recover"):
                self._recover(scenes)
        if self._segmenter and (busy := [scene for scene in scenes if scene.detections]):
            with self._stopwatch.timing("segment"):
                rows = self._segmenter.detect([scene.picture for scene in busy], self._segmenter.spec.min_score)
                for scene, segments in zip(busy, rows, strict=True):
                    scene.detections = with_masks_of(scene.detections, segments)
        with self._stopwatch.timing("encode"):
            for scene in scenes:
                for number, (detection, track) in enumerate(zip(scene.detections, scene.tracks, strict=True)):
                    self._keep(scene.sample, track, detection, recovered=number >= scene.first_pass)

    def _recover(self, scenes: list[Scene]) -> None:
        """The crops run together, which they can because no track ever learns of what was recovered."""
        searches = [(scene, lost, *crop_corner(lost, PICTURE, CROP)) for scene in scenes for lost in scene.missing]
        crops = [scene.picture[y : y + CROP.height, x : x + CROP.width] for scene, _, x, y in searches]
        rows = self._detector.detect(crops, self._recipe.recovery_threshold) if crops else []
        for (scene, missing, x, y), row in zip(searches, rows, strict=True):
            crop = Box(x, y, x + CROP.width, y + CROP.height).within(Box(0, 0, *PICTURE))
            if detection := pick_recovered(missing, crop, [item.out_of(crop) for item in row], scene.detections):
                scene.detections.append(detection)
                scene.tracks.append(missing.track)

    def _keep(self, sample: Sample, track: Track, detection: Detection, *, recovered: bool) -> None:
        if rle := detection.mask.out_of(sample.field).encode(sample.size):
            tip_box = detection.tip_box.out_of(sample.field).in_pixels(sample.size) if detection.tip_box else None
            self._instances.append(Instance(sample, track.track_id, detection.score, recovered, tip_box, rle))
            self._tracks[track.track_id] = track

    def _cut(self, first_sample: int) -> Chunk:
        tracks = {number: track.summary(self._recipe.model) for number, track in self._tracks.items()}
        chunk = Chunk(first_sample, self._samples, self._instances, tracks, self._tracker.carry())
        self._samples, self._instances, self._tracks = [], [], {}
        return chunk
