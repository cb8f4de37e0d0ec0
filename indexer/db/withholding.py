"""Leaves withheld operations out of every view in `archive`, and stores which videos are withheld.

No view has to remember this. After the .sql files are applied, each view that names an operation or a video is
wrapped in a condition. See also sql/14_withholding.sql.
"""

from collections.abc import Iterable, Mapping

from sqlalchemy import Connection

from indexer.catalog.holds import Reason
from indexer.catalog.videos import Content
from indexer.db.connection import execute

ALIAS = "unless_withheld"
# PostgreSQL hashes such a list once, and the plan of the view itself stays as it is. A null passes.
CONDITIONS = {
    "operation": "(operation IN (SELECT pseudonym FROM store.hidden_operation)) IS NOT TRUE",
    "video_id": "(video_id IN (SELECT video_id FROM store.hidden_video)) IS NOT TRUE",
}
VIEWS = """
    SELECT CAST(CAST(c.oid AS regclass) AS text), pg_get_viewdef(c.oid),
           ARRAY(SELECT CAST(attname AS text) FROM pg_attribute WHERE attrelid = c.oid)
      FROM pg_class c WHERE relkind = 'v' AND relnamespace = CAST('archive' AS regnamespace)"""


def guard_views(connection: Connection) -> None:
    """Redefines each view that has a column `operation` or `video_id`, so that it has no row of a hidden one."""
    for view, definition, columns in execute(connection, VIEWS).all():
        condition = next((CONDITIONS[column] for column in CONDITIONS if column in columns), None)
        if condition and ALIAS not in definition:
            rows = f"SELECT * FROM ({definition.rstrip().removesuffix(';')}) {ALIAS} WHERE {condition}"
            connection.exec_driver_sql(
                f"CREATE OR REPLACE VIEW {view} AS {rows}", execution_options={"no_parameters": True}
            )


def among(connection: Connection, operations: Iterable[str]) -> set[str]:
    """Returns those of the operations that are withheld, so that they can be marked for someone who is shown them."""
    sql = "SELECT pseudonym FROM store.withheld_operation WHERE pseudonym = ANY(:operations)"
    return set(execute(connection, sql, operations=list(operations)).scalars())


def hold_if_new(connection: Connection, video_id: int) -> None:
    """Withholds a video that has just been found, until the case list has been read for it."""
    sql = """INSERT INTO store.hold SELECT :video, :reason
              WHERE NOT EXISTS (SELECT FROM store.home WHERE video_id = :video) ON CONFLICT DO NOTHING"""
    execute(connection, sql, video=video_id, reason=Reason.UNCHECKED.value)


def holds(connection: Connection) -> dict[Content, Reason]:
    return {video_id: Reason(reason) for video_id, reason in execute(connection, "TABLE store.hold")}


def videos_by_operation(connection: Connection) -> list[list[int]]:
    return list(execute(connection, "SELECT array_agg(video_id) FROM store.video GROUP BY operation_id").scalars())


def store_holds(connection: Connection, reasons: Mapping[Content, Reason]) -> None:
    """Replaces all holds. The caller must have the catalogue's turn."""
    sql = """DELETE FROM store.hold;
             INSERT INTO store.hold SELECT * FROM unnest(CAST(:videos AS int[]), CAST(:reasons AS text[]))"""
    execute(connection, sql, videos=list(reasons), reasons=[reason.value for reason in reasons.values()])
