"""The store stage: turns samples, detections and tracks into rows. `indexer.db.chunks` writes every stage's rows."""

from collections import defaultdict
from typing import NamedTuple

from indexer.pipeline.stage import BaseStage, Frame, Models
from indexer.structures.chunks import Instance, Rows, Table, TrackSummary
from indexer.structures.frames import Sample, State
from indexer.structures.geometry import Box
from indexer.structures.recipe import Recipe
from indexer.tracking.track import Track

DECIMALS = 4


class SamplesRow(NamedTuple):
    """One row holds a whole chunk's samples, as one array for each of their values."""

    first_sample: int
    first_ms: int
    last_ms: int
    frame_indexes: list[int]
    times_ms: list[int]
    states: list[int]
    widths: list[int]
    heights: list[int]
    field_xs: list[int | None]
    field_ys: list[int | None]
    diameters: list[int | None]
    camera_dxs: list[float | None]
    camera_dys: list[float | None]
    camera_zooms: list[float | None]
    camera_rolls: list[float | None]
    outside_probabilities: list[float | None]
    eyes: list[int]


class InstanceRow(NamedTuple):
    frame_index: int
    track_id: int
    time_ms: int
    score: float
    recovered: bool
    x0: int
    y0: int
    x1: int
    y1: int
    tip_x0: int | None = None
    tip_y0: int | None = None
    tip_x1: int | None = None
    tip_y1: int | None = None


class MaskRow(NamedTuple):
    frame_index: int
    track_id: int
    area: int
    width: int
    height: int
    counts: str


class TrackRow(NamedTuple):
    track_id: int
    first_frame: int
    last_frame: int
    instrument: str
    votes: list[float]
    hits: int
    first_ms: int
    first_box: Box
    last_ms: int
    last_box: Box


SAMPLES = Table[SamplesRow]("chunk")
INSTANCES = Table[InstanceRow]("instance")
MASKS = Table[MaskRow]("mask")
TRACKS = Table[TrackRow]("track", key=("track_id",), set_once=("first_frame",))


def sample_values(sample: Sample) -> tuple[float | None, ...]:
    """Returns the sample's entries in the arrays of `SamplesRow`, in their order."""
    field: tuple[int | None, ...] = (None, None, None)
    if sample.state == State.SURGERY:
        x, y = sample.field.centre
        field = (round(x * sample.size.width), round(y * sample.size.height), sample.diameter)
    camera = [round(value, DECIMALS) for value in sample.camera] if sample.camera else [None] * 4
    timing = sample.frame_index, sample.time_ms
    return *timing, sample.state.value, *sample.size, *field, *camera, sample.outside_probability, sample.eye.value


def rows_for(
    first_sample: int, samples: list[Sample], instances: list[Instance], tracks: dict[int, TrackSummary]
) -> Rows:
    """Returns the rows of one chunk. `tracks` has a summary, so far, of each track that has an instance in it."""
    arrays = map(list, zip(*map(sample_values, samples), strict=True))
    samples_row = SamplesRow._make([first_sample, samples[0].time_ms, samples[-1].time_ms, *arrays])
    instance_rows, mask_rows, frames_of_track = [], [], defaultdict(list)
    for sample, track_id, score, recovered, tip_box, rle in instances:
        key = sample.frame_index, track_id
        boxes = *rle.box, *(tip_box or ())
        instance_rows.append(InstanceRow(*key, sample.time_ms, round(score, DECIMALS), recovered, *boxes))
        mask_rows.append(MaskRow(*key, rle.area, *rle.size, rle.counts))
        frames_of_track[track_id].append(sample.frame_index)
    track_rows = [
        TrackRow(track_id, min(frames), max(frames), *tracks[track_id]) for track_id, frames in frames_of_track.items()
    ]
    return {SAMPLES: [samples_row], INSTANCES: instance_rows, MASKS: mask_rows, TRACKS: track_rows}


class Stage(BaseStage):
    def __init__(self, recipe: Recipe, models: Models) -> None:
        super().__init__(recipe, models)
        self._next_sample = 0
        self._samples: list[Sample] = []
        self._instances: list[Instance] = []
        self._tracks: dict[int, Track] = {}

    def process(self, frames: list[Frame]) -> None:
        for frame in frames:
            self._next_sample = frame.number + 1
            self._samples.append(frame.sample)
            self._add_instances(frame)

    def _add_instances(self, frame: Frame) -> None:
        """Places the detections in the displayed frame. A mask that has no pixel there is dropped."""
        sample = frame.sample
        for number, (detection, track) in enumerate(zip(frame.detections, frame.tracks, strict=True)):
            rle = detection.mask.out_of(sample.field).encode(sample.size)
            if not rle:
                continue
            tip_box = detection.tip_box.out_of(sample.field).in_pixels(sample.size) if detection.tip_box else None
            recovered = number >= frame.first_pass_count
            self._instances.append(Instance(sample, track.track_id, detection.score, recovered, tip_box, rle))
            self._tracks[track.track_id] = track

    def take_rows(self) -> Rows:
        summaries = {track_id: track.summary(self.recipe.model) for track_id, track in self._tracks.items()}
        rows = rows_for(self._next_sample - len(self._samples), self._samples, self._instances, summaries)
        self._samples, self._instances, self._tracks = [], [], {}
        return rows
