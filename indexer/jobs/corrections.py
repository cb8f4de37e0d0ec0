"""Lets a person correct which stretches of an operation are inside the body."""

from sqlalchemy import Connection

from indexer.db import annotations, corrections, runs
from indexer.db.states import settle_states
from indexer.errors import IndexerError


def add_correction(connection: Connection, operation: str, side: str, start_ms: int, end_ms: int) -> int:
    """Stores a correction and applies it to the rows. Returns its number."""
    annotation_id = annotations.add(connection, corrections.KIND, side, operation, start_ms, end_ms)
    settle_states(connection, corrections.operation_id_of(connection, operation))
    return annotation_id


def remove_correction(connection: Connection, operation: str, annotation_id: int) -> None:
    """Leaves the stretch to the learned test again."""
    own = {item.annotation_id for item in annotations.of_kind(connection, corrections.KIND, operation)}
    if annotation_id not in own:
        raise IndexerError(f"{operation} has no correction {annotation_id}.")
    # The rows no longer tell what the stretch was taken for before the correction.
    runs.mark_outdated(connection, corrections.videos_of(connection, annotation_id), "a correction was removed")
    annotations.remove(connection, annotation_id, operation)
    settle_states(connection, corrections.operation_id_of(connection, operation))
