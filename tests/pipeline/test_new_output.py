"""A new output needs a stage and a table, and no other change."""

import sys
from types import SimpleNamespace
from typing import NamedTuple

import pytest

from indexer.cli.indexing import index_paths
from indexer.context import Context, open_database
from indexer.db import removal
from indexer.pipeline.stage import BaseStage
from indexer.pipeline.stages import ANALYSIS_STAGES
from indexer.settings import Settings
from indexer.structures.chunks import Table

MIGRATION = """CREATE TABLE store.brightness (
                   run_id int NOT NULL, frame_index int NOT NULL, level real NOT NULL, note text,
                   PRIMARY KEY (run_id, frame_index)
               ) PARTITION BY RANGE (run_id)"""
NOTE = "a tab\t, a \\ and\na new line"


class BrightnessRow(NamedTuple):
    frame_index: int
    level: float
    note: str | None


class Stage(BaseStage):
    def __init__(self, recipe, models):
        super().__init__(recipe, models)
        self._rows = []

    def process(self, frames):
        for frame in frames:
            note = NOTE if frame.number else None
            self._rows.append(BrightnessRow(frame.sample.frame_index, float(frame.picture.mean()), note))

    def take_rows(self):
        rows, self._rows = self._rows, []
        return {Table("brightness"): rows}


def test_a_new_table_is_partitioned_filled_deleted_and_vacuumed(site, decoder, monkeypatch):
    monkeypatch.setitem(ANALYSIS_STAGES, "brightness", 1)
    monkeypatch.setitem(sys.modules, "indexer.pipeline.stages.brightness", SimpleNamespace(Stage=Stage))
    context = Context(Settings(), site.home, open_database(site.home, None))
    site.sql(MIGRATION)
    assert index_paths(context, [site.add("a.mp4")], [decoder]) == 0
    rows = site.sql(
        "SELECT level, note FROM store.brightness JOIN archive.frames USING (frame_index) ORDER BY frame_index"
    )
    assert [note for _, note in rows] == [None] + [NOTE] * 14 and rows[0][0] == pytest.approx(70, abs=30)

    site.sql("DELETE FROM store.operation")
    removal.purge(context.database, None)
    assert site.one("SELECT pg_relation_size('store.brightness_0')") == 0
