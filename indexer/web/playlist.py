"""The page's playlist: all hits of a search, and one clip of them."""

from typing import Annotated

from fastapi import APIRouter, Body, Response
from pydantic import AfterValidator, Field

from indexer.errors import IndexerError
from indexer.exports.playlist import hits_of
from indexer.structures.clock import clock
from indexer.web.decoders import Decoders
from indexer.web.parameters import MAX_MS, Asked, Bound, Json, Site, checked_pseudonym
from indexer.web.permissions import WATCH, Unredacted
from indexer.web.player import MAX_CLIP_MINUTES, clip_response

MAX_HITS = 1000
Time = Annotated[int, Field(ge=0, le=MAX_MS)]
GivenHit = tuple[Annotated[str, AfterValidator(checked_pseudonym)], Time, Time]
router = APIRouter(prefix="/playlist", dependencies=WATCH)


@router.get("")
def playlist(context: Site, asked: Asked, each_ms: Bound = None) -> Json:
    """Returns the hits in the order of the cards. Each is an operation, a start and an end."""
    with context.database.transaction() as connection:
        hits, has_more = hits_of(connection, asked.checked(connection), MAX_HITS, each_ms)
    return {"hits": hits, "more": has_more}


@router.post("/clip")
async def clip(
    context: Site,
    decoders: Decoders,
    unredacted: Unredacted,
    hits: Annotated[list[GivenHit], Body(min_length=1, max_length=MAX_HITS)],
    masks: bool = False,
) -> Response:
    length_ms = sum(max(end_ms - start_ms, 0) for _, start_ms, end_ms in hits)
    if length_ms > MAX_CLIP_MINUTES * 60_000:
        raise IndexerError(
            f"These hits last {clock(length_ms)}, and the page makes clips of up to {MAX_CLIP_MINUTES} minutes. "
            "Narrow the search, take only the start of each hit, or use `indexer export playlist`."
        )
    return await clip_response(context, decoders, hits, "playlist.mp4", masks=masks, unredacted=unredacted)
