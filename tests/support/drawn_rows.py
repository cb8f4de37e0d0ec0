"""Rows with known contents, written as the indexer writes them but without a video or a model."""

import os
from datetime import UTC, datetime
from itertools import count

from indexer.context import open_database
from indexer.db import catalog, recipes, runs
from indexer.db.chunks import write_chunk
from indexer.db.completion import complete
from indexer.db.connection import execute
from indexer.pipeline.stages.motion import FLOW, flow_row
from indexer.pipeline.stages.store import rows_for
from indexer.structures.chunks import Chunk, Instance, TrackSummary
from indexer.structures.files import FileState, VideoInfo
from indexer.structures.frames import CameraMotion, Ending, Sample, State
from indexer.structures.geometry import WHOLE, Size
from indexer.structures.masks import Rle
from indexer.structures.recipe import ModelSpec, Recipe

SIZE, DIAMETER = Size(4000, 4000), 1000
STILL = CameraMotion(0, 0, 1, 0)
TYPES = ("Grasper", "Hook", "Clipper", "Needle-Holder")


def flow_of(track_id, frames, places):
    """The rows that the motion stage would give a track with these places by sample number, under a still camera."""
    places, period = {n: complex(*place) for n, place in places.items()}, frames[0].end_ms - frames[0].time_ms
    return [
        flow_row(frames[n], track_id, place, period, place - places[n - 1] if n - 1 in places else None)
        for n, place in places.items()
    ]


class DrawnRows:
    def __init__(self, site):
        self.database, self._numbers = open_database(site.home, None), count()
        recipe = Recipe(model=ModelSpec(name="drawn", sha256="0" * 64, types=TYPES), methods={"motion": 1})
        with self.database.transaction() as connection:
            self._recipe_id = recipes.add(connection, recipe, [b"none"]).recipe_id

    def video(
        self,
        tracks,
        samples,
        fps=5,
        recorded_fps=None,
        outside=(),
        day=1,
        procedure=None,
        after=None,
        probabilities=None,
    ):
        """`tracks` are pairs of a name and the tip's place by sample number. Returns the operation's pseudonym."""
        period = 1000 // fps
        frames = [
            Sample(
                n * (recorded_fps or fps) // fps,
                n * period,
                (n + 1) * period,
                SIZE,
                WHOLE,
                State.OUT_OF_BODY if n in outside else State.SURGERY,
                DIAMETER,
                STILL,
                outside_probability=probabilities[n] if probabilities else None,
            )
            for n in range(samples)
        ]
        instances, summaries, flow = [], {}, []
        for number, (name, places) in enumerate(tracks, start=1):
            for n, place in places.items():
                x, y = (round(2000 + value) for value in place)
                box = x - 10, y - 10, x + 10, y + 10
                instances.append(Instance(frames[n], number, 0.9, False, box, Rle(SIZE, "0", 1, box)))
            flow += flow_of(number, frames, places)
            votes = [float(name == kind) for kind in TYPES]
            summaries[number] = TrackSummary(name, votes, 1, min(places) * period, WHOLE, max(places) * period, WHOLE)
        with self.database.transaction() as connection:
            file = FileState(os.fsencode(f"/nowhere/{next(self._numbers)}.mp4"), 1, 1)
            info = VideoInfo(file.path, samples * period, datetime(2024, 3, day, 12, tzinfo=UTC))
            video_id, _ = catalog.record(connection, catalog.Sighting(file, info))
            sql = """
                UPDATE store.video SET fps = :fps, position = video_id, operation_id = coalesce(
                       (SELECT operation_id FROM store.operation WHERE pseudonym = :after), operation_id)
                 WHERE video_id = :id;
                UPDATE store.operation o SET procedure = coalesce(:procedure, procedure) FROM store.video v
                 WHERE v.operation_id = o.operation_id AND video_id = :id RETURNING pseudonym"""
            operation = execute(connection, sql, id=video_id, fps=str(fps), after=after, procedure=procedure).scalar()
            run = runs.begin(connection, video_id, self._recipe_id)
            write_chunk(connection, run, Chunk(0, frames, rows_for(0, frames, instances, summaries) | {FLOW: flow}, ""))
            complete(connection, run, Ending(samples * period, False, None), go_live=False)
        return operation


def resting(numbers, place=(0, 0)):
    return dict.fromkeys(numbers, place)
