"""Recognises a video that was remuxed, so that what people have entered about it follows it to the new file.

Only videos that people have annotated or audited get a digest, because that costs one reading of the file. The others
are recognised by their name and their length.
"""

import logging
import os
from collections.abc import Collection

from sqlalchemy import Connection

from indexer.catalog import identity
from indexer.catalog.originals import Folders
from indexer.catalog.videos import Content, KnownVideo
from indexer.context import Context
from indexer.db import homes, operations, remuxes
from indexer.db.connection import take_turn
from indexer.errors import DecoderLostError, TransientError, UnreadableVideoError
from indexer.pipeline.decoder import Decoder
from indexer.structures.files import FileState, FootageDigest, first_current

log = logging.getLogger(__name__)


def read_digest(decoder: Decoder, copies: list[FileState]) -> FootageDigest | None:
    """Returns the digest of a video from one of its files, or None if none of them can be read just now."""
    try:
        file = first_current(copies)
        if file is None:
            return None
        digest = decoder.digest(file.path)
        return digest if file.is_current() else None
    except UnreadableVideoError:
        return FootageDigest(b"", 0)
    except (TransientError, DecoderLostError):
        return None


def remember_footage(context: Context, connection: Connection, decoder: Decoder, among: Collection[int]) -> None:
    """Stores the digests that the annotated ones among these videos still lack. It must happen before a remux."""
    with connection.begin():
        lacking = remuxes.annotated(connection).difference(remuxes.digests(connection)).intersection(among)
    for video_id in sorted(lacking):
        with connection.begin():
            copies = context.files_of(connection, video_id)
        if digest := read_digest(decoder, copies):
            with connection.begin():
                remuxes.store_digest(connection, video_id, digest)


def remember_operation(context: Context, pseudonym: str) -> None:
    """Stores the digests for an operation that was just annotated, and so does not wait for the next discovery."""
    with context.database.connect() as connection, Decoder(context.settings.runtime.stall_seconds) as decoder:
        with connection.begin():
            video_ids = operations.video_ids(connection, pseudonym)
        remember_footage(context, connection, decoder, video_ids)


def find_remuxes(
    context: Context,
    decoder: Decoder,
    videos: list[KnownVideo],
    annotated: Collection[Content],
    digests: dict[Content, FootageDigest],
) -> list[tuple[KnownVideo, KnownVideo]]:
    """Returns each video that has no file left, with its remux. It adds the digests that it reads."""
    folders = Folders(videos)
    here = context.settings.archive.here
    digested = [video for video in videos if video.content in digests]
    found = []
    for lost in digested:
        if lost.content not in annotated or lost.present_files():
            continue
        wanted = digests[lost.content]
        for video in identity.possible_remuxes(lost, folders):
            if video.content not in digests:
                files = video.present_files()
                copies = [FileState(here(os.fsencode(file.path)), file.size_bytes, file.mtime_ns) for file in files]
                if digest := read_digest(decoder, copies):
                    digests[video.content] = digest
            if video.content in digests and wanted.matches(digests[video.content]):
                found.append((lost, video))
                break
    for lost in videos:
        if lost.content in annotated or lost.is_withdrawn or lost.present_files():
            continue
        if converted := identity.converted_file(lost, folders, context.settings.operations):
            found.append((lost, converted))
    return found


def follow_remuxes(context: Context, connection: Connection, decoder: Decoder) -> None:
    """Replaces each remuxed video, and moves what people have entered. It holds no lock while it reads files."""
    with connection.begin():
        if not remuxes.is_any_lost(connection):
            return
        videos = homes.load_videos(connection)
        annotated = remuxes.annotated(connection)
        digests = remuxes.digests(connection)
    stored = set(digests)
    found = find_remuxes(context, decoder, videos, annotated, digests)
    with connection.begin():
        take_turn(connection, "catalog")
        for video_id in digests.keys() - stored:
            assert isinstance(video_id, int)
            remuxes.store_digest(connection, video_id, digests[video_id])
        for lost, remux in found:
            log.info("Video %s is video %s in another container.", remux.content, lost.content)
            remuxes.replace(connection, lost, remux)
