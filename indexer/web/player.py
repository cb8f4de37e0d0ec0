"""The player's frames and clips."""

import shutil
import tempfile
from collections.abc import AsyncIterator, Sequence
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse, StreamingResponse
from starlette.background import BackgroundTask

from indexer.context import Context
from indexer.errors import IndexerError
from indexer.exports.clip import write_stretches
from indexer.playback.streams import FrameRequest, packet, packets
from indexer.web.decoders import Decoders, Kind
from indexer.web.parameters import Milliseconds, Pseudonym, Site, SiteWithWithheld
from indexer.web.permissions import WATCH, Unredacted

MAX_STEP = 25
MAX_CLIP_MINUTES = 15
router = APIRouter(dependencies=WATCH)


async def ending_with_its_error(first: bytes, rest: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    """Yields the packets, and then any error as a last one. The response's status has been sent by then."""
    yield first
    try:
        async for item in rest:
            yield item
    except IndexerError as error:
        yield packet({"error": str(error)})


@router.get("/operations/{operation}/frames")
async def frames(
    context: SiteWithWithheld,
    decoders: Decoders,
    operation: Pseudonym,
    unredacted: Unredacted,
    at_ms: Milliseconds,
    step: Annotated[int, Query(ge=-MAX_STEP, le=MAX_STEP)] = 0,
    unit: Literal["sample", "frame"] = "sample",
    speed: Annotated[int, Query(ge=0, le=8)] = 0,
    live: bool = False,
) -> StreamingResponse:
    """Sends the frames that `FrameRequest` describes."""
    asked = FrameRequest(operation, at_ms, step, unit, speed, unredacted, live)
    stream = decoders.stream(Kind.PLAYING if speed else Kind.FRAME, context, packets, asked)
    if (first := await anext(stream, None)) is None:
        raise IndexerError("Nothing is indexed from that moment on.")
    await run_in_threadpool(context.log_watch, "unredacted video" if unredacted else "video", operation)
    return StreamingResponse(ending_with_its_error(first, stream), media_type="application/octet-stream")


async def clip_response(
    context: Context,
    decoders: Decoders,
    stretches: Sequence[tuple[str, int, int]],
    filename: str,
    *,
    masks: bool,
    unredacted: bool,
) -> Response:
    """Returns an MP4 of the stretches. Two headers say how many milliseconds it has, and how many were left out."""
    folder = Path(tempfile.mkdtemp(dir=context.home / "serve"))
    try:
        arguments = stretches, folder / "clip.mp4", masks, unredacted
        written_ms, left_out_ms = await decoders.call(Kind.CLIP, context, write_stretches, *arguments)
        operations = [operation for operation, _, _ in stretches]
        await run_in_threadpool(context.log_export, "unredacted clip" if unredacted else "clip", operations)
    except BaseException:
        shutil.rmtree(folder)
        raise
    return FileResponse(
        folder / "clip.mp4",
        filename=filename,
        headers={"Written-Ms": str(written_ms), "Left-Out-Ms": str(left_out_ms)},
        background=BackgroundTask(shutil.rmtree, folder),
    )


@router.get("/operations/{operation}/clip")
async def clip(
    context: Site,
    decoders: Decoders,
    operation: Pseudonym,
    unredacted: Unredacted,
    start_ms: Milliseconds,
    end_ms: Milliseconds,
    masks: bool = False,
) -> Response:
    if end_ms - start_ms > MAX_CLIP_MINUTES * 60_000:
        raise IndexerError(f"The page makes clips of up to {MAX_CLIP_MINUTES} minutes. Use `indexer export clip`.")
    stretches, filename = [(operation, start_ms, end_ms)], f"{operation}-{start_ms // 1000}s.mp4"
    return await clip_response(context, decoders, stretches, filename, masks=masks, unredacted=unredacted)
