"""`purge` empties a partition at once where it may, and otherwise deletes rows."""

from contextlib import closing

import psycopg2

from indexer.db import removal
from tests.support.drawn_rows import DrawnRows

NO_DELETES = """
    CREATE FUNCTION store.refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'a row was deleted'; END $$;
    CREATE TRIGGER refuse BEFORE DELETE ON store.instance_0 FOR EACH ROW EXECUTE FUNCTION store.refuse()"""


def test_only_a_partition_without_live_runs_and_without_readers_is_truncated(site):
    rows = DrawnRows(site)
    for first_run in (1, 250, 500):
        site.sql(f"ALTER TABLE store.run ALTER run_id RESTART {first_run}")
        for _ in range(2):
            rows.video([("Hook", dict.fromkeys(range(10), (500, 500)))], 10)
    site.sql("UPDATE store.video SET withdrawn = true, live_run_id = NULL WHERE live_run_id <> 251")
    site.sql(NO_DELETES)
    with rows.database.connect() as connection, closing(psycopg2.connect(site.url())) as reader:
        reader.cursor().execute("SELECT FROM store.instance_500")
        assert removal.delete_some_runs(connection, None, 500) == 2  # it does not wait for the reader
    assert site.one("SELECT pg_relation_size('store.instance_500')") > 0
    assert removal.purge(rows.database, None) == 3
    for table in ("instance", "mask", "track", "chunk"):
        assert site.sql(f"SELECT DISTINCT run_id FROM store.{table}") == [(251,)]
    assert site.one("SELECT pg_relation_size('store.instance_0') + pg_relation_size('store.instance_500')") == 0
