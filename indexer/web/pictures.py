"""The page's pictures. Videos are decoded here and sent as JPEG, so any format plays, and each frame has its number."""

import asyncio
import json
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, islice
from pathlib import Path as FilePath
from typing import Annotated

from fastapi import APIRouter, Path, Query, Response
from fastapi.responses import FileResponse, StreamingResponse
from starlette.background import BackgroundTask

from indexer.context import Context
from indexer.db import footage
from indexer.errors import IndexerError
from indexer.exports.clip import write_clip
from indexer.playback.drawing import jpeg
from indexer.playback.shots import Playback, Shot, findings_between, shot_at
from indexer.web.answers import MAX_ID, MAX_MS, Milliseconds, Pseudonym, Site

PLAYER_HEIGHT, THUMBNAIL_HEIGHT = 720, 270
THUMBNAIL_SEARCH_MS = 3000
HIT_SHARES, OPERATION_SHARES = (0, 0.5), (0.5, 0.25, 0.75, 0)  # where in its range a thumbnail is looked for, in turn
LONGEST_SAMPLE_MS = 150_000
MAX_CLIP_MINUTES = 15
Id = Annotated[int, Path(ge=0, le=MAX_ID)]
router = APIRouter()
# A wall of thumbnails must not hold up the player. On Linux, niceness is a thread's own, and FFmpeg's inherit it.
thumbnailers = ThreadPoolExecutor(len(os.sched_getaffinity(0)), initializer=os.nice, initargs=(19,))


def parts_near(context: Context, operation: str, start_ms: int, end_ms: int) -> list[tuple[footage.Part, int, int]]:
    with context.database.transaction() as connection:
        return list(footage.parts_between(footage.parts(connection, operation=operation), start_ms, end_ms))


def neighbouring_sample(context: Context, operation: str, at_ms: int, step: int) -> int:
    """Returns the time of the next sample (step 1) or the previous one (step -1), or `at_ms` if there is none."""
    parts = parts_near(context, operation, at_ms - LONGEST_SAMPLE_MS, at_ms + LONGEST_SAMPLE_MS)
    with context.database.transaction() as connection:
        times = [
            part.offset_ms + item.time_ms for part, *span in parts for item in footage.samples(connection, part, *span)
        ]
    in_direction = [time for time in times if (time - at_ms) * step > 0]
    return min(in_direction, key=lambda time: abs(time - at_ms), default=at_ms)


def why_hidden(shot: Shot) -> str | None:
    if shot.is_outside:
        return "Outside the body"
    return None if shot.can_be_shown else "This frame cannot be read"


def packed(frames: Iterable[Shot]) -> Iterator[bytes]:
    """Yields for each frame two lengths of four bytes, its facts as JSON, and its picture."""
    for shot in frames:
        frame, offset_ms, findings = shot.frame, shot.part.offset_ms, shot.findings
        picture = jpeg(shot.pixels(PLAYER_HEIGHT)) if shot.can_be_shown else b""
        facts = {
            "video_id": shot.part.video_id,
            "frame_index": frame.frame_index,
            "at_ms": offset_ms + frame.time_ms,
            "until_ms": offset_ms + frame.end_ms,
            "hidden": why_hidden(shot),
            "is_sample": bool(findings and findings.sample.frame_index == frame.frame_index),
            "state": findings and findings.sample.state,
            "shapes": findings.shapes if findings and picture else [],
        }
        text = json.dumps(facts).encode()
        yield len(text).to_bytes(4) + len(picture).to_bytes(4) + text + picture


@router.get("/operations/{operation}/frames")
def frames(
    context: Site,
    operation: Pseudonym,
    at_ms: Milliseconds,
    step: Annotated[int, Query(ge=-1, le=1)] = 0,
    speed: Annotated[int, Query(ge=0, le=8)] = 0,
    unredacted: bool = False,
) -> StreamingResponse:
    """Sends one frame, or with a speed all from there on. With `step`, it begins at the next or the previous sample."""
    at_ms = neighbouring_sample(context, operation, at_ms, step) if step else at_ms
    shots = Playback(context, operation, unredacted=unredacted, trust_samples=speed != 1).shots(at_ms, MAX_MS)
    stream = packed(islice(shots, 0, None, speed) if speed else islice(shots, 1))
    if (first := next(stream, None)) is None:
        raise IndexerError("Nothing is indexed from that moment on.")
    return StreamingResponse(chain([first], stream), media_type="application/octet-stream")


def candidates(
    context: Context, operation: str, start_ms: int, end_ms: int, instrument: str | None
) -> list[tuple[footage.Part, int]]:
    """Returns the samples of surgery in a range. Those that show most of the instrument come first."""
    choices = [
        (sum(item.area for item in found.outlines if instrument in (None, item.instrument)), found.sample.time_ms, part)
        for part, *span in parts_near(context, operation, start_ms, end_ms)
        for found in findings_between(context, part, *span)
        if found.sample.state == "surgery"
    ]
    return [(part, time_ms) for _, time_ms, part in sorted(choices, reverse=True)]


def best_thumbnail(context: Context, operation: str, start_ms: int, end_ms: int, instrument: str | None) -> Response:
    """Returns an early sample of a hit, or one from the middle of an operation, or else from elsewhere."""
    playback = Playback(context, operation, trust_samples=True)
    for share in HIT_SHARES if instrument else OPERATION_SHARES:
        from_ms = start_ms + round(share * (end_ms - start_ms))
        for part, time_ms in candidates(
            context, operation, from_ms, min(end_ms, from_ms + THUMBNAIL_SEARCH_MS), instrument
        ):
            if playback.visibility.hides(part, time_ms):
                continue
            shot = next(playback.shots_of_part(part, time_ms), None)
            if shot and shot.can_be_shown:
                return Response(jpeg(shot.pixels(THUMBNAIL_HEIGHT, masks=True)), media_type="image/jpeg")
    return Response(status_code=204)


@router.get("/operations/{operation}/thumbnail")
async def thumbnail(
    context: Site, operation: Pseudonym, start_ms: Milliseconds, end_ms: Milliseconds, instrument: str | None = None
) -> Response:
    return await asyncio.wrap_future(
        thumbnailers.submit(best_thumbnail, context, operation, start_ms, end_ms, instrument)
    )


@router.get("/videos/{video_id}/frames/{frame_index}")
def plain_frame(context: Site, video_id: Id, frame_index: Id) -> Response:
    return Response(jpeg(shot_at(context, video_id, frame_index).pixels(PLAYER_HEIGHT)), media_type="image/jpeg")


@router.get("/operations/{operation}/clip")
def clip(
    context: Site,
    operation: Pseudonym,
    start_ms: Milliseconds,
    end_ms: Milliseconds,
    masks: bool = False,
    unredacted: bool = False,
) -> Response:
    if end_ms - start_ms > MAX_CLIP_MINUTES * 60_000:
        raise IndexerError(f"The page makes clips of up to {MAX_CLIP_MINUTES} minutes. Use `indexer export clip`.")
    folder = FilePath(tempfile.mkdtemp(dir=context.home / "serve"))
    try:
        shots = Playback(context, operation, unredacted=unredacted).shots(start_ms, end_ms)
        write_clip(shots, folder / "clip.mp4", masks=masks)
    except BaseException:
        shutil.rmtree(folder)
        raise
    name = f"{operation}-{start_ms // 1000}s.mp4"
    return FileResponse(folder / "clip.mp4", filename=name, background=BackgroundTask(shutil.rmtree, folder))
