"""The .sql files are the whole truth about the views, functions and triggers."""

import pytest

from indexer.context import open_database
from indexer.db import definitions, schema
from indexer.db.connection import execute

OURS = "IN ('store'::regnamespace, 'archive'::regnamespace)"
DEFINED = f"""
    SELECT 'VIEW ' || oid::regclass, pg_get_viewdef(oid) || coalesce(obj_description(oid, 'pg_class'), '')
      FROM pg_class WHERE relkind = 'v' AND relnamespace {OURS}
     UNION ALL
    SELECT 'FUNCTION ' || oid::regprocedure, pg_get_functiondef(oid) FROM pg_proc WHERE pronamespace {OURS}
     UNION ALL
    SELECT 'TRIGGER ' || tgname || ' ON ' || tgrelid::regclass, pg_get_triggerdef(oid)
      FROM pg_trigger WHERE NOT tgisinternal"""


@pytest.fixture
def database(site):
    return open_database(site.home, None)


def test_the_replayed_migrations_define_exactly_what_the_files_define(database):
    with database.transaction() as connection:
        migrated = dict(execute(connection, DEFINED).all())
        for name in migrated:
            execute(connection, "DROP {} IF EXISTS {} CASCADE".format(*name.split(" ", 1)))
        assert execute(connection, DEFINED).all() == []
        definitions.apply(connection)
        assert dict(execute(connection, DEFINED).all()) == migrated


def test_an_edited_file_reaches_an_existing_database_and_its_readers(site, database, tmp_path, monkeypatch):
    (added := tmp_path / "99_added.sql").write_text("CREATE OR REPLACE VIEW archive.added AS SELECT 7 AS samples;")
    files = [*definitions.sql_files(), added]
    monkeypatch.setattr(definitions, "sql_files", lambda: files)
    schema.ensure_current(database)
    assert site.sql("TABLE archive.added", role="archive_reader") == [(7,)]
