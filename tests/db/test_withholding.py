"""Views and functions leave withheld operations out, also those that are added later."""

import re

import pytest

from indexer.context import open_database
from indexer.db import definitions, schema
from indexer.db.connection import execute

# The tables that each view in `archive` reads, other than through a view that leaves withheld operations out.
UNGUARDED_TABLES = """
    WITH RECURSIVE reads AS (
        SELECT DISTINCT ev_class AS reader, refobjid AS source FROM pg_rewrite r JOIN pg_depend ON objid = r.oid
         WHERE refclassid = 'pg_class'::regclass AND refobjid <> ev_class),
    guarded AS (
        SELECT reader FROM reads
         WHERE source = ANY('{store.hidden_operation, store.hidden_video, store.withheld_video}'::regclass[])),
    reached AS (
        SELECT oid AS view, oid AS source FROM pg_class WHERE relkind = 'v' AND relnamespace = 'archive'::regnamespace
         UNION
        SELECT view, reads.source FROM reached JOIN reads ON reader = reached.source
         WHERE reader NOT IN (TABLE guarded))
    SELECT DISTINCT view::regclass::text FROM reached
      JOIN pg_class c ON c.oid = source AND relkind IN ('r', 'p') JOIN pg_attribute ON attrelid = source
     WHERE attname IN ('operation_id', 'video_id', 'run_id', 'annotation_id')"""


@pytest.fixture(scope="module")
def site(new_site):
    with new_site() as opened:
        open_database(opened.home, None)
        yield opened


def test_no_view_reads_footage_without_leaving_withheld_operations_out(site):
    checked_by_hand = {
        "archive.mark_names",  # it joins its tables to archive.videos
    }
    assert {view for (view,) in site.sql(UNGUARDED_TABLES)} == checked_by_hand


def test_no_function_for_readers_finds_its_operation_in_the_table(site):
    sql = "SELECT proname, pg_get_functiondef(oid) FROM pg_proc WHERE pronamespace = 'archive'::regnamespace"
    functions = dict(site.sql(sql))
    assert "measures_between" in functions
    assert [name for name, text in functions.items() if re.search(r"(FROM|JOIN)\s+store\.operation\b", text)] == []


def test_a_new_view_is_guarded_and_only_a_role_that_sees_paths_can_lift_that(site, tmp_path, monkeypatch):
    (added := tmp_path / "99_added.sql").write_text(
        "CREATE OR REPLACE VIEW archive.added AS SELECT video_id, '5%' AS share FROM store.video;"
    )
    files = [*definitions.sql_files(), added]
    monkeypatch.setattr(definitions, "sql_files", lambda: files)
    database = open_database(site.home, None)
    schema.ensure_current(database)
    sql = """INSERT INTO store.operation SELECT FROM generate_series(1, 2);
             INSERT INTO store.video (fingerprint, operation_id, own_date, date_source, duration_ms)
             VALUES ('a', 1, now(), '', 9), ('b', 1, now(), '', 9), ('c', 2, now(), '', 9);
             INSERT INTO store.hold VALUES (1, 'listed')"""
    with database.transaction() as connection:
        execute(connection, sql)

    def seen(role, setting):
        sql = f"SET indexer.show_withheld = '{setting}'; SELECT video_id FROM archive.added ORDER BY 1"
        return [video_id for (video_id,) in site.sql(sql, role=role)]

    assert seen("archive_reader", "on") == seen("archive_paths", "") == seen("indexer", "") == [3]
    assert seen("archive_paths", "on") == [1, 2, 3]
