"""The page's still pictures: thumbnails, close-ups and the audit's frames."""

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool

from indexer.context import Context
from indexer.db import erasure
from indexer.playback import stills
from indexer.web.decoders import Decoders, Kind
from indexer.web.parameters import Milliseconds, OptionalNumber, PathId, Pseudonym, Site, SiteWithWithheld
from indexer.web.permissions import WATCH

router = APIRouter(dependencies=WATCH)


def operation_of(context: Context, video_id: int) -> str:
    with context.database.transaction() as connection:
        (operation,) = erasure.pseudonyms_of(connection, [video_id])
    return operation


async def picture(context: Context, jpeg: bytes | None, source: str | int) -> Response:
    """Returns the picture and logs it, or an empty response if there is none that may be shown.

    `source` is the operation's pseudonym, or the video's id.
    """
    if jpeg is None:
        return Response(status_code=204)
    operation = source if isinstance(source, str) else await run_in_threadpool(operation_of, context, source)
    await run_in_threadpool(context.log_watch, "still picture", operation)
    return Response(jpeg, media_type="image/jpeg")


@router.get("/operations/{operation}/thumbnail")
async def thumbnail(
    context: SiteWithWithheld,
    decoders: Decoders,
    operation: Pseudonym,
    start_ms: Milliseconds,
    end_ms: Milliseconds,
    instrument: str | None = None,
) -> Response:
    jpeg = await decoders.call(Kind.THUMBNAIL, context, stills.thumbnail, operation, start_ms, end_ms, instrument)
    return await picture(context, jpeg, operation)


@router.get("/videos/{video_id}/frames/{frame_index}/close-up")
async def tile(
    context: Site, decoders: Decoders, video_id: PathId, frame_index: PathId, track_id: OptionalNumber = None
) -> Response:
    """Sends the close-up of one track, or else the whole scene in a small size."""
    jpeg = await decoders.call(Kind.THUMBNAIL, context, stills.tile, video_id, frame_index, track_id)
    return await picture(context, jpeg, video_id)


@router.get("/videos/{video_id}/frames/{frame_index}")
async def plain_frame(context: Site, decoders: Decoders, video_id: PathId, frame_index: PathId) -> Response:
    jpeg = await decoders.call(Kind.FRAME, context, stills.plain_frame, video_id, frame_index)
    return await picture(context, jpeg, video_id)
