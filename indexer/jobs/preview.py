"""Works out the grouping that a discovery would give, and records nothing."""

import os

from sqlalchemy import Connection

from indexer.catalog import identity
from indexer.catalog.grouping import Grouping, group
from indexer.catalog.videos import Content, KnownFile, KnownVideo
from indexer.context import Context
from indexer.db import homes, remuxes
from indexer.db.catalog import Sighting
from indexer.jobs.remuxes import find_remuxes
from indexer.jobs.withholding import preview_holds
from indexer.pipeline.decoder import Decoder


def apply_sightings(videos: dict[Content, KnownVideo], sightings: list[tuple[Sighting, Content | None]]) -> None:
    """Does to the videos in memory what `catalog.record` does to the stored ones."""
    holders = {file.path: video for video in videos.values() for file in video.files}
    for (state, info, _, is_transient), content in sightings:
        path = os.fsdecode(state.path)
        file = KnownFile(path, state.size_bytes, state.mtime_ns, is_present=True, has_changed=True)
        holder = holders.get(path)
        if holder and (before := holder.file_at(path)):
            holder.files.remove(before)
            holder.is_withdrawn = not holder.files
            if is_transient:
                content = holder.content
            if content == holder.content:
                is_back_in_time = not before.is_present and holder.home is not None and holder.home.is_present
                file = file._replace(has_changed=before.has_changed or is_back_in_time)
        if content is None:
            continue
        if info and content not in videos:
            videos[content] = KnownVideo(content, None, 0, info.duration_ms, *info.date(state))
        videos[content].files = sorted([*videos[content].files, file])
        videos[content].is_withdrawn = False


def apply_gone(videos: dict[Content, KnownVideo], gone: list[bytes]) -> None:
    """Does to the videos in memory what `catalog.record_gone` does to the stored ones."""
    paths = {os.fsdecode(path) for path in gone}
    for video in videos.values():
        for file in video.present_files():
            if file.path in paths:
                video.note_gone(file)


def preview_grouping(
    context: Context,
    connection: Connection,
    decoder: Decoder,
    sightings: list[tuple[Sighting, Content | None]],
    gone: list[bytes],
) -> Grouping:
    """Returns the whole index's grouping after these changes. Each sighting comes with its content, if it has one."""
    with connection.begin():
        by_content = {video.content: video for video in homes.load_videos(connection)}
        annotated = remuxes.annotated(connection)
        digests = remuxes.digests(connection)
    apply_sightings(by_content, sightings)
    apply_gone(by_content, gone)
    videos = list(by_content.values())
    for lost, remux in find_remuxes(context, decoder, videos, annotated, digests):
        identity.replace_by_remux(lost, remux)
    identity.settle_homes(videos, context.is_unchanged)
    settings = context.settings
    operations, remarks = group(identity.recordings_of(videos), settings.operations, settings.archive.roots_in_index())
    return Grouping(operations, remarks + preview_holds(context, videos, operations))
