"""Brings the withheld videos into line with the case list, at each discovery."""

import os

from sqlalchemy import Connection

from indexer.catalog import holds, identity
from indexer.catalog.grouping import Operation
from indexer.catalog.holds import LASTING, Answers, Reason
from indexer.catalog.videos import Content, KnownVideo
from indexer.context import Context
from indexer.db import withholding
from indexer.utils.wording import counted


def read_answers(context: Context, videos: list[KnownVideo]) -> Answers:
    """Returns what the case list says about withholding these videos. Raises IndexerError if it cannot be read."""
    files = [(recording.path, recording.content) for recording in identity.recordings_of(videos)]
    return holds.read_answers(context.settings.operations, files, context.settings.archive.roots_in_index())


def preview_holds(context: Context, videos: list[KnownVideo], operations: list[Operation]) -> list[str]:
    """Returns remarks on what the case list withholds among these operations, and stores nothing."""
    if not context.settings.operations.withhold_column:
        return []
    answers = read_answers(context, videos)
    named = answers.yes | answers.maybe
    count = sum(any(part.content in named for part in operation.parts) for operation in operations)
    return [*answers.remarks, f"The case list withholds {counted(count, 'operation')}."]


def stored_holds(connection: Connection, videos: list[KnownVideo]) -> dict[Content, Reason]:
    """Returns the holds. A new video that has the path of a withheld one, apart from the ending, inherits its hold.

    It may be the same recording, continued or converted, and its row may be gone.
    """

    def stems(video: KnownVideo) -> set[str]:
        return {os.path.splitext(file.path)[0] for file in (*video.files, video.home) if file}

    reasons = withholding.holds(connection)
    held = {stem for video in videos if reasons.get(video.content) in LASTING for stem in stems(video)}
    new = [video for video in videos if reasons.get(video.content) == Reason.UNCHECKED]
    return reasons | {video.content: Reason.INHERITED for video in new if stems(video) & held}


def add_holds(connection: Connection, answers: Answers, videos: list[KnownVideo]) -> list[str]:
    """Withholds what a faulty list could still tell, and releases nothing. Returns remarks."""
    reasons = holds.with_additions(stored_holds(connection, videos), answers)
    withholding.store_holds(connection, reasons)
    if waiting := sum(reason == Reason.UNCHECKED for reason in reasons.values()):
        return [*answers.remarks, f"Withheld until the case list is mended: {counted(waiting, 'new video')}."]
    return answers.remarks


def settle_holds(context: Context, connection: Connection, answers: Answers, videos: list[KnownVideo]) -> list[str]:
    """Withholds and releases videos, after they have been grouped. Returns remarks."""
    settings, before = context.settings.operations, stored_holds(connection, videos)
    if not (settings.case_list and settings.withhold_column):
        return [f"Still withheld, though no withhold_column is set: {counted(len(before), 'video')}."] if before else []
    operations = withholding.videos_by_operation(connection)
    listable = {recording.content for recording in identity.recordings_of(videos)}
    reasons = holds.settle(before, answers, operations, listable)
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
