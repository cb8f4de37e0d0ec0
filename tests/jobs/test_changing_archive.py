import json
import os
import shutil
import signal
import threading
from contextlib import suppress

import psutil

from tests.support.awkward import clock_leap
from tests.support.formats import TIMES
from tests.support.site import decoders_of, wait_for


def runs(site):
    return site.one("SELECT count(*) FROM store.run")


def test_moved_copied_deleted_and_returned_files_are_indexed_once(site):
    first = site.add("a.mp4")
    site.add("other.mp4", seed=1)
    site.run("index")
    operations = site.sql("SELECT video_id, operation FROM archive.videos ORDER BY 1")

    moved = first.rename(site.archive / "moved.mp4")
    shutil.copy(moved, site.archive / "copy.mp4")
    site.run("index")
    assert site.indexed() == {"moved.mp4", "copy.mp4", "other.mp4"} and site.problems() == {}

    away = (site.archive / "other.mp4").rename(site.folder / "away")
    site.run("index")
    assert site.problems() == {"other.mp4": "missing"} and "other.mp4" in site.indexed()

    away.rename(site.archive / "other.mp4")
    site.run("index")
    assert site.problems() == {} and runs(site) == 2
    assert site.sql("SELECT video_id, operation FROM archive.videos ORDER BY 1") == operations


def test_a_replaced_file_is_indexed_again_and_its_old_rows_are_withdrawn(site):
    site.add("a.mp4", seconds=3)
    site.run("index")
    site.add("a.mp4", seed=1, seconds=4)
    site.run("index")
    assert site.sql("SELECT video_id, count(*) FROM archive.frames GROUP BY 1") == [(2, 20)]
    assert site.sql("SELECT video_id FROM archive.videos") == [(2,)]

    found_again = site.add("z.mp4", seconds=3)
    assert "Indexed 0 videos" in site.run("index").stderr
    assert site.indexed() == {"a.mp4", "z.mp4"}

    found_again.write_bytes(b"")
    site.run("index", fails=True)
    assert "Purged 1 run" in site.run("purge").stderr
    assert site.sql("SELECT DISTINCT run_id FROM store.mask") == [(2,)]


def test_an_empty_mount_removes_nothing(site):
    site.add("year/a.mp4")
    site.run("index")
    before = site.rows()
    shutil.rmtree(site.archive / "year")
    assert "Is it mounted?" in site.run("index", fails=True).stderr
    site.archive.rmdir()
    assert "No such file" in site.run("index", fails=True).stderr
    assert site.rows() == before and site.problems() == {}


def test_a_file_that_changes_while_it_is_indexed_gives_no_rows(site):
    path = site.add("a.mp4", seconds=6)
    with site.paused_halfway("index", "--fps", "all") as process, path.open("ab") as file:
        file.write(b"\0\0\0\x08free")
    assert "changed while it was indexed" in process.communicate()[1] and process.returncode
    assert runs(site) == site.one("SELECT count(*) FROM store.instance") == 0
    site.run("index")
    assert site.indexed() == {"a.mp4"} and site.one("SELECT count(*) FROM archive.videos") == 1


def test_the_dags_wait_for_a_growing_file(site):
    site.configure("archive.settle_seconds = 3")
    site.run("status")
    site.add("settled.mp4")
    growing, done = site.add("growing.mp4", seed=1), threading.Event()

    def grow():
        while not done.wait(0.2):
            with growing.open("ab") as file:
                file.write(b"\0\0\0\x08free")

    threading.Thread(target=grow, daemon=True).start()
    plan = json.loads(site.run("task", "discover", input='{"retry": false}').stdout)
    done.set()
    assert plan["found"]["still_growing"] == 1
    assert site.sql("SELECT path FROM archive.files") == [(str(site.archive / "settled.mp4"),)]


def test_a_broken_file_is_left_alone_until_it_changes_or_someone_asks(site):
    path = site.add("a.mp4")
    whole, status = path.read_bytes(), path.stat()

    def write_unnoticed(content):
        path.write_bytes(content)
        os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))

    write_unnoticed(whole[:48] + bytes(whole.rindex(b"moov") - 52) + whole[whole.rindex(b"moov") - 4 :])
    assert "a.mp4: damaged" in site.run("index", fails=True).stderr
    assert site.one("SELECT state FROM archive.videos") == "set aside"
    write_unnoticed(whole)
    assert "Recipe 1" not in site.run("index", fails=True).stderr
    site.run("index", "--retry")
    assert site.indexed() == {"a.mp4"} and site.problems() == {}


def test_a_decoder_that_always_hangs_sets_its_video_aside(site):
    # A new decoder is silent while it loads the scene networks, which takes over a second on a busy machine.
    site.configure("runtime.stall_seconds = 4", "runtime.cores = 1", 'recipe.fps = "all"')
    bad = site.add("bad.mp4", seconds=48, recorded="2024-02-02")
    site.add("good.mp4", seed=1, recorded="2024-01-01")
    site.run("task", "discover", input='{"retry": false}')
    process = site.start("index")

    def freeze_readers_of_the_bad_file():
        for decoder in decoders_of(process):
            with suppress(psutil.Error):
                if str(bad) in [file.path for file in decoder.open_files()]:
                    decoder.send_signal(signal.SIGSTOP)
        return process.poll() is not None

    wait_for(freeze_readers_of_the_bad_file)
    assert "the decoder hung" in site.problems()["bad.mp4"] and site.indexed() == {"good.mp4"}


def test_a_fault_that_does_not_pass_is_listed_stops_no_other_video_and_is_tried_again(site):
    path = site.add("a.mp4")
    site.add("b.mp4", seed=1)
    site.run("task", "discover", input='{"retry": false}')
    away = path.rename(site.folder / "away")
    path.symlink_to(path)
    batch = json.dumps({"recipe": 1, "videos": [1, 2], "deadline": None})
    assert site.run("task", "index", input=batch, fails=True).returncode == 75
    assert site.indexed() == {"b.mp4"} and site.problems()["a.mp4"].startswith("cannot be read")
    away.replace(path)
    site.run("task", "index", input=batch)
    assert site.indexed() == {"a.mp4", "b.mp4"} and site.problems() == {}


def test_the_summary_gives_the_measured_length_and_not_the_header_s(site):
    clock_leap(site.archive / "a.ts")
    seconds = round(TIMES[-1] / 1000)
    assert f"Indexed 1 video (0:00:{seconds:02})" in site.run("index", "--fps", "0.5").stderr


def test_a_time_before_1970_is_no_obstacle(site):
    os.utime(site.add("a.mp4"), (-(2**31),) * 2)
    site.run("index")
    assert site.indexed() == {"a.mp4"}


def test_a_worker_without_the_share_fails_its_task(site):
    path = site.add("year/a.mp4")
    site.run("task", "discover", input='{"retry": false}')
    path.rename(site.folder / "away")
    (path.parent / ".keep").touch()
    batch = json.dumps({"recipe": 1, "videos": [1], "deadline": None})
    assert "not mounted" in site.run("task", "index", input=batch, fails=True).stderr


def test_bins_snapshots_and_excluded_names_are_passed_over(site):
    site.configure('archive.exclude = "Teach*"')
    for name in ("a.mp4", "$Recycle.Bin/b.mp4", "x/.snapshot/c.mp4", "teaching/d.mp4"):
        site.add(name)
    (notes := site.archive / "notes.txt").write_text("named once, by a shell's star")
    site.run("index", notes, fails=True)
    site.run("index")
    assert site.indexed() == {"a.mp4"} and site.problems() == {}
