"""The motion stage: measures how the camera and each instrument have moved since the sample before."""

from typing import Any, NamedTuple

import numpy as np

from indexer.motion.camera import tissue_points
from indexer.motion.flow import NO_POINTS, GreyFrame
from indexer.motion.instruments import Sighting, measure, sighting_of
from indexer.pipeline.stage import BaseStage, Frame, Models
from indexer.structures.chunks import Rows, Table
from indexer.structures.frames import Sample
from indexer.structures.geometry import Pixels
from indexer.structures.recipe import Recipe

MAX_STEP_MS = 1500  # over a longer time, nothing can be followed
DECIMALS = 5


class FlowRow(NamedTuple):
    """One instrument in one sample. Distances are in field diameters, and places count from the field's centre."""

    frame_index: int
    track_id: int
    time_ms: int
    x: float
    y: float
    step_ms: int | None = None
    dx: float | None = None
    dy: float | None = None


FLOW = Table[FlowRow]("flow")


def flow_row(sample: Sample, track_id: int, place: complex, step_ms: int, move: complex | None) -> FlowRow:
    """Returns the row for a place and a move in pixels. The move is None if it could not be measured."""

    def in_diameters(pixels: complex) -> tuple[float, float]:
        return round(pixels.real / sample.diameter, DECIMALS), round(pixels.imag / sample.diameter, DECIMALS)

    row = FlowRow(sample.frame_index, track_id, sample.time_ms, *in_diameters(place))
    if move is None:
        return row
    dx, dy = in_diameters(move)
    return row._replace(step_ms=step_ms, dx=dx, dy=dy)


def can_follow(before: Sample, now: Sample) -> bool:
    return (before.size, before.eye) == (now.size, now.eye) and 0 < now.time_ms - before.time_ms <= MAX_STEP_MS


class Stage(BaseStage):
    """Its saved state holds points and no pixels. A resumed run gets the last picture from the decoder again."""

    def __init__(self, recipe: Recipe, models: Models) -> None:
        super().__init__(recipe, models)
        self._before: GreyFrame | None = None
        self._tissue = NO_POINTS
        self._sightings: dict[int, Sighting] = {}  # by track
        self._rows: list[FlowRow] = []

    def process(self, frames: list[Frame]) -> None:
        for frame in frames:
            if frame.shows_surgery and frame.sample.diameter:
                self._follow(frame)
            else:
                self._before, self._tissue, self._sightings = None, NO_POINTS, {}

    def _follow(self, frame: Frame) -> None:
        sample, before, now = frame.sample, self._before, GreyFrame(frame.sample, frame.picture)
        masks = {track.track_id: found.mask for track, found in zip(frame.tracks, frame.detections, strict=True)}
        sightings = {track_id: sighting_of(now, mask) for track_id, mask in masks.items() if mask.sketch_area}
        ends = {track_id: sighting.end for track_id, sighting in sightings.items()}
        moves: dict[int, complex] = {}
        step_ms = 0
        if before and can_follow(before.sample, sample):
            camera, moves = measure(before, now, self._tissue, self._sightings, sightings)
            frame.sample = sample._replace(camera=camera)
            step_ms = sample.time_ms - before.sample.time_ms
        # The flow can follow an instrument into a sample in which the detector has missed it.
        ends |= {track_id: self._sightings[track_id].end for track_id in moves if track_id not in ends}
        for track_id, end in ends.items():
            place = complex(now.places(end)[0]) - now.centre
            self._rows.append(flow_row(sample, track_id, place, step_ms, moves.get(track_id)))
        self._before, self._tissue, self._sightings = now, tissue_points(now, masks.values()), sightings

    def take_rows(self) -> Rows:
        rows, self._rows = self._rows, []
        return {FLOW: rows}

    def save_state(self) -> Any:
        sightings = [(track_id, sighting.as_lists()) for track_id, sighting in self._sightings.items()]
        return {"tissue": self._tissue.tolist(), "sightings": sightings}

    def load_state(self, state: Any) -> None:
        self._tissue = np.array(state["tissue"], np.float32).reshape(-1, 2)
        self._sightings = {track_id: Sighting.from_lists(lists) for track_id, lists in state["sightings"]}

    def resume_after(self, sample: Sample, picture: Pixels) -> None:
        self._before = GreyFrame(sample, picture)
