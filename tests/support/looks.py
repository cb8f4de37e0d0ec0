"""An index whose embeddings are drawn around known looks, written as the indexer writes them but without a model."""

import os
import zlib
from datetime import UTC, datetime
from itertools import count, repeat

import numpy as np

from indexer.appearance.embeddings import quantised, unit
from indexer.context import Context, open_database
from indexer.db import catalog, encoders, recipes, runs
from indexer.db.chunks import write_chunk
from indexer.db.completion import complete
from indexer.db.connection import execute
from indexer.db.examples import Answer
from indexer.db.places import Place
from indexer.pipeline.stages import STAGE_VERSIONS
from indexer.pipeline.stages.embed import SCENE_EMBEDDINGS, TRACK_EMBEDDINGS, SceneEmbeddingRow, TrackEmbeddingRow
from indexer.pipeline.stages.motion import FLOW
from indexer.pipeline.stages.store import rows_for
from indexer.settings import Settings
from indexer.structures.chunks import Chunk, Instance, TrackSummary
from indexer.structures.files import FileState, VideoInfo
from indexer.structures.frames import Ending, Sample, State
from indexer.structures.geometry import WHOLE, Box, Size
from indexer.structures.masks import Mask
from indexer.structures.recipe import ModelSpec, Recipe, RecipeEncoder
from tests.support.drawn_rows import STILL, TYPES, flow_of

SIZE, PERIOD_MS, SLOT_MS = Size(320, 240), 200, 4000
SLOT_SAMPLES = SLOT_MS // PERIOD_MS
PIXEL = (100, 120)  # on every instrument
MASK = Mask.ellipse(Box(0.1, 0.4, 0.5, 0.6)).encode(SIZE)
KNOWN = ("Grasper", "Hook", "Retractor")  # to the encoder


def centre(look, encoder):
    return unit(np.random.default_rng(zlib.crc32(f"{look} {encoder}".encode())).normal(size=128))


def place(video_id, slot, *, is_scene=False):
    return Place(video_id, slot * SLOT_MS + 1000, *(() if is_scene else PIXEL))


class Looks:
    """A video is a list of slots of four seconds. Each is (the detector's name, the instrument's look, the scene's)."""

    def __init__(self, site):
        self.database = open_database(site.home, None)
        self.context = Context(Settings(), site.home, self.database)
        self.slots, self.operations = {}, {}  # by video
        self._numbers, self._rng = count(), np.random.default_rng(0)
        self.recipe = self.add_recipe("a")

    def add_recipe(self, encoder, calibration=None, **tuning):
        """`encoder` is a hexadecimal digit, or None for a recipe without embeddings."""
        spec = encoder and RecipeEncoder(name=encoder, sha256=encoder * 64, calibration=calibration)
        model = ModelSpec(name="drawn", sha256="0" * 64, types=TYPES)
        with self.database.transaction() as connection:
            if spec:
                encoders.add(connection, spec.sha256, b"", "{}", {name: centre(name, encoder)[None] for name in KNOWN})
            return recipes.add(connection, Recipe(model=model, encoder=spec, methods=STAGE_VERSIONS, **tuning), [b""])

    def video(self, slots, recipe=None, after=None, day=1, path=None):
        """Adds and indexes a video, as an operation or as a further part of the one of the video `after`.

        Only with the `path` of a real file can its frames be shown.
        """
        with self.database.transaction() as connection:
            file = FileState(os.fsencode(f"/nowhere/{next(self._numbers)}.mp4"), 1, 1)
            if path:
                file = FileState(os.fsencode(path), path.stat().st_size, path.stat().st_mtime_ns)
            info = VideoInfo(file.path, len(slots) * SLOT_MS, datetime(2024, 3, day, 12, tzinfo=UTC))
            video_id, _ = catalog.record(connection, catalog.Sighting(file, info))
            sql = """UPDATE store.video SET position = video_id, operation_id = coalesce(
                            (SELECT operation_id FROM store.video WHERE video_id = :after), operation_id)
                      WHERE video_id = :id;
                     SELECT operation FROM archive.videos WHERE video_id = :id"""
            self.operations[video_id] = execute(connection, sql, id=video_id, after=after).scalar()
        self.slots[video_id] = slots
        self.index(video_id, recipe or self.recipe)
        return video_id

    def fading_videos(self, instrument, scene, paths=None, distances=(1, 2, 3, 5, 8)):
        """Adds videos of one slot, each with as many other looks mixed into those two as its distance says."""
        others = ["".join(f"+odd{n}" for n in range(count)) for count in distances]
        pairs = zip(others, paths or repeat(None), strict=False)
        return [self.video([("Hook", instrument + other, scene + other)], path=path) for other, path in pairs]

    def index(self, video_id, recipe):
        slots, encoder = self.slots[video_id], recipe.recipe.encoder
        frames = [
            Sample(n, n * PERIOD_MS, (n + 1) * PERIOD_MS, SIZE, WHOLE, State.SURGERY, 300, STILL)
            for n in range(len(slots) * SLOT_SAMPLES)
        ]
        instances, summaries, tracks, scenes, flow = [], {}, [], [], []
        for slot, (name, look, scene) in enumerate(slots):
            track_id = slot + 100 * recipe.recipe_id  # so that it differs between recipes
            own = frames[slot * SLOT_SAMPLES : (slot + 1) * SLOT_SAMPLES]
            for sample in own:
                x = 100 + 3 * (sample.frame_index % 7)
                instances.append(Instance(sample, track_id, 0.9, False, (x, 110, x + 20, 130), MASK))
            flow += flow_of(track_id, frames, {s.frame_index: (3 * (s.frame_index % 7), 0) for s in own})
            votes = [len(own) * (0.8 if name == kind else 0.02) for kind in TYPES]
            summaries[track_id] = TrackSummary(name, votes, len(own), own[0].time_ms, WHOLE, own[-1].time_ms, WHOLE)
            if encoder:
                tracks.append(TrackEmbeddingRow(track_id, own[5].frame_index, self.vector(look, encoder.name)))
                scenes.append(SceneEmbeddingRow(own[0].time_ms, own[10].frame_index, self.vector(scene, encoder.name)))
        rows = rows_for(0, frames, instances, summaries) | {
            TRACK_EMBEDDINGS: tracks,
            SCENE_EMBEDDINGS: scenes,
            FLOW: flow,
        }
        with self.database.transaction() as connection:
            run = runs.begin(connection, video_id, recipe.recipe_id)
            write_chunk(connection, run, Chunk(0, frames, rows, ""))
            complete(connection, run, Ending(frames[-1].end_ms, False, None), go_live=False)

    def vector(self, look, encoder):
        """A look such as "A+B" lies between those two."""
        middle = unit(sum(centre(part, encoder) for part in look.split("+")))
        return quantised(middle + 0.4 * unit(self._rng.normal(size=128))).tobytes()

    def having(self, look, videos=None):
        """The (video, slot) pairs in which an instrument or a scene has that look."""
        chosen = videos or self.slots
        return [(video, n) for video in chosen for n, slot in enumerate(self.slots[video]) if look in slot[1:]]

    def answers(self, name, look, videos, *, is_yes=True, is_scene=False):
        return [Answer(place(*pair, is_scene=is_scene), name, is_yes) for pair in self.having(look, videos)]

    def spans(self, pairs):
        """The spans of slots in videos that are whole operations. No two of the slots may touch."""
        return sorted((self.operations[video], n * SLOT_MS, (n + 1) * SLOT_MS) for video, n in pairs)
