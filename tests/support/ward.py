"""An archive of tiny videos that is discovered in this process. Nothing is indexed, so no model is needed."""

import io
import os
import shutil
from collections import defaultdict
from itertools import count
from pathlib import Path

import av
import numpy as np

from indexer.context import Context, find_operation
from indexer.db import annotations, intervals
from indexer.db.connection import execute
from indexer.jobs import discovery, erasing
from indexer.jobs.estimate import Estimate, look_ahead
from indexer.jobs.remuxes import remember_operation
from indexer.jobs.surveying import survey
from indexer.settings import ArchiveSettings, OperationSettings, Settings

FIRST_TIME = 1_700_000_000


def tiny_video(seconds, seed, codec="libx264"):
    """Returns an MP4 of noise at five frames a second."""
    out, rng = io.BytesIO(), np.random.default_rng(seed)
    with av.open(out, "w", "mp4") as container:
        stream = container.add_stream(codec, 5, {"x265-params": "log-level=none"} if codec == "libx265" else {})
        stream.codec_context.width = stream.codec_context.height = 32
        picture = rng.integers(0, 256, (32, 32, 3), np.uint8)
        for number in range(5 * seconds):
            container.mux(stream.encode(av.VideoFrame.from_ndarray(np.roll(picture, number, 0), "rgb24")))
        container.mux(stream.encode(None))
    return out.getvalue()


def remux(source, target, container_format=None):
    """Copies the packets into another container. The target may be the source."""
    original = io.BytesIO(source.read_bytes())
    with av.open(original) as reader, av.open(str(target), "w", container_format) as writer:
        stream = writer.add_stream_from_template(reader.streams.video[0])
        for packet in reader.demux(video=0):
            if packet.size:
                packet.stream = stream
                writer.mux(packet)


class Ward:
    """Files are named by their paths below the archive. Each new one has a later time than the one before."""

    def __init__(self, folder, database, decoder):
        self.folder, self.archive = folder, folder / "archive"
        self.database, self.decoder = database, decoder
        self._numbers = count()
        shutil.rmtree(self.archive, ignore_errors=True)
        self.archive.mkdir()
        (self.archive / "notes.txt").touch()  # an empty archive would be taken for one that is not mounted
        tables = ("operation", "file", "erased", "annotation", "pending_rewrite")
        self.sql("; ".join(f"DELETE FROM store.{table}" for table in tables))
        self.configure(group_by="folder")

    def configure(self, **operations):
        settings = Settings(archive=ArchiveSettings(roots=[self.archive]), operations=OperationSettings(**operations))
        self.context = Context(settings, self.folder, self.database)

    def list_cases(self, text, **operations):
        (self.folder / "cases.csv").write_text(text)
        self.configure(case_list=self.folder / "cases.csv", **operations)

    def sql(self, query, **values):
        with self.database.transaction() as connection:
            result = execute(connection, query, **values)
            return [tuple(row) for row in result] if result.returns_rows else None

    def write(self, name, content):
        path = self.archive / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        os.utime(path, (FIRST_TIME + next(self._numbers),) * 2)

    def add(self, *names, seconds=2):
        for name in names:
            self.write(name, tiny_video(seconds, next(self._numbers), "mpeg4"))

    def copy(self, source, target, keep_time=False):
        self.write(target, (self.archive / source).read_bytes())
        if keep_time:
            shutil.copystat(self.archive / source, self.archive / target)

    def move(self, source, target):
        (self.archive / target).parent.mkdir(parents=True, exist_ok=True)
        (self.archive / source).replace(self.archive / target)

    def delete(self, *names):
        for name in names:
            (self.archive / name).unlink()

    def name_of(self, path):
        return str(Path(os.fsdecode(path)).relative_to(self.archive))

    def discover(self, folder=""):
        """Runs a discovery, and checks that a dry run has foretold its grouping."""
        roots, foretold = [self.archive / folder], Estimate()
        with self.database.connect() as connection:
            look_ahead(self.context, connection, self.decoder, survey(self.context, roots), foretold)
        found = discovery.discover(self.context, roots, self.decoder)
        sql = """SELECT array_agg(video_id ORDER BY part) FROM archive.videos
                  GROUP BY operation HAVING bool_or(video_id = ANY(:ids))"""
        stored = [ids for (ids,) in self.sql(sql, ids=list(found.survey.video_ids))]
        new_ids = {bytes(key): value for key, value in self.sql("SELECT fingerprint, video_id FROM store.video")}
        groups = [[new_ids.get(part.content, part.content) for part in op.parts] for op in foretold.grouping.operations]
        if not self.context.settings.operations.is_configured:  # the stored order stays, whatever the names are now
            stored, groups = map(sorted, stored), map(sorted, groups)
        assert sorted(groups) == sorted(stored)
        return found

    def operation(self, name):
        with self.database.transaction() as connection:
            return find_operation(self.context, connection, str(self.archive / name))

    def groups(self):
        """Returns each operation's parts by the paths of their homes, in order."""
        groups = defaultdict(list)
        sql = "SELECT operation, path FROM archive.videos JOIN store.home USING (video_id) ORDER BY part"
        for operation, path in self.sql(sql):
            groups[operation].append(self.name_of(bytes(path)))
        return sorted(" ".join(names) for names in groups.values())

    def recorded(self):
        return {self.name_of(bytes(path)) for (path,) in self.sql("SELECT path FROM store.file")}

    def plan(self, operation_or_name):
        is_pseudonym = operation_or_name.startswith("op-")
        typed = operation_or_name if is_pseudonym else str(self.archive / operation_or_name)
        return erasing.plan_erasure(self.context, self.decoder, typed)

    def erase(self, operation_or_name):
        """Erases, and returns the names of the files that were listed beforehand."""
        plan = self.plan(operation_or_name)
        assert erasing.erase(self.context, plan)
        return {self.name_of(path) for path in (*plan.holdings.paths, *plan.further_files)}

    def name_interval(self, name, interval, start_ms, end_ms):
        operation = self.operation(name)
        with self.database.transaction() as connection:
            intervals.set_interval(connection, intervals.stretch_of(connection, operation, start_ms, end_ms), interval)
        remember_operation(self.context, operation)

    def intervals(self, name):
        sql = """SELECT interval_name, start_ms, end_ms FROM archive.intervals
                  WHERE operation = :operation AND interval_name <> 'whole operation' ORDER BY 1, 2"""
        return self.sql(sql, operation=self.operation(name))

    def attention(self):
        with self.database.transaction() as connection:
            return [item.problem for item in annotations.needing_attention(connection)]
