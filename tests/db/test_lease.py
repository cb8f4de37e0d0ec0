"""Behind PgBouncer, which answers the server's keepalives for a writer that has died."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psycopg2
import pytest

from indexer.db import lease
from indexer.db.connection import Database, execute
from tests.support.needs import program
from tests.support.site import wait_for

SILENCE_SECONDS = 2
IMPATIENT_INDEXER = f"""
from indexer.cli.main import main
from indexer.db import lease
lease.MAX_SILENCE_SECONDS = {SILENCE_SECONDS}
main()
"""
HOLDERS = f"SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND classid = {lease.VIDEO_LOCKS}"


@contextmanager
def pgbouncer(site):
    """Yields the URL of a pooler in session mode, on a socket of its own."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "users").write_text('"indexer" ""')
        (folder / "ini").write_text(
            f"[databases]\nindexer = host={folder / 'server'}\n[pgbouncer]\nunix_socket_dir = {folder}\n"
            f"pool_mode = session\nauth_type = trust\nauth_file = {folder / 'users'}\n"
        )
        # PgBouncer refuses to run as root, and as another user it can reach the server only by an open descriptor.
        server, user = os.open(site.cluster.folder, os.O_RDONLY), None
        (folder / "server").symlink_to(f"/proc/self/fd/{server}")
        if not os.geteuid():
            user = site.cluster.folder.stat().st_uid
            shutil.chown(folder, user)
        command = [program("pgbouncer", "/usr/sbin/pgbouncer"), "-q", folder / "ini"]
        with subprocess.Popen(command, user=user, pass_fds=[server]) as process:
            try:
                wait_for((folder / ".s.PGSQL.6432").exists, 20)
                yield f"postgresql://indexer@/indexer?host={folder}&port=6432"
            finally:
                process.kill()
                os.close(server)


@pytest.fixture(scope="module")
def pooled(new_site):
    with new_site() as site:
        site.cluster.start()
        with pgbouncer(site) as url:
            site.env["INDEXER_DATABASE_URL"] = url
            yield site


def test_a_frozen_indexer_loses_its_video_and_resumes_when_it_wakes(pooled):
    pooled.add("a.mp4")
    with subprocess.Popen([sys.executable, "-c", IMPATIENT_INDEXER, "index"], env=pooled.env) as process:
        try:
            wait_for(lambda: pooled.one(HOLDERS), 120)
            process.send_signal(signal.SIGSTOP)
            wait_for(lambda: not pooled.one(HOLDERS), 10 * SILENCE_SECONDS, pause=0.2)
            assert not pooled.indexed()
        finally:
            process.send_signal(signal.SIGCONT)
    assert process.returncode == 0 and pooled.indexed() == {"a.mp4"}


def test_a_slow_writer_keeps_its_lock_but_one_that_fell_silent_in_a_transaction_or_a_copy_does_not(pooled, monkeypatch):
    monkeypatch.setattr(lease, "MAX_SILENCE_SECONDS", SILENCE_SECONDS)
    database, test_is_over = Database(pooled.env["INDEXER_DATABASE_URL"]), threading.Event()

    class Stuck:
        def read(self, _):
            test_is_over.wait()
            return ""

        readline = read

    def copy(connection):
        with suppress(psycopg2.Error):
            connection.connection.cursor().copy_expert("CREATE TEMP TABLE t (); COPY t FROM STDIN", Stuck())

    def free_videos():
        with database.transaction() as connection:
            return [video for video in (1, 2, 3) if lease.claim(connection, video)]

    with ExitStack() as stack:
        slow, _in_transaction, in_copy = writers = [stack.enter_context(database.connect()) for _ in range(3)]
        for video, writer in enumerate(writers, start=1):
            stack.callback(writer.invalidate)
            stack.enter_context(lease.kept_alive(writer))
            assert lease.claim(writer, video)
        slow.commit()
        (copying := threading.Thread(target=copy, args=[in_copy])).start()
        stack.callback(copying.join)
        stack.callback(test_is_over.set)
        assert free_videos() == []
        time.sleep(1.5 * SILENCE_SECONDS)
        wait_for(lambda: free_videos() == [2, 3], 20, pause=0.2)
        assert execute(slow, "SELECT 1").scalar()
