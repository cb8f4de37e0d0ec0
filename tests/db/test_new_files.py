"""Recording many files at once, and opening them on several cores."""

import os
import random

from indexer.context import Context, open_database
from indexer.db import catalog, erasure, new_files
from indexer.db.catalog import Sighting
from indexer.db.connection import execute
from indexer.jobs import discovery, surveying
from indexer.pipeline.decoder import Decoder
from indexer.settings import Settings
from indexer.structures.files import FileState, VideoInfo

STATE = """
    SELECT path, size_bytes, f.problem, look_again, has_changed, v.fingerprint, v.duration_ms, v.own_date, v.withdrawn,
           (SELECT fingerprint FROM store.video WHERE video_id = v.replaced_by), o.duration_ms
      FROM store.video v JOIN store.operation o USING (operation_id) FULL JOIN store.file f USING (video_id)
     ORDER BY v.video_id, path"""


def random_sighting(rng, number):
    state, content = FileState(b"/%d" % number, rng.randrange(2), 10**18 + number), rng.randrange(40)
    video = Sighting(state, VideoInfo(b"%d" % content, content, None))
    return rng.choice(
        [video] * 7 + [Sighting(state), Sighting(state, None, "broken"), Sighting(state, None, "busy", True)]
    )


def test_recording_at_once_equals_recording_in_turn(site):
    def one_by_one(connection, sightings):
        return [catalog.record(connection, sighting) for sighting in sightings]

    with open_database(site.home, None).connect() as connection:
        for seed in range(3):
            rng = random.Random(seed)
            nights = [[random_sighting(rng, number) for number in rng.sample(range(40), 20)] for _ in range(3)]
            outcomes = []
            for record in (one_by_one, new_files.record_all):
                for erased in (b"7", b"8", erasure.file_mark(nights[0][0].state)):
                    execute(connection, "INSERT INTO store.erased VALUES (:erased)", erased=erased)
                results = [result for night in nights for result in record(connection, night)]
                ids = [None, *sorted({video_id for video_id, _ in results if video_id})]
                outcomes.append(([(ids.index(id), erased) for id, erased in results], execute(connection, STATE).all()))
                connection.rollback()
            assert outcomes[0] == outcomes[1]


def test_several_decoders_find_the_files_in_their_order(site, monkeypatch):
    monkeypatch.setattr(surveying, "MIN_FILES_PER_DECODER", 10)
    monkeypatch.setattr(surveying, "FILES_PER_GROUP", 3)
    clip = site.add("00.mp4").read_bytes()
    for number in range(1, 20):
        (site.archive / f"{number:02}.mp4").write_bytes(clip + b"\0\0\0\x0cfree" + number.to_bytes(4))
    (site.archive / "broken.mp4").write_text("no video")
    (site.archive / "notes").write_text("no video")
    context = Context(Settings(runtime={"cores": 2}), site.home, open_database(site.home, None))
    with Decoder() as unused:
        monkeypatch.setattr(unused, "probe", None)
        found = discovery.discover(context, [site.archive], unused)
    files = site.sql("SELECT path, video_id FROM archive.files ORDER BY path")
    assert [(os.path.basename(path), video_id) for path, video_id in files] == [
        *((f"{number:02}.mp4", number + 1) for number in range(20)),
        ("broken.mp4", None),
    ]
    assert found.survey.files == 21
