"""The page's still pictures: thumbnails, close-ups and the audit's frames."""

from fastapi import APIRouter, Response

from indexer.playback import stills
from indexer.web.decoders import Decoders, Kind
from indexer.web.parameters import Milliseconds, OptionalNumber, PathId, Pseudonym, Site, SiteWithWithheld
from indexer.web.permissions import WATCH
from indexer.web.watching import logged_as

router = APIRouter(dependencies=WATCH + logged_as("still picture"))


def picture(jpeg: bytes | None) -> Response:
    """Returns the picture, or an empty response if there is none that may be shown."""
    return Response(status_code=204) if jpeg is None else Response(jpeg, media_type="image/jpeg")


@router.get("/operations/{operation}/thumbnail")
async def thumbnail(
    context: SiteWithWithheld,
    decoders: Decoders,
    operation: Pseudonym,
    start_ms: Milliseconds,
    end_ms: Milliseconds,
    instrument: str | None = None,
) -> Response:
    return picture(
        await decoders.call(Kind.THUMBNAIL, context, stills.thumbnail, operation, start_ms, end_ms, instrument)
    )


@router.get("/videos/{video_id}/frames/{frame_index}/close-up")
async def tile(
    context: Site, decoders: Decoders, video_id: PathId, frame_index: PathId, track_id: OptionalNumber = None
) -> Response:
    """Sends the close-up of one track, or else the whole scene in a small size."""
    return picture(await decoders.call(Kind.THUMBNAIL, context, stills.tile, video_id, frame_index, track_id))


@router.get("/videos/{video_id}/frames/{frame_index}")
async def plain_frame(context: Site, decoders: Decoders, video_id: PathId, frame_index: PathId) -> Response:
    return picture(await decoders.call(Kind.FRAME, context, stills.plain_frame, video_id, frame_index))
