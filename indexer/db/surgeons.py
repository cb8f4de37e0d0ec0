"""Surgeons: their pseudonyms, their names and their cases."""

import re
from collections import Counter
from collections.abc import Sequence

from sqlalchemy import Connection

from indexer.catalog.surgeons import is_part_of, surgeon_key
from indexer.db.connection import execute
from indexer.db.queries import Query
from indexer.errors import IndexerError

PSEUDONYM = re.compile("sg-[0-9a-f]{8}")
NO_SUCH_SURGEON = "There is no such surgeon. `indexer surgeons` lists them."


def ids_of(connection: Connection, names: Sequence[str]) -> dict[str, int]:
    """Returns the id for each name, and stores those who are new. A surgeon's commonest spelling is the one shown."""
    counts = Counter(names)
    spellings = {surgeon_key(name): name for name in sorted(counts, key=lambda name: (counts[name], name))}
    sql = """
        WITH listed AS (SELECT * FROM unnest(CAST(:keys AS text[]), CAST(:names AS text[])) n (key, name)),
        respelt AS (UPDATE store.surgeon s SET name = n.name FROM listed n WHERE name_key = key AND s.name <> n.name)
        INSERT INTO store.surgeon (name_key, name)
        SELECT * FROM listed WHERE key NOT IN (SELECT name_key FROM store.surgeon);
        SELECT name_key, surgeon_id FROM store.surgeon"""
    ids = dict(execute(connection, sql, keys=list(spellings), names=list(spellings.values())).all())
    return {name: ids[surgeon_key(name)] for name in counts}


def remove_unused(connection: Connection) -> None:
    sql = "DELETE FROM store.surgeon s WHERE NOT EXISTS (SELECT FROM store.operation WHERE surgeon_id = s.surgeon_id)"
    execute(connection, sql)


def may_see_names(connection: Connection) -> bool:
    return bool(execute(connection, "SELECT has_table_privilege('archive.surgeon_names', 'SELECT')").scalar())


def listing(*, with_names: bool) -> Query:
    """Selects a row for each surgeon. Without names they are ordered by pseudonym, so that the order tells nothing."""
    if with_names:
        return Query("""SELECT surgeon, name, operations FROM archive.surgeons
                          JOIN archive.surgeon_names USING (surgeon) ORDER BY name, surgeon""")
    return Query("SELECT surgeon, operations FROM archive.surgeons ORDER BY surgeon")


def find(connection: Connection, typed: str) -> str:
    """Returns the pseudonym that was typed. A role that may see names can also give a name, or enough of one."""
    pseudonym = typed.strip().lower()
    if PSEUDONYM.fullmatch(pseudonym):
        if not cases_of(connection, pseudonym):
            raise IndexerError(NO_SUCH_SURGEON)
        return pseudonym
    if not may_see_names(connection):
        raise IndexerError("Give the surgeon's pseudonym, such as sg-0123abcd. This role may not see surgeons' names.")
    keys = {row.surgeon: surgeon_key(row.name) for row in execute(connection, "TABLE archive.surgeon_names")}
    key = surgeon_key(typed)
    found = [surgeon for surgeon in keys if keys[surgeon] == key]
    found = found or [surgeon for surgeon in keys if is_part_of(key, keys[surgeon])]
    if len(found) > 1:
        raise IndexerError(f"That name fits {' and '.join(sorted(found))}. `indexer surgeons` lists them.")
    if not found:
        raise IndexerError(NO_SUCH_SURGEON)
    return str(found[0])


def cases_of(connection: Connection, surgeon: str) -> set[str]:
    """Returns the pseudonyms of a surgeon's operations."""
    sql = "SELECT operation FROM archive.surgeon_cases WHERE surgeon = :surgeon"
    return set(execute(connection, sql, surgeon=surgeon).scalars())
