"""The motion stage: measures how the camera and each instrument have moved since the sample before."""

from typing import Any, NamedTuple

import numpy as np
from pycocotools import mask as coco_mask

from indexer.motion.camera import camera_motion, carried
from indexer.motion.frames import GREY, GreyFrame
from indexer.motion.instruments import Sighting, follow_end
from indexer.pipeline.stage import BaseStage, Frame, Models
from indexer.structures.chunks import Rows, Table
from indexer.structures.frames import CameraMotion, Sample, State
from indexer.structures.geometry import Pixels
from indexer.structures.recipe import Recipe

MAX_INSTRUMENT_STEP_MS = 500  # the longest step at the lowest rate that gives measures of motion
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


def grey_frame(sample: Sample, picture: Pixels) -> GreyFrame | None:
    return GreyFrame(sample, picture) if sample.state == State.SURGERY and sample.diameter else None


def can_follow(before: Sample, now: Sample) -> bool:
    return (before.size, before.eye) == (now.size, now.eye) and before.time_ms < now.time_ms


class Stage(BaseStage):
    """Its saved state holds masks and no pixels. A resumed run gets the last picture from the decoder again."""

    def __init__(self, recipe: Recipe, models: Models) -> None:
        super().__init__(recipe, models)
        self._before: GreyFrame | None = None
        self._sightings: dict[int, Sighting] = {}  # in that sample, by track
        self._rows: list[FlowRow] = []

    def process(self, frames: list[Frame]) -> None:
        for frame in frames:
            now = grey_frame(frame.sample, frame.picture)
            sightings = {}
            if now:
                pairs = zip(frame.tracks, frame.detections, strict=True)
                sightings = {
                    track.track_id: Sighting.of(found.mask) for track, found in pairs if found.mask.sketch_area
                }
                frame.sample = frame.sample._replace(camera=self._measure(now, sightings))
            self._before, self._sightings = now, sightings

    def _measure(self, now: GreyFrame, sightings: dict[int, Sighting]) -> CameraMotion | None:
        """Adds the sample's rows, and returns the camera's motion."""
        before, sample, camera = self._before, now.sample, None
        places = {track_id: now.place(sighting.end) for track_id, sighting in sightings.items()}
        moves, step_ms = {}, 0
        if before and can_follow(before.sample, sample):
            step_ms = sample.time_ms - before.sample.time_ms
            camera = camera_motion(before, now, (sighting.mask for sighting in self._sightings.values()))
        if before and camera and step_ms <= MAX_INSTRUMENT_STEP_MS:
            for track_id, earlier in self._sightings.items():
                at_rest = carried(earlier.end, before, now, camera)
                end = follow_end(before, earlier, now, sightings.get(track_id), now.point(at_rest))
                if end is not None:
                    moves[track_id] = now.place(end) - at_rest
                    places.setdefault(track_id, now.place(end))  # if the detector has missed it
        self._rows += [flow_row(sample, key, place, step_ms, moves.get(key)) for key, place in places.items()]
        return camera

    def take_rows(self) -> Rows:
        rows, self._rows = self._rows, []
        return {FLOW: rows}

    def save_state(self) -> Any:
        return [
            (track_id, end.real, end.imag, coco_mask.encode(np.asfortranarray(mask // 255))["counts"].decode())
            for track_id, (end, mask) in self._sightings.items()
        ]

    def load_state(self, state: Any) -> None:
        for track_id, x, y, counts in state:
            mask = coco_mask.decode({"size": [GREY.height, GREY.width], "counts": counts})
            self._sightings[track_id] = Sighting(complex(x, y), np.ascontiguousarray(mask) * 255)

    def resume_after(self, sample: Sample, picture: Pixels) -> None:
        self._before = grey_frame(sample, picture)
