"""Seeded trials: whatever goes wrong, and whenever, a rerun ends with the rows of an undisturbed run."""

import errno
import os
import random
import subprocess
import threading
import time
from contextlib import contextmanager, suppress

import psutil
import psycopg2
import pytest

from tests.support.site import decoders_of, has_ended, wait_for

QUICK_TRIALS, TRIALS = 10, 100
SAMPLES = 400
CHUNKS = "SELECT run_id, first_sample, xmin::text FROM store.chunk"


def kill_indexer(site, process, rng):
    decoders = decoders_of(process)
    process.kill()
    wait_for(lambda: all(map(has_ended, decoders)), 10)


def kill_decoder(site, process, rng):
    wait_for(lambda: decoders_of(process) or process.poll() is not None)
    with suppress(IndexError, psutil.Error):
        rng.choice(decoders_of(process)).kill()
    assert process.wait() == 0


def kill_database(site, process, rng):
    server = psutil.Process(int((site.cluster.folder / "data/postmaster.pid").read_text().split()[0]))
    for victim in rng.choice([[server], [server, *server.children()], server.children()[-1:]]):
        with suppress(psutil.Error):
            victim.kill()


def fill_disk(site, process, rng):
    if not os.path.ismount(site.home):
        pytest.skip("needs the right to mount a small file system")
    with (site.home / "ballast").open("wb", buffering=0) as ballast:
        while process.poll() is None:
            try:
                ballast.write(bytes(1 << 20))
            except OSError as error:
                assert error.errno == errno.ENOSPC  # noqa: PT017
                time.sleep(0.01)
    (site.home / "ballast").unlink()


def second_writer(site, process, rng):
    site.run("index")
    assert site.one("SELECT count(*) FROM archive.frames") == 2 * SAMPLES
    assert process.wait() == 0


FAULTS = [kill_indexer, kill_decoder, kill_database, fill_disk, second_writer]


@contextmanager
def small_disk(folder):
    command = ["mount", "-t", "tmpfs", "-o", "size=400m", "tmpfs", folder]
    mounted = subprocess.run(command, capture_output=True).returncode == 0
    try:
        yield folder
    finally:
        if mounted:
            subprocess.run(["umount", "--lazy", folder], check=True)


@pytest.fixture(scope="module")
def undisturbed(new_site, tmp_path_factory):
    with small_disk(tmp_path_factory.mktemp("disk")) as home, new_site(home) as site:
        site.configure('recipe.fps = "all"')
        site.add("a.mp4", seed=0, seconds=16)
        site.add("b.mp4", seed=1, seconds=16)
        site.run("status")
        started = time.monotonic()
        site.run("index")
        yield site, site.rows(), time.monotonic() - started


@contextmanager
def watching(site):
    """Yields the set of frame counts that a reader sees for a video."""
    seen, done = set(), threading.Event()

    def watch():
        while not done.wait(0.1):
            with suppress(psycopg2.Error):
                counts = site.sql("SELECT count(*) FROM archive.frames GROUP BY video_id", role="archive_reader")
                seen.update(count for (count,) in counts)

    (reader := threading.Thread(target=watch)).start()
    try:
        yield seen
    finally:
        done.set()
        reader.join()


@pytest.mark.parametrize(
    "seed", [pytest.param(n, marks=[pytest.mark.long] * (n >= QUICK_TRIALS)) for n in range(TRIALS)]
)
def test_a_rerun_resumes_and_ends_with_the_undisturbed_rows(undisturbed, seed):
    site, expected, seconds = undisturbed
    rng = random.Random(seed)
    site.sql("DELETE FROM store.operation")
    site.sql("VACUUM FULL store.instance, store.mask")  # so that new rows need new pages
    with watching(site) as seen:
        process = site.start("index")
        time.sleep(rng.uniform(0.1, 0.9) * seconds)
        FAULTS[seed % len(FAULTS)](site, process, rng)
        assert "Traceback" not in process.communicate(timeout=120)[1]
        site.run("sql", "SELECT 1")
        committed = set(site.sql(CHUNKS))
        site.run("index")
    assert site.rows() == expected
    assert committed <= set(site.sql(CHUNKS))
    assert seen <= {SAMPLES}
