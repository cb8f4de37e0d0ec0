"""An index that a release has made opens whole, and goes on working. `released/make.py` made the files."""

import json
import shutil
import subprocess
from contextlib import closing
from pathlib import Path

import psycopg2
import pytest

from indexer.appearance.model_folder import read_encoder_spec
from indexer.detection.model_folder import read_spec
from indexer.pipeline.stages import STAGE_VERSIONS
from indexer.services.postgres_tools import folder_with
from indexer.utils.packaged import DEFAULT_ENCODER, DEFAULT_MODEL
from tests.support.views import view_checksums

RELEASE = Path(__file__).parent / "released/0001"
VIEWS = json.loads((RELEASE / "views.json").read_text())
RECIPE_OF_FILE = """SELECT regexp_replace(path, '.*/', ''), recipe
                      FROM archive.videos JOIN archive.files USING (video_id)"""


def with_released_archive(site, *settings):
    shutil.copytree(RELEASE / "archive", site.archive, dirs_exist_ok=True)
    shutil.copy(RELEASE / "cases.csv", site.folder)
    site.configure(*(RELEASE / "indexer.toml").read_text().splitlines(), *settings)


def with_released_index(site):
    """Gives the site a database as the release left it, which this program has not touched yet."""
    site.cluster.start()
    version = int(site.one("SHOW server_version_num")) // 10_000
    program = folder_with("pg_restore", version) / "pg_restore"
    subprocess.run([program, "--no-owner", "--dbname", site.url(), RELEASE / "index.dump"], check=True)
    assert site.one("TABLE archive.schema_version") == "0001"


def assert_has_every_released_row(site):
    # A recipe's spec has gained its methods.
    columns = {view: facts["columns"] for view, facts in VIEWS.items()}
    columns["recipes"] = columns["recipes"].replace("spec", "spec - 'methods'")
    with closing(psycopg2.connect(site.url("archive_paths"))) as connection:
        found = view_checksums(connection.cursor(), columns)
    for view, facts in VIEWS.items():
        assert (found[view]["rows"], found[view]["md5"]) == (facts["rows"], facts["md5"]), view
    assert all(VIEWS[view]["rows"] for view in ("instances", "masks", "usage", "measures", "audit", "intervals"))
    # views.json leaves out the release's figures of motion, because they are withheld.
    motion = "num_nonnulls(tracked_ms, path_length, mean_speed, sudden_movements, coordination, sparc, ldlj)"
    ((figures, reason),) = site.sql(f"SELECT DISTINCT {motion}, motion_withheld FROM archive.measures")
    assert figures == 0 and "earlier method" in reason and "`indexer upgrade`" in reason
    assert site.one("SELECT count(distance) + count(speed) FROM archive.tips") == 0
    as_marks = site.sql("SELECT name, kind, start_ms, end_ms, author, problem FROM archive.marks")
    assert as_marks == [("suturing", "interval", 4000, 9000, None, None)]


def test_a_released_backup_restores_with_every_row_and_gains_the_packaged_encoder(site):
    site.run("db", "restore", RELEASE / "index.dump")
    assert_has_every_released_row(site)
    site.use_packaged_encoder()
    site.run("task", "discover", input='{"retry": false}')
    (released, _), promoted = site.sql("SELECT model, encoder FROM archive.recipes ORDER BY promoted")
    assert promoted == (released, read_encoder_spec(DEFAULT_ENCODER).name)


def test_a_released_index_keeps_every_row_and_goes_on_indexing(site, tiny_encoder):
    with_released_archive(site, tiny_encoder)
    with_released_index(site)
    site.sql("""UPDATE store.operation SET details = details || '{"Surgeon": "Bo Ray"}' WHERE details ? 'ward'""")
    site.sql("CREATE VIEW public.our_own AS SELECT operation, instrument FROM archive.usage")
    site.sql("CREATE VIEW public.our_paths AS SELECT path_length FROM archive.measures")
    first_seconds = "archive.operations, archive.measures_between(operation, 0, 5000) m"
    site.sql(f"CREATE VIEW public.our_starts AS SELECT m.* FROM {first_seconds}")
    starts = site.sql("SELECT instrument, in_use_ms FROM public.our_starts ORDER BY 1, 2")
    assert "`indexer upgrade` indexes 3 videos again in about 1 minute" in site.run("status").stdout
    assert_has_every_released_row(site)
    assert site.sql("SELECT name, operations FROM archive.surgeons NATURAL JOIN archive.surgeon_names") == [
        ("Bo Ray", 1)
    ]
    assert len(site.sql("TABLE public.our_own")) == VIEWS["usage"]["rows"]
    assert site.sql("SELECT instrument, in_use_ms FROM public.our_starts ORDER BY 1, 2") == starts != []
    before, pseudonyms = site.rows(), site.sql("SELECT video_id, operation FROM archive.videos ORDER BY 1")
    intervals = site.sql("SELECT * FROM archive.intervals WHERE interval_name = 'suturing'")

    site.run("ratings", "add", intervals[0][0], "GOALS", *"12345", "--interval", "suturing")
    (rating,) = site.sql("TABLE archive.ratings")

    # Only the video that a decoding fix affects joins the backlog, and it keeps its rows while it waits.
    site.add("new.mp4", seed=5)
    plan = json.loads(site.run("task", "discover", input='{"retry": false}').stdout)
    assert len([video for batch in plan["first"] + plan["backlog"] for video in batch["videos"]]) == 3
    ((path, reason),) = site.sql("SELECT path, reason FROM archive.outdated JOIN archive.files USING (video_id)")
    assert path == "/recordings/mirrored.mp4" and reason.startswith("a decoding fix") and site.rows() == before

    said = site.run("index", fails=True).stderr  # the empty file is still set aside
    assert "Indexed 3 videos" in said and "erased operations" in said and "promote" not in said
    recipes = {"part_1.mp4": 1, "part_2.mp4": 1, "mirrored.mp4": 2, "half_done.mp4": 2, "new.mp4": 2}
    assert dict(site.sql(RECIPE_OF_FILE)) == recipes
    assert site.sql("SELECT recipe, methods FROM archive.recipes WHERE promoted") == [(2, STAGE_VERSIONS)]
    after = site.rows()
    for view, rows in before.items():
        assert [row for row in rows if "part" in row[0]] == [row for row in after[view] if "part" in row[0]]
    assert len([row for row in after["frames"] if row[0] == "half_done.mp4"]) == 400
    old_box, new_box = (
        next(row[7:11] for row in rows["instances"] if (row[0], row[4]) == ("mirrored.mp4", "Hook"))
        for rows in (before, after)
    )
    # Mirrored, the hook comes in from the lower left of the 320x180 frame. The release showed it upside down.
    assert old_box[1] + old_box[3] < 180 < new_box[1] + new_box[3] and new_box[0] < 80

    # The others wait until the user asks.
    assert "Not compared: 2 videos" in site.run("similar", site.archive / "new.mp4", "0:01").stderr
    site.run("upgrade")
    site.run("upgrade", "--cancel")
    assert site.sql("TABLE archive.outdated") == []
    assert "2 videos again" in site.run("upgrade").stderr and site.rows() == after
    assert "Indexed 2 videos" in site.run("index", fails=True).stderr
    assert set(dict(site.sql(RECIPE_OF_FILE)).values()) == {2}
    assert site.one("SELECT max(path_length) FROM public.our_paths") > 0
    assert site.sql("SELECT 1 FROM archive.measures WHERE motion_withheld LIKE '%%earlier method%%'") == []
    # All that is left to offer is the new default model, and the packaged encoder in place of this test's own.
    (offer,) = [line for line in site.run("status").stdout.splitlines() if "indexer upgrade" in line]
    detector, encoder = read_spec(DEFAULT_MODEL).name, read_encoder_spec(DEFAULT_ENCODER).name
    assert f"brings the model {detector} and the model {encoder}." in offer
    assert {row[0] for row in site.embeddings()["scene_embedding"]} == recipes.keys()
    assert "Purged 3 runs" in site.run("purge").stderr
    assert site.sql("SELECT video_id, operation FROM archive.videos ORDER BY 1")[: len(pseudonyms)] == pseudonyms
    assert site.sql("SELECT * FROM archive.intervals WHERE interval_name = 'suturing'") == intervals
    assert site.sql("TABLE archive.ratings", role="archive_ratings") == [rating]


@pytest.mark.parametrize("stage", ["scene", "a later stage"])
def test_a_program_refuses_to_index_with_a_recipe_from_newer_methods(site, stage):
    site.add("a.mp4", seconds=1)
    site.run("task", "discover", input='{"retry": false}')
    site.sql("UPDATE store.recipe SET spec = jsonb_set(spec, ARRAY['methods', %s], '99')", stage)
    assert "newer release" in site.run("index", fails=True).stderr and site.indexed() == set()
