"""A hospital in a folder: a home, a configuration and an archive, driven through the real command."""

import os
import signal
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

import psutil
import psycopg2

from indexer.context import private_cluster
from tests.support.forking import can_fork, run_forked

INDEXER = str(Path(sys.executable).with_name("indexer"))
ROWS = {
    "frames": "SELECT path, frame_index, time_ms FROM archive.frames JOIN archive.files USING (video_id)",
    "instances": """SELECT path, frame_index, track_id, time_ms, instrument, score, recovered, x0, y0, x1, y1,
                           tip_x0, tip_y0, tip_x1, tip_y1 FROM archive.instances JOIN archive.files USING (video_id)""",
    "masks": """SELECT path, frame_index, track_id, instrument, rle::text
                  FROM archive.masks JOIN archive.files USING (video_id)""",
    "usage": """SELECT path, instrument, start_ms, end_ms
                  FROM archive.usage JOIN archive.videos USING (operation) JOIN archive.files USING (video_id)""",
}
# Once a run has stored a chunk, the next one can be stored only while nobody holds the advisory lock (0, -1).
PAUSE = """
    CREATE FUNCTION public.pause() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
        PERFORM pg_advisory_xact_lock_shared(0, -1) FROM store.run WHERE next_sample > 0 AND completed_at IS NULL;
        RETURN NULL;
    END $$;
    CREATE TRIGGER pause BEFORE UPDATE OF next_sample ON store.run EXECUTE FUNCTION public.pause();
    SELECT pg_advisory_lock(0, -1)"""


def wait_for(condition, seconds=60, pause=0.02):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(pause)
    return result


def decoders_of(process):
    found = []
    with suppress(psutil.Error):
        for child in psutil.Process(process.pid).children(recursive=True):
            with suppress(psutil.Error):
                found += [child] * ("indexer.pipeline.decoder_worker" in child.cmdline())
    return found


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Site:
    def __init__(self, folder, models, clips, home=None, empty_cluster=None):
        self.folder, self.home, self.archive = folder, home or folder / "home", folder / "archive"
        self.home.mkdir(parents=True, exist_ok=True)
        self.archive.mkdir()
        (self.home / "models").symlink_to(models)
        self.cluster = private_cluster(self.home)
        self._clips, self._started, self._empty_cluster = clips, [], empty_cluster
        self._encoder_setting = ['recipe.encoder = ""']  # loading the packaged one would add seconds to every run
        # CI is unset because some libraries behave better under it than they do for users.
        self.env = {key: value for key, value in os.environ.items() if not key.startswith(("INDEXER", "AIRFLOW", "CI"))}
        self.env |= {"INDEXER_HOME": str(self.home), "INDEXER_CONFIG": str(folder / "indexer.toml")}
        self.configure()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self._started:
            process.terminate()
            process.send_signal(signal.SIGCONT)
            process.communicate(timeout=90)
        self.cluster.stop()

    def configure(self, *lines):
        base = ['archive.roots = ["archive"]', "archive.settle_seconds = 0", "storage.min_free_gb = 0"]
        settings = {line.partition("=")[0].strip(): line for line in (*base, *self._encoder_setting, *lines)}
        (self.folder / "indexer.toml").write_text("\n".join(settings.values()))

    def use_packaged_encoder(self):
        """Leaves the encoder at its default from now on. It resets the other settings."""
        self._encoder_setting = []
        self.configure()

    def add(self, name, seed=0, seconds=3, recorded=None):
        path = self._clips(seed, seconds, self.archive / name)
        if recorded:
            os.utime(path, (datetime.fromisoformat(recorded).timestamp(),) * 2)
        return path

    def _prepare_for(self, arguments):
        """Copies an empty cluster if `index` would have to create one, which takes seconds."""
        needs_cluster = arguments[:1] == ("index",) and "INDEXER_DATABASE_URL" not in self.env
        if needs_cluster and self._empty_cluster and not self.cluster.folder.exists():
            subprocess.run(["cp", "--archive", self._empty_cluster, self.cluster.folder], check=True)

    def start(self, *arguments, **options):
        self._prepare_for(arguments)
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": self.env} | options
        self._started.append(subprocess.Popen([INDEXER, *map(str, arguments)], text=True, **options))
        return self._started[-1]

    def run(self, *arguments, fails=False, **options):
        self._prepare_for(arguments)
        command = [INDEXER, *map(str, arguments)]
        if can_fork(self.env) and not options:
            done = run_forked(command, self.env, timeout=600)
        else:
            done = subprocess.run(command, env=self.env, capture_output=True, text=True, timeout=600, **options)
        assert bool(done.returncode) == fails, done.stdout[-3000:] + done.stderr[-3000:]
        assert "Traceback" not in done.stderr or arguments[0] == "airflow", done.stderr
        return done

    def url(self, role="indexer", database="indexer"):
        return self.cluster.url.replace("indexer@/indexer", f"{role}@/{database}")

    def sql(self, query, *values, role="indexer", database="indexer"):
        with closing(psycopg2.connect(self.url(role, database))) as connection, connection.cursor() as cursor:
            connection.autocommit = True
            cursor.execute(query, values or None)
            return cursor.fetchall() if cursor.description else None

    def one(self, query, *values):
        return self.sql(query, *values)[0][0]

    def rows(self):
        """Everything that users see, by file name."""
        return {view: sorted((Path(path).name, *rest) for path, *rest in self.sql(sql)) for view, sql in ROWS.items()}

    def embeddings(self):
        """The live runs' embeddings of tracks and of scenes, by file name."""
        found = {}
        for table, key in (("track_embedding", "track_id"), ("scene_embedding", "start_ms")):
            sql = f"""SELECT path, {key}, frame_index, md5(vector) FROM store.{table}
                        JOIN store.video ON live_run_id = run_id JOIN archive.files USING (video_id)"""
            found[table] = sorted((Path(path).name, *rest) for path, *rest in self.sql(sql))
        return found

    def indexed(self):
        sql = "SELECT path FROM archive.files WHERE video_id IN (SELECT video_id FROM archive.frames)"
        return {Path(path).name for (path,) in self.sql(sql)}

    def problems(self):
        rows = self.sql("SELECT path, problem FROM archive.files WHERE problem IS NOT NULL")
        return {Path(path).name: problem for path, problem in rows}

    def has_half_a_run(self):
        try:
            return self.one("SELECT count(*) FROM store.run WHERE next_sample > 0 AND completed_at IS NULL")
        except psycopg2.Error:
            return False

    @contextmanager
    def paused_halfway(self, *arguments):
        """Starts a command and yields its process once it has stored a chunk. It stores the next after the block."""
        self._prepare_for(arguments)
        self.cluster.start()
        with closing(psycopg2.connect(self.url())) as connection:
            connection.autocommit = True
            connection.cursor().execute(PAUSE)
            process = self.start(*arguments)
            wait_for(self.has_half_a_run)
            yield process
