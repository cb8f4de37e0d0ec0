"""Stretches of an operation's time, and the names that people give them."""

import unicodedata
from typing import NamedTuple

from sqlalchemy import Connection

from indexer.db import annotations, queries
from indexer.db.annotations import Annotation
from indexer.db.connection import execute, take_turn
from indexer.errors import IndexerError
from indexer.structures.clock import clock
from indexer.structures.names import name_key

KIND = "interval"
WHOLE_OPERATION = "whole operation"
MAX_NAME_CHARACTERS = 80


class Stretch(NamedTuple):
    operation: str
    start_ms: int
    end_ms: int
    name: str | None  # None for a mere range of time, which other operations do not have


def stretch_of(
    connection: Connection,
    operation: str,
    start_ms: int | None = None,
    end_ms: int | None = None,
    name: str | None = None,
) -> Stretch:
    """Returns a range of the operation's time, a named interval, or else the whole operation."""
    sql = "SELECT duration_ms FROM archive.operations WHERE operation = :operation"
    length_ms = execute(connection, sql, operation=operation).scalar()
    if length_ms is None:
        raise IndexerError("There is no such operation.")
    if start_ms is None and end_ms is None:
        if not name or stored_form(name) == WHOLE_OPERATION:
            return Stretch(operation, 0, length_ms, WHOLE_OPERATION)
        return named_stretch(connection, operation, name)
    if name:
        raise IndexerError("Give either an interval's name or a range of time.")
    stretch = Stretch(operation, start_ms or 0, length_ms if end_ms is None else min(end_ms, length_ms), None)
    if not 0 <= stretch.start_ms < stretch.end_ms:
        raise IndexerError(
            f"That range is empty: it must end after it starts, within the operation's {clock(length_ms)}."
        )
    return stretch


def with_known_name(connection: Connection, stretch: Stretch) -> Stretch:
    """Returns the stretch with the name of an interval that has exactly its times, so that it can be compared."""
    sql = """SELECT min(interval_name) FROM archive.intervals
              WHERE (operation, start_ms, end_ms) = (:operation, :start_ms, :end_ms) AND problem IS NULL"""
    return stretch._replace(name=stretch.name or execute(connection, sql, **stretch._asdict()).scalar())


def named_stretch(connection: Connection, operation: str, name: str) -> Stretch:
    """Returns the interval of that name. Raises IndexerError unless exactly one has a place in the operation."""
    found = called(connection, operation, name)
    stretches = [
        Stretch(operation, interval.start_ms, interval.end_ms, interval.name)
        for interval in found
        if interval.start_ms is not None and interval.end_ms is not None
    ]
    if len(stretches) != 1:
        raise IndexerError(f"The interval {name!r} of {operation} needs attention: {found[-1].problem}.")
    return stretches[0]


def stored_form(name: str) -> str:
    """Returns the name in lower case with single spaces, so that operations compare however it was typed."""
    return unicodedata.normalize("NFC", " ".join(name.split()).casefold())


def checked_name(connection: Connection, name: str) -> str:
    """Returns the stored form of a new name, or raises IndexerError if a mark or an interval cannot have it."""
    name = stored_form(name)
    if any(unicodedata.category(character) == "Cs" for character in name):  # how Python keeps such bytes
        raise IndexerError("The name has bytes that are not UTF-8.")
    if not 0 < len(name) <= MAX_NAME_CHARACTERS or name == WHOLE_OPERATION:
        raise IndexerError(f"A name needs 1 to {MAX_NAME_CHARACTERS} characters, and cannot be {WHOLE_OPERATION!r}.")
    if not name_key(name) or any(unicodedata.category(character) == "Cc" for character in name):
        raise IndexerError("A name needs a letter or a digit, and cannot have control characters.")
    if name_key(name) in map(name_key, queries.instruments(connection)):
        raise IndexerError(f"{name!r} is an instrument's name, so it cannot name a mark or an interval.")
    return name


def called(connection: Connection, operation: str, name: str, annotation_id: int | None = None) -> list[Annotation]:
    """Returns the operation's intervals of that name, or only the one with that id. Raises IndexerError for none.

    An operation can have several of one name after a join.
    """
    intervals = annotations.of_kind(connection, KIND, operation)
    found = [interval for interval in intervals if stored_form(interval.name) == stored_form(name)]
    if not found:
        names = dict.fromkeys([WHOLE_OPERATION, *(interval.name for interval in intervals)])
        raise IndexerError(f"{operation} has no interval {name!r}. It has: {', '.join(names)}.")
    chosen = [interval for interval in found if annotation_id in (None, interval.annotation_id)]
    if not chosen:
        raise IndexerError(f"{operation} has no interval {name!r} with the id {annotation_id}.")
    return chosen


def only_one(connection: Connection, operation: str, name: str, annotation_id: int | None) -> Annotation:
    """Returns the one interval that a name and perhaps an id mean."""
    found = called(connection, operation, name, annotation_id)
    if len(found) > 1:
        ids = " and ".join(str(interval.annotation_id) for interval in found)
        raise IndexerError(f"{operation} has several intervals {name!r}, with the ids {ids}. Choose one with --id.")
    return found[0]


def has_name(connection: Connection, operation: str, name: str) -> bool:
    return any(stored_form(interval.name) == name for interval in annotations.of_kind(connection, KIND, operation))


def set_interval(
    connection: Connection, stretch: Stretch, name: str, annotation_id: int | None = None, author: str | None = None
) -> Annotation | None:
    """Names the stretch. It replaces the operation's interval of that name, or the one with that id among several.

    Returns the interval as it was before, if there was one. Its severity and comment are kept.
    """
    take_turn(connection, "catalog")
    name, operation = checked_name(connection, name), stretch.operation
    if annotation_id is None and not has_name(connection, operation, name):
        annotations.add(connection, KIND, name, operation, stretch.start_ms, stretch.end_ms, author)
        return None
    replaced = only_one(connection, operation, name, annotation_id)
    own_id = annotations.detach(connection, replaced.annotation_id, operation)
    annotations.move(connection, own_id, operation, stretch.start_ms, stretch.end_ms)
    sql = "UPDATE store.annotation SET author = :author, changed_at = now() WHERE annotation_id = :id"
    execute(connection, sql, id=own_id, author=author)
    return replaced


def remove_interval(connection: Connection, operation: str, name: str, annotation_id: int | None = None) -> None:
    """Removes an interval from the operation. A share that a split left in another operation stays."""
    interval = only_one(connection, operation, name, annotation_id)
    annotations.remove(connection, interval.annotation_id, operation)


def rename_interval(
    connection: Connection, operation: str, name: str, new_name: str, annotation_id: int | None = None
) -> None:
    take_turn(connection, "catalog")
    interval = only_one(connection, operation, name, annotation_id)
    new_name = checked_name(connection, new_name)
    if has_name(connection, operation, new_name):
        raise IndexerError(f"{operation} already has an interval {new_name!r}.")
    annotations.rename(connection, interval.annotation_id, new_name)
