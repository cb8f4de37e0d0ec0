"""Turns one video's batches of pictures into chunks of instances."""

from collections.abc import Iterable, Iterator

from indexer.pipeline.stopwatch import Stopwatch
from indexer.records.chunks import Chunk, Instance
from indexer.records.detections import Detection
from indexer.records.frames import FrameBatch, Sample
from indexer.records.geometry import Box
from indexer.records.names import OTHER
from indexer.records.recipe import Recipe
from indexer.tracking.recovery import crop_corner, pick_recovered
from indexer.tracking.track import Track
from indexer.tracking.tracker import Step, Tracker
from indexer.video.messages import ReadRequest
from indexer.vision.detect import Detector
from indexer.vision.layout import INPUT, PICTURE

CHUNK_SAMPLES = 128  # a whole number of batches, so that a resume forms the same ones


def read_request(path: bytes, fps: str, first_sample: int, decoder: str, threads: int) -> ReadRequest:
    return ReadRequest(path, PICTURE, None if fps == "all" else float(fps), first_sample, decoder, threads)


class Analysis:
    def __init__(self, detector: Detector, recipe: Recipe, carry: str | None, stopwatch: Stopwatch) -> None:
        self._detector = detector
        self._recipe = recipe
        self._stopwatch = stopwatch
        self._tracker = Tracker(round(recipe.coast_seconds * 1000), recipe.model.min_type_score, carry)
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
        with self._stopwatch.timing("detect"):
            found = self._detector.detect(batch.pictures, self._recipe.threshold)
        with self._stopwatch.timing("track"):
            steps = [self._tracker.step(sample.time_ms, row) for sample, row in zip(batch.samples, found, strict=True)]
        with self._stopwatch.timing("recover"):
            recovered = self._recover(batch, found, steps) if self._recipe.recovery else []
        with self._stopwatch.timing("encode"):
            for sample, row, step in zip(batch.samples, found, steps, strict=True):
                for detection, track in zip(row, step.tracks, strict=True):
                    self._keep(sample, track, detection, recovered=False)
            for sample, track, detection in recovered:
                self._keep(sample, track, detection, recovered=True)
        self._samples += batch.samples

    def _recover(
        self, batch: FrameBatch, found: list[list[Detection]], steps: list[Step]
    ) -> list[tuple[Sample, Track, Detection]]:
        """The crops run together, which they can because no track ever learns of what was recovered."""
        searches = [
            (number, missing, *crop_corner(missing, PICTURE, INPUT))
            for number, step in enumerate(steps)
            for missing in step.missing
        ]
        if not searches:
            return []
        crops = [batch.pictures[number, y : y + INPUT.height, x : x + INPUT.width] for number, _, x, y in searches]
        present = [list(row) for row in found]
        recovered = []
        for (number, missing, x, y), row in zip(
            searches, self._detector.detect(crops, self._recipe.threshold), strict=True
        ):
            crop = Box(x, y, x + INPUT.width, y + INPUT.height).out_of(Box(0, 0, 1 / PICTURE.width, 1 / PICTURE.height))
            if detection := pick_recovered(missing, crop, [item.out_of(crop) for item in row], present[number]):
                present[number].append(detection)
                recovered.append((batch.samples[number], missing.track, detection))
        return recovered

    def _keep(self, sample: Sample, track: Track, detection: Detection, *, recovered: bool) -> None:
        if rle := detection.mask.encode(sample.size):
            tip_box = detection.tip_box.in_pixels(sample.size) if detection.tip_box else None
            self._instances.append(Instance(sample, track.track_id, detection.score, recovered, tip_box, rle))
            self._tracks[track.track_id] = track

    def _cut(self, first_sample: int) -> Chunk:
        model = self._recipe.model
        settled = {number: track.settled_type(model.min_type_score) for number, track in self._tracks.items()}
        names = {number: OTHER if kind is None else model.types[kind] for number, kind in settled.items()}
        chunk = Chunk(first_sample, self._samples, self._instances, names, self._tracker.carry())
        self._samples, self._instances, self._tracks = [], [], {}
        return chunk
