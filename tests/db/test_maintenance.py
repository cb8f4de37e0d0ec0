"""Erasing, backups, versions, limits and other people's servers."""

import re
import signal
import stat

from tests.support.site import wait_for


def test_an_erased_operation_leaves_no_trace_and_stays_erased(site):
    site.add("Jane Doe.mp4", seconds=3)
    site.run("index")
    (site.archive / "Jane Doe.mp4").write_bytes(b"")
    site.run("index", fails=True)
    path = site.add("Jane Doe.mp4", seconds=4)  # the recording went on
    site.add("other.mp4", seed=1)
    site.run("index")
    site.run("index", path, "--fps", "1")
    kept = {view: [row for row in rows if row[0] == "other.mp4"] for view, rows in site.rows().items()}
    site.run("erase", path, input="n\n", fails=True)
    site.sql("ANALYZE store.file")
    with path.open("ab") as file:  # since it was last seen
        file.write(b"\0\0\0\x08free")
    site.run("erase", path, "--yes")
    assert "Jane" not in str(site.sql("SELECT histogram_bounds::text FROM pg_stats WHERE tablename = 'file'"))

    path.rename(moved := site.archive / "Jane Doe moved.mp4")
    assert "Left out 1 file" in site.run("index", "--retry").stderr
    assert site.rows() == kept
    for table in ("run", "chunk", "track", "instance", "mask", "presence"):
        assert site.one(f"SELECT count(DISTINCT run_id) FROM store.{table}") == 1
    assert [site.one(f"SELECT count(*) FROM store.{table}") for table in ("file", "video", "operation")] == [1, 1, 1]
    size = "SELECT pg_relation_size('store.mask_0')"
    before = site.one(size)
    site.run("purge")
    assert site.one(size) < before and site.rows() == kept

    site.run("erase", "--undo", moved)
    site.run("index")
    assert site.indexed() == {moved.name, "other.mp4"}


def test_erasing_a_video_that_is_being_indexed(site):
    path = site.add("a.mp4", seconds=6)
    with site.paused_halfway("index", "--fps", "all") as process:
        site.run("erase", path, "--yes")
    assert "Traceback" not in process.communicate()[1]
    assert site.one("SELECT (SELECT count(*) FROM store.mask) + (SELECT count(*) FROM store.run)") == 0


def test_a_backup_restores_whole_into_an_empty_home_only(site, new_site, tiny_encoder):
    site.configure(tiny_encoder)
    site.add("a.mp4")
    site.run("index")
    (site.folder / "examples.csv").write_text("video,time,name\na.mp4,0:01,Smoke")
    site.run("teach", site.folder / "examples.csv")
    site.run("db", "backup", dump := site.folder / "index.dump")
    assert stat.S_IMODE(dump.stat().st_mode) == 0o600
    assert "already holds an index" in site.run("db", "restore", dump, fails=True).stderr
    with new_site() as other:
        other.run("db", "restore", site.folder / "indexer.toml", fails=True)
        other.run("db", "restore", dump)
        assert other.rows() == site.rows() and other.embeddings() == site.embeddings()
        for view in ("examples", "scenes"):
            assert other.sql(f"TABLE archive.{view}") == site.sql(f"TABLE archive.{view}") != []
        assert other.sql("SELECT * FROM archive.usage", role="archive_reader") == site.sql("TABLE archive.usage")
        site.add("b.mp4", seed=1)
        other.use_packaged_encoder()  # with no setting, the index keeps its own, which the backup has brought
        assert "Indexed 1 video" in other.run("index", site.archive).stderr
        assert other.run("similar", site.archive / "b.mp4", "0:01", "--csv").stdout.count("op-") == 1


def test_an_older_program_refuses_a_newer_database(site):
    site.add("a.mp4")
    site.run("status")
    site.sql("UPDATE archive.schema_version SET version_num = '9999'")
    for command in (["index"], ["sql", "SELECT 1"], ["db", "migrate"]):
        assert "newer than this program" in site.run(*command, fails=True).stderr
    assert site.one("SELECT count(*) FROM store.file") == 0


def test_a_server_needs_no_superuser_and_no_private_cluster_is_made(site, new_site):
    site.cluster.start()
    for statement in ("DROP ROLE archive_paths", "CREATE ROLE plain LOGIN", "CREATE DATABASE shared OWNER plain"):
        site.sql(statement, role="postgres")
    with new_site() as client:
        client.env["INDEXER_DATABASE_URL"] = site.url("plain", "shared")
        client.add("a.mp4")
        client.run("index")
        assert "CREATE ROLE archive_paths" in client.run("db", "migrate").stderr
        assert site.sql("SELECT count(*) FROM archive.frames", role="archive_reader", database="shared") == [(15,)]

        client.env["INDEXER_DATABASE_URL"] = f"postgresql://plain:hunter2@/shared?host={client.folder}"
        refused = client.run("status", fails=True).stderr
        assert "not available" in refused and "hunter2" not in refused
        assert not client.cluster.exists


def test_a_dry_run_records_nothing_and_estimates_the_disk(site):
    site.configure('recipe.fps = "all"')
    site.add("a.mp4", seconds=20)
    site.add("copy.mp4", seconds=20)
    estimate = site.run("index", "--dry-run").stdout
    assert "To index: 1 video" in estimate and "(0:00:00)" not in estimate
    assert site.one("SELECT (SELECT count(*) FROM store.file) + (SELECT count(*) FROM store.recipe)") == 0
    site.run("index")
    used = site.one("SELECT pg_total_relation_size('store.mask_0') + pg_total_relation_size('store.instance_0')")
    assert 0.6 < float(re.search(r"([\d.]+) MB", estimate)[1]) * 1e6 / used < 1.4
    assert "To index: 0 videos" in site.run("index", "--dry-run").stdout


def test_indexing_stops_before_the_disk_is_full_and_after_ctrl_c_and_then_resumes(site):
    site.add("a.mp4", seconds=20)
    for limit in ("storage.min_free_gb = 1e9", "storage.max_database_gb = 0.001"):
        site.configure(limit)
        assert limit.partition(" ")[0] in site.run("index", fails=True).stderr
    site.configure()
    process = site.start("index", "--fps", "all")
    wait_for(site.has_half_a_run)
    process.send_signal(signal.SIGINT)
    assert "Interrupted" in process.communicate(timeout=20)[1] and process.returncode == 130
    assert site.indexed() == set() and site.problems() == {}
    assert "resuming at sample" in site.run("index").stderr
    assert len(site.rows()["frames"]) == 500
