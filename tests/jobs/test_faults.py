"""Seeded trials: whatever goes wrong, and whenever, a rerun ends with the rows of an undisturbed run.

A fault must land in the middle of a run, however fast or busy the machine is. Each trial therefore waits for stored
chunks, and a gate in the database keeps the run from storing more until the fault has happened. Each fault
returns the run's messages, after checking that the run has met it.
"""

import errno
import os
import random
import signal
import subprocess
import threading
import time
from contextlib import closing, contextmanager, suppress

import psutil
import psycopg2
import pytest

from indexer.pipeline.analysis import CHUNK_SAMPLES
from tests.support.site import decoders_of, has_ended, wait_for

QUICK_TRIALS, TRIALS = 5, 100  # the quick ones meet each kind of fault once
SAMPLES = 400
CHUNKS = "SELECT run_id, first_sample, xmin::text FROM store.chunk"
# A chunk can be stored only while nobody holds the advisory lock (0, its first sample).
GATE = """
    CREATE FUNCTION public.wait_at_gate() RETURNS trigger LANGUAGE plpgsql
        AS $$ BEGIN PERFORM pg_advisory_xact_lock_shared(0, NEW.first_sample::int); RETURN NEW; END $$;
    CREATE TRIGGER gate BEFORE INSERT ON store.chunk FOR EACH ROW EXECUTE FUNCTION public.wait_at_gate()"""


def messages_of(process):
    return process.communicate(timeout=240)[1]


def kill_indexer(site, process, rng, open_gate):
    decoders = decoders_of(process)
    process.kill()
    wait_for(lambda: all(map(has_ended, decoders)), 10)
    open_gate()
    assert decoders and process.wait() == -signal.SIGKILL and site.has_half_a_run()
    return messages_of(process)


def kill_decoder(site, process, rng, open_gate):
    rng.choice(decoders_of(process)).kill()
    open_gate()
    messages = messages_of(process)
    assert "decoder" in messages and "trying again" in messages and process.returncode == 0, messages
    return messages


def kill_database(site, process, rng, open_gate):
    server = psutil.Process(int((site.cluster.folder / "data/postmaster.pid").read_text().split()[0]))
    writers = "SELECT pid FROM pg_stat_activity JOIN pg_locks USING (pid) WHERE locktype = 'advisory' AND "
    writer = psutil.Process(site.one(writers + "application_name = 'indexer'"))
    for victim in rng.choice([[server], [server, *server.children()], [writer]]):
        with suppress(psutil.NoSuchProcess):
            victim.kill()
    open_gate()
    messages = messages_of(process)
    assert "database is not available" in messages, messages
    return messages


def fill_disk(site, process, rng, open_gate):
    with (site.home / "ballast").open("wb", buffering=0) as ballast:
        while process.poll() is None:
            try:
                ballast.write(bytes(1 << 20))
            except OSError as error:
                assert error.errno == errno.ENOSPC  # noqa: PT017
                open_gate()
                time.sleep(0.01)
    (site.home / "ballast").unlink()
    messages = messages_of(process)
    assert "No space left" in messages and process.returncode, messages
    return messages


def second_writer(site, process, rng, open_gate):
    second = site.start("index")
    assert any("waiting for another writer" in line for line in second.stderr)
    open_gate()
    messages = messages_of(second)
    assert site.one("SELECT count(*) FROM archive.frames") == 2 * SAMPLES
    messages += messages_of(process)
    assert (process.returncode, second.returncode) == (0, 0), messages
    return messages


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
def undisturbed(new_site, tmp_path_factory, tiny_encoder):
    with small_disk(tmp_path_factory.mktemp("disk")) as home, new_site(home) as site:
        site.configure('recipe.fps = "all"', "runtime.cores = 2", tiny_encoder)  # so that both decoders are at work
        site.add("a.mp4", seed=0, seconds=16)
        site.add("b.mp4", seed=1, seconds=16)
        site.run("status")
        site.sql(GATE)
        started = time.monotonic()
        site.run("index")
        assert all(site.embeddings().values())
        yield site, site.rows() | site.embeddings(), time.monotonic() - started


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


@contextmanager
def gate_at(site, sample):
    """Keeps every run from storing the chunk that starts at `sample`. Yields the function that opens the gate."""
    with closing(psycopg2.connect(site.url())) as connection:
        connection.autocommit = True
        connection.cursor().execute("SELECT pg_advisory_lock(0, %s)", [sample])
        yield connection.close


@pytest.mark.parametrize(
    "seed", [*range(QUICK_TRIALS), *(pytest.param(n, marks=pytest.mark.long) for n in range(QUICK_TRIALS, TRIALS))]
)
def test_a_rerun_resumes_and_ends_with_the_undisturbed_rows(undisturbed, seed):
    site, expected, seconds = undisturbed
    rng = random.Random(seed)
    fault = FAULTS[seed % len(FAULTS)]
    if fault is fill_disk and not os.path.ismount(site.home):
        pytest.skip("needs the right to mount a small file system")
    # These two need much work after the gate: a decoder reads ahead, and a few rows may fit into existing pages.
    chunks_before_gate = 1 if fault in (kill_decoder, fill_disk) else rng.randint(1, SAMPLES // CHUNK_SAMPLES)
    gate = chunks_before_gate * CHUNK_SAMPLES
    site.sql("DELETE FROM store.operation")
    site.sql("VACUUM FULL store.instance, store.mask")  # so that new rows need new pages
    with watching(site) as seen:
        with gate_at(site, gate) as open_gate:
            process = site.start("index")
            wait_for(lambda: site.one("SELECT count(*) FROM store.run WHERE next_sample = %s", gate), 240, 0.05)
            time.sleep(rng.uniform(0, seconds * CHUNK_SAMPLES / SAMPLES))  # to anywhere in the next chunk
            assert process.poll() is None and site.has_half_a_run() and not site.indexed()
            assert "Traceback" not in fault(site, process, rng, open_gate)
        site.run("sql", "SELECT 1")
        committed = set(site.sql(CHUNKS))
        site.run("index")
    assert site.rows() | site.embeddings() == expected
    assert committed <= set(site.sql(CHUNKS))
    assert seen <= {SAMPLES}
