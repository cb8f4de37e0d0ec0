import os
import subprocess
from urllib.parse import quote

import pytest

from indexer.context import open_database
from indexer.db.connection import Database
from indexer.errors import IndexerError
from indexer.services.backup import back_up, restore
from indexer.services.postgres_tools import folder_with
from tests.support.drawn_rows import DrawnRows, resting

OBJECTS = "SELECT oid FROM pg_class WHERE relnamespace::regnamespace::text IN ('store', 'archive') ORDER BY 1"


@pytest.fixture(scope="module")
def source(new_site):
    with new_site() as site:
        rows = DrawnRows(site)
        rows.video([("Hook", resting(range(2000)))], 2000, procedure="\\.\nCOPY é FROM stdin;")
        site.database, site.dump = rows.database, site.folder / "index.dump"
        back_up(site.database, site.dump)
        yield site


@pytest.fixture
def empty(source):
    """Returns a new, migrated database on the same server."""
    for statement in ("DROP DATABASE IF EXISTS empty", "CREATE DATABASE empty OWNER indexer"):
        source.sql(statement, role="postgres")
    return open_database(source.home, source.url(database="empty"))


def assert_restored(source):
    for view in ("operations", "masks", "usage"):
        restored = source.sql(f"TABLE archive.{view}", role="archive_reader", database="empty")
        assert restored and restored == source.sql(f"TABLE archive.{view}")


def test_a_backup_takes_a_url_with_spaces_and_quotes_in_its_options(source, empty, tmp_path):
    options = {"options": "-c work_mem=8MB -c search_path=a,b", "application_name": "it's a=b & c\\", "password": "a b"}
    url = source.url() + "".join(f"&{key}={quote(value)}" for key, value in options.items())
    back_up(Database(url), tmp_path / "a.dump")
    restore(empty, tmp_path / "a.dump")
    assert_restored(source)


def test_a_pg_restore_that_is_newer_than_the_server_works(source, empty, tmp_path, monkeypatch):
    """The real program is wrapped, so that it writes a setting that the server does not know, as newer ones do."""
    (tmp_path / "pg_restore").write_text(
        '#!/bin/sh\n[ "$1" = --version ] && echo "pg_restore (PostgreSQL) 99.0" && exit\n'
        f'touch "$0.ran"; echo "SET future_timeout = 0;"; exec {folder_with("pg_restore")}/pg_restore "$@"'
    )
    (tmp_path / "pg_restore").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    restore(empty, source.dump)
    assert (tmp_path / "pg_restore.ran").exists()
    assert_restored(source)


def test_a_restore_that_fails_leaves_the_database_as_it_was(source, empty, tmp_path):
    whole = source.dump.read_bytes()
    (tmp_path / "text").write_text("not a backup")
    (tmp_path / "cut").write_bytes(whole[:-3000])
    dump = [folder_with("pg_dump") / "pg_dump", "-Fc", "-f", tmp_path / "foreign", source.url("postgres", "postgres")]
    subprocess.run(dump, check=True)
    version = source.one("TABLE archive.schema_version")
    source.sql("UPDATE archive.schema_version SET version_num = '9999'")
    back_up(source.database, tmp_path / "newer")
    source.sql("UPDATE archive.schema_version SET version_num = %s", version)

    before = source.sql(OBJECTS, database="empty")
    causes = {"text": "Cannot read", "cut": "Cannot read", "foreign": "not a backup of an index", "newer": "newer than"}
    for name, cause in causes.items():
        with pytest.raises(IndexerError, match=cause):
            restore(empty, tmp_path / name)
        assert source.sql(OBJECTS, database="empty") == before
