"""The sentences that say what limits a search's answer. They keep three things apart.

Something was *not seen*, or the video was *not analysed*, or the model *cannot recognise* it.
"""

from typing import Any

from sqlalchemy import Connection, Row

from indexer.appearance.taught import are_too_few
from indexer.db import queries
from indexer.db.connection import execute
from indexer.db.queries import Query
from indexer.utils.wording import counted

MIN_CHECKED = 10  # examples or audited frames with it, before a recall says anything
MIN_RECALL = 0.8  # below this, an empty answer is weak evidence
NO_MARK = "No mark of that name fits. Only people make marks, so this does not tell whether it happened."
Taught = Row[*tuple[Any, ...]]  # of archive.taught_names


def caveats(connection: Connection, names: list[str], chosen: Query, *, is_empty: bool, is_narrowed: bool) -> list[str]:
    """Returns the sentences for a question with these names, of which the first is what it looks for.

    `chosen` selects the operations that it is about. `is_narrowed` tells whether it has any filter.
    """
    taught = queries.taught_names(connection) if names else {}
    known = queries.instruments(connection)
    names = names if any(known.values()) else []  # an empty index has no model yet
    known |= {name: row.recognisable for name, row in taught.items() if row.kind == "scene"}
    lines, unsearched = [], 0
    for name in names:
        if not known[name]:
            lines.append(cannot_recognise(name, taught.get(name)))
        elif count := count_not_searched(connection, chosen, name, taught.get(name)):
            unsearched = max(unsearched, count)
            operations = "1 operation was" if count == 1 else f"{count:,} operations were"
            lines.append(
                f"{operations} indexed with a model that cannot recognise {name}. "
                "This does not tell whether one was used there, until the videos are indexed again."
            )
    if not is_empty:
        return lines + [few_examples(row) for name in names if (row := taught.get(name)) and is_weakly_taught(row)]
    sql = f"""SELECT count(*), count(*) FILTER (WHERE indexed_parts = parts), count(*) FILTER (WHERE analysed_ms > 0),
                     coalesce(sum(duration_ms), 0) / 3.6e6, coalesce(sum(analysed_ms), 0) / 3.6e6
                FROM ({chosen.text}) chosen"""
    ((total, indexed, analysed, hours, analysed_hours),) = queries.read_only(connection, Query(sql, chosen.values))
    if not total and execute(connection, "SELECT 1 FROM archive.operations LIMIT 1").first():
        return [*lines, "No operation fits those filters, so nothing was searched."]
    if names and analysed > unsearched and all(known[name] for name in names):
        how = " like that" if is_narrowed else ""
        where = " in the other operations" if unsearched else ""
        lines.append(none_found(names[0], how + where, measured_recall(connection, names[0], taught.get(names[0]))))
    extent = f"{indexed:,} of {total:,} operations, and {analysed_hours:,.2f} of their {hours:,.2f} hours"
    return [*lines, f"Analysed: {extent}."]


def is_weakly_taught(taught: Taught) -> bool:
    return taught.recognisable and are_too_few(taught.examples, taught.operations)


def few_examples(taught: Taught) -> str:
    return (
        f"{taught.name} was taught with only {counted(taught.examples, 'example')} from "
        f"{counted(taught.operations, 'operation')}, so some hits may be wrong and others missing."
    )


def cannot_recognise(name: str, taught: Taught | None) -> str:
    line = f"The live model cannot recognise {name}, so this does not tell whether one was used."
    if taught is None:
        return f"{line} `indexer teach` can teach it."
    return (
        f"{line} It has {counted(taught.examples, 'example')}: too few to find more, or in videos without embeddings."
    )


def none_found(name: str, circumstances: str, recall: float | None) -> str:
    """Returns what an empty answer means, given the share of its uses that the index is known to find."""
    if recall is not None and recall >= MIN_RECALL:
        return (
            f"The live model knows {name}, and it was not seen{circumstances}. "
            f"On this archive, the model finds it about {recall:.0%} of the time."
        )
    evidence = (
        "Nobody has checked how well it does on this archive, or not on enough frames"
        if recall is None
        else f"On this archive, it finds it only about {recall:.0%} of the time"
    )
    return (
        f"The live model knows {name}, and found none{circumstances}. {evidence}, so it may have missed some. "
        "An audit or `indexer teach` checks it."
    )


def measured_recall(connection: Connection, name: str, taught: Taught | None) -> float | None:
    """Returns the name's recall on this archive, from the audit or else from its examples. None if it is unchecked."""
    # The audit seeks out frames in which a rare instrument was found, so a high recall says little without its limit.
    sql = """SELECT recall FROM archive.accuracy
              WHERE instrument = :name AND visible >= :minimum AND (recall < :high OR recall_low >= :high)"""
    recall = execute(connection, sql, name=name, minimum=MIN_CHECKED, high=MIN_RECALL).scalar()
    if recall is None and taught is not None and taught.examples >= MIN_CHECKED:
        return taught.recall
    return recall


def count_not_searched(connection: Connection, chosen: Query, name: str, taught: Taught | None) -> int:
    """Counts the chosen operations that have a part in which the instrument or scene could not be looked for."""
    is_scene = taught is not None and taught.kind == "scene"
    view, column = ("scenes_not_searched", "scene") if is_scene else ("not_searched", "instrument")
    sql = f"""SELECT count(DISTINCT operation) FROM archive.{view}
               WHERE {column} = %(name)s AND operation IN (SELECT operation FROM ({chosen.text}) chosen)"""
    ((count,),) = queries.read_only(connection, Query(sql, {**(chosen.values or {}), "name": name}))
    return int(count)
