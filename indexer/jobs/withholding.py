"""Brings the withheld videos into line with the case list, at each discovery."""

from sqlalchemy import Connection

from indexer.catalog import holds, identity
from indexer.catalog.holds import Answers, Reason
from indexer.catalog.videos import KnownVideo
from indexer.context import Context
from indexer.db import withholding
from indexer.utils.wording import counted


def read_answers(context: Context, videos: list[KnownVideo]) -> Answers:
    """Returns what the case list says about withholding these videos. Raises IndexerError if it cannot be read."""
    recordings = identity.recordings_of(videos)
    files = [(recording.path, recording.content) for recording in recordings if isinstance(recording.content, int)]
    return holds.read_answers(context.settings.operations, files, context.settings.archive.roots_in_index())


def add_holds(connection: Connection, answers: Answers) -> list[str]:
    """Withholds what a faulty list could still tell, and releases nothing. Returns remarks."""
    reasons = holds.with_additions(withholding.holds(connection), answers)
    withholding.store_holds(connection, reasons)
    if waiting := sum(reason == Reason.UNCHECKED for reason in reasons.values()):
        return [*answers.remarks, f"Withheld until the case list is mended: {counted(waiting, 'new video')}."]
    return answers.remarks


def settle_holds(context: Context, connection: Connection, answers: Answers, videos: list[KnownVideo]) -> list[str]:
    """Withholds and releases videos, after they have been grouped. Returns remarks."""
    settings, before = context.settings.operations, withholding.holds(connection)
    if not (settings.case_list and settings.withhold_column):
        return [f"Still withheld, though no withhold_column is set: {counted(len(before), 'video')}."] if before else []
    operations = withholding.videos_by_operation(connection)
    listable = {recording.content for recording in identity.recordings_of(videos)}
    reasons = holds.settle(before, answers, operations, listable)
    if reasons != before:
        withholding.store_holds(connection, reasons)
    named = answers.yes | answers.maybe
    kept = [ids for ids in operations if reasons.keys() & set(ids) and named.isdisjoint(ids) and listable & set(ids)]
    if not kept:
        return answers.remarks
    return [
        *answers.remarks,
        f"Still withheld, though the case list no longer says so: {counted(len(kept), 'operation')}. "
        f"The first has video {min(kept[0])}. Only a row that says no in {settings.withhold_column} releases one.",
    ]
