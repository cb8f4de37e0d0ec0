import json
import os

import cv2
import numpy as np
import pytest

from indexer.appearance.embeddings import quantised
from indexer.pipeline.analysis import Analysis
from indexer.pipeline.decoder_messages import ReadRequest
from indexer.pipeline.stages.embed import SCENE_EMBEDDINGS, TRACK_EMBEDDINGS
from indexer.pipeline.stages.store import INSTANCES, TRACKS
from indexer.pipeline.stopwatch import Stopwatch
from indexer.structures.recipe import Recipe


class Thumbnails:
    """An encoder whose embedding is a picture of 16x8 grey pixels, and that counts its close-ups."""

    close_ups = 0

    def embed_scenes(self, pictures):
        small = [cv2.resize(picture[..., 1], (16, 8), interpolation=cv2.INTER_AREA) for picture in pictures]
        return quantised(np.array(small, np.float32).reshape(-1, 128) - 100)

    def embed_close_ups(self, close_ups):
        self.close_ups += len(close_ups)
        return self.embed_scenes([close_up.pixels for close_up in close_ups])


@pytest.fixture(scope="module")
def analyse(tmp_path_factory, clips, detector, decoder):
    path = os.fsencode(clips(0, 16, tmp_path_factory.mktemp("embed") / "a.mp4"))

    def chunks(encoder, first=0, state=None):
        analysis = Analysis({"model": detector, "encoder": encoder}, Recipe(model=detector.spec), state, Stopwatch())
        return list(analysis.chunks(decoder.read(ReadRequest.at_rate(path, "all", first, "pyav", 1)), first))

    return chunks


def rows(chunks, table):
    return [row for chunk in chunks for row in chunk.rows_of(table)]


def test_each_track_and_period_is_embedded_from_a_few_samples_and_a_resumed_run_is_the_same(analyse):
    encoder = Thumbnails()
    whole = analyse(encoder)
    tracks = {row.track_id: row for row in rows(whole, TRACK_EMBEDDINGS)}
    instances = {(row.track_id, row.frame_index) for row in rows(whole, INSTANCES)}
    assert tracks.keys() == {row.track_id for row in rows(whole, TRACKS)} != set()
    assert all((row.track_id, row.frame_index) in instances and len(row.vector) == 128 for row in tracks.values())
    assert len(tracks) < encoder.close_ups < len(instances) / 20

    # Each scene is from the middle of its period, unless a chunk ends before that.
    scenes = [(row.start_ms, row.frame_index) for row in rows(whole, SCENE_EMBEDDINGS)]
    assert scenes == [(0, 50), (4000, 127), (8000, 250), (12_000, 350)]

    state = json.loads(whole[1].state)
    assert any(views for _, _, views in state["embed"]["tracks"])
    assert analyse(Thumbnails(), 256, whole[1].state) == whole[2:]
