"""The page's still pictures: thumbnails, close-ups and the audit's frames."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from fastapi import APIRouter, Response

from indexer.context import Context
from indexer.db import footage, measures, queries
from indexer.playback.close_ups import close_up
from indexer.playback.drawing import jpeg
from indexer.playback.shots import Playback, findings_between, shot_at
from indexer.structures.geometry import Pixels
from indexer.web.parameters import Milliseconds, OptionalNumber, PathId, Pseudonym, Site
from indexer.web.permissions import WATCH
from indexer.web.player import PLAYER_HEIGHT

THUMBNAIL_HEIGHT = 270
THUMBNAIL_SEARCH_MS = 3000
MAX_STRETCHES = 5  # in which a thumbnail is looked for
router = APIRouter(dependencies=WATCH)
# Small pictures give way to the player. Only a little, or indexing on the same machine would starve them.
# On Linux, niceness is a thread's own, and FFmpeg's threads inherit it.
NICENESS = 3
thumbnailers = ThreadPoolExecutor(len(os.sched_getaffinity(0)), initializer=os.nice, initargs=(NICENESS,))


async def small_picture(make: Callable[[], Pixels | None]) -> Response:
    """Returns the picture that a thumbnailer makes, or an empty response if there is none that may be shown."""

    def respond() -> Response:
        pixels = make()
        return Response(status_code=204) if pixels is None else Response(jpeg(pixels), media_type="image/jpeg")

    return await asyncio.wrap_future(thumbnailers.submit(respond))


def analysed_middles(context: Context, operation: str, start_ms: int, end_ms: int) -> list[int]:
    """Returns the middles of the longest stretches of that range that were analysed."""
    with context.database.transaction() as connection:
        gaps = list(queries.read_only(connection, measures.not_analysed(operation)))
    edges = [start_ms, *(min(max(edge, start_ms), end_ms) for gap in gaps for edge in gap), end_ms]
    stretches = sorted(zip(edges[::2], edges[1::2], strict=True), key=lambda span: span[0] - span[1])
    return [(start + end) // 2 for start, end in stretches[:MAX_STRETCHES] if start < end]


def best_thumbnail(context: Context, operation: str, start_ms: int, end_ms: int, name: str | None) -> Pixels | None:
    """Returns a sample that shows much of the instrument: an early one for a hit, or else one from the middle."""
    playback = Playback(context, operation, trust_samples=True)
    middles = analysed_middles(context, operation, start_ms, end_ms)
    for from_ms in [start_ms, *middles] if name else middles:
        until_ms = min(end_ms, from_ms + THUMBNAIL_SEARCH_MS)
        choices = [
            (sum(item.area for item in found.outlines if name in (None, item.instrument)), found.sample.time_ms, part)
            for part, *span in footage.parts_between(playback.visibility.parts, from_ms, until_ms)
            for found in findings_between(context, part, *span)
            if found.sample.state == "surgery"
        ]
        for _, time_ms, part in sorted(choices, reverse=True):
            if playback.visibility.hides(part, time_ms):
                continue
            shot = next(playback.shots_of_part(part, time_ms), None)
            if shot and shot.can_be_shown:
                return shot.pixels(THUMBNAIL_HEIGHT, masks=True)
    return None


@router.get("/operations/{operation}/thumbnail")
async def thumbnail(
    context: Site, operation: Pseudonym, start_ms: Milliseconds, end_ms: Milliseconds, instrument: str | None = None
) -> Response:
    return await small_picture(lambda: best_thumbnail(context, operation, start_ms, end_ms, instrument))


@router.get("/videos/{video_id}/frames/{frame_index}/close-up")
async def tile(context: Site, video_id: PathId, frame_index: PathId, track_id: OptionalNumber = None) -> Response:
    """Sends the close-up of one track, or else the whole scene in a small size."""

    def make() -> Pixels | None:
        shot = shot_at(context, video_id, frame_index)
        if not shot.can_be_shown:
            return None
        return shot.pixels(THUMBNAIL_HEIGHT) if track_id is None else close_up(shot, track_id)

    return await small_picture(make)


@router.get("/videos/{video_id}/frames/{frame_index}")
def plain_frame(context: Site, video_id: PathId, frame_index: PathId) -> Response:
    return Response(jpeg(shot_at(context, video_id, frame_index).pixels(PLAYER_HEIGHT)), media_type="image/jpeg")
