"""After an upgrade, finds the videos whose rows a decoding fix would change, and puts them into the backlog."""

import logging
from collections.abc import Iterable
from contextlib import suppress

from sqlalchemy import Connection

from indexer.context import Context
from indexer.db import decoding_checks
from indexer.errors import TransientError, UnreadableVideoError
from indexer.pipeline.decoder import Decoder
from indexer.pipeline.stages import STAGE_VERSIONS
from indexer.structures.files import first_current

VERSION = STAGE_VERSIONS["decode"]

log = logging.getLogger(__name__)


def check_videos(context: Context, connection: Connection, decoder: Decoder, video_ids: Iterable[int]) -> None:
    """Checks each video once. One whose file cannot be reached now is checked by a later run."""
    with connection.begin():
        waiting = decoding_checks.unchecked(connection, video_ids, VERSION)
    if not waiting:
        return
    log.info("Checking %d videos that an earlier release has read. This happens once.", len(waiting))
    affected = 0
    for video_id in waiting:
        with suppress(TransientError):
            affected += check_video(context, connection, decoder, video_id)
    if affected:
        log.info("A decoding fix affects %d of them. They are indexed again, and keep their rows until then.", affected)


def check_video(context: Context, connection: Connection, decoder: Decoder, video_id: int) -> bool:
    """Returns whether the video has joined the backlog."""
    with connection.begin():
        files = context.files_of(connection, video_id)
        facts = decoding_checks.indexed_facts(connection, video_id)
    if not (file := first_current(files)):
        return False
    info, reason = None, None
    with suppress(UnreadableVideoError):  # indexing it again could only fail, so it keeps the rows that it has
        info, reason = decoder.check(file.path, facts) if facts else (decoder.probe(file.path), None)
    with connection.begin():
        decoding_checks.record_check(connection, video_id, VERSION, info, reason)
    return reason is not None
