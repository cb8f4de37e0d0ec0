"""The player's frames and clips. They are decoded here and sent as JPEG, so any format plays, frame by frame."""

import json
import shutil
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from fastapi.responses import FileResponse, StreamingResponse
from starlette.background import BackgroundTask

from indexer.context import Context
from indexer.db import footage
from indexer.errors import IndexerError
from indexer.exports.clip import write_clip
from indexer.playback.colours import colour_of
from indexer.playback.drawing import jpeg
from indexer.playback.shots import Findings, Playback, Shot
from indexer.web.parameters import MAX_MS, Json, Milliseconds, Pseudonym, Site
from indexer.web.permissions import WATCH, Unredacted

PLAYER_HEIGHT = 720
LONGEST_SAMPLE_MS = 150_000
FRAME_LENGTHS_MS = 50, 250, 2000  # stepping back assumes each of these in turn, until it has found enough frames
MAX_STEP = 25
MAX_CLIP_MINUTES = 15
router = APIRouter(dependencies=WATCH)


def time_of_sample(context: Context, playback: Playback, at_ms: int, step: int) -> int:
    """Returns the time of the sample that is so many after `at_ms`, or before it. It stops at the last one."""
    parts = footage.parts_between(playback.visibility.parts, at_ms - LONGEST_SAMPLE_MS, at_ms + LONGEST_SAMPLE_MS)
    with context.database.transaction() as connection:
        times = [
            part.offset_ms + item.time_ms for part, *span in parts for item in footage.samples(connection, part, *span)
        ]
    in_direction = sorted((time for time in times if (time - at_ms) * step > 0), reverse=step < 0)
    return [at_ms, *in_direction[: abs(step)]][-1]


def frame_after_steps(playback: Playback, at_ms: int, step: int) -> list[Shot]:
    """Returns the frame that is so many after the one at `at_ms`, or before it. It stops at the operation's ends."""
    if step >= 0:
        return list(deque(islice(playback.shots(at_ms, MAX_MS), step + 1), maxlen=1))
    count = 1 - step  # with the frame at `at_ms`
    for length_ms in FRAME_LENGTHS_MS:
        start_ms = max(at_ms - count * length_ms, 0)
        shots = deque(playback.shots(start_ms, at_ms + 1), maxlen=count)
        if len(shots) == count or not start_ms:
            break
    return list(shots)[:1]


def why_hidden(shot: Shot) -> str | None:
    if shot.is_outside:
        return "Outside the body"
    return None if shot.can_be_shown else "This frame cannot be read"


def shapes_of(findings: Findings) -> list[Json]:
    return [
        {"track_id": outline.track_id, "name": name, "colour": colour_of(name), "edges": edges}
        for outline, (name, edges) in zip(findings.outlines, findings.shapes, strict=True)
    ]


def packet(facts: Json, picture: bytes = b"") -> bytes:
    """Returns two lengths of four bytes, the facts as JSON, and the picture."""
    text = json.dumps(facts).encode()
    return len(text).to_bytes(4) + len(picture).to_bytes(4) + text + picture


def packed(shot: Shot) -> bytes:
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
        "shapes": shapes_of(findings) if findings and picture else [],
    }
    return packet(facts, picture)


def ending_with_its_error(packets: Iterable[bytes]) -> Iterator[bytes]:
    """Yields the packets, and then any error as a last one. The response's status has been sent by then."""
    try:
        yield from packets
    except IndexerError as error:
        yield packet({"error": str(error)})


@router.get("/operations/{operation}/frames")
def frames(
    context: Site,
    operation: Pseudonym,
    unredacted: Unredacted,
    at_ms: Milliseconds,
    step: Annotated[int, Query(ge=-MAX_STEP, le=MAX_STEP)] = 0,
    unit: Literal["sample", "frame"] = "sample",
    speed: Annotated[int, Query(ge=0, le=8)] = 0,
) -> StreamingResponse:
    """Sends all frames from `at_ms` on. Without a speed it sends one, which is `step` samples or frames from there."""
    playback = Playback(context, operation, unredacted=unredacted, trust_samples=speed != 1)
    context.log_watch("unredacted video" if unredacted else "video", operation)
    shots: Iterable[Shot]
    if speed:
        shots = islice(playback.shots(at_ms, MAX_MS), 0, None, speed)
    elif step and unit == "sample":
        shots = frame_after_steps(playback, time_of_sample(context, playback, at_ms, step), 0)
    else:
        shots = frame_after_steps(playback, at_ms, step)
    packets = map(packed, shots)
    if (first := next(packets, None)) is None:
        raise IndexerError("Nothing is indexed from that moment on.")
    return StreamingResponse(chain([first], ending_with_its_error(packets)), media_type="application/octet-stream")


@router.get("/operations/{operation}/clip")
def clip(
    context: Site,
    operation: Pseudonym,
    unredacted: Unredacted,
    start_ms: Milliseconds,
    end_ms: Milliseconds,
    masks: bool = False,
) -> Response:
    """Sends an MP4. Two headers say how many milliseconds it has, and how many were left out."""
    if end_ms - start_ms > MAX_CLIP_MINUTES * 60_000:
        raise IndexerError(f"The page makes clips of up to {MAX_CLIP_MINUTES} minutes. Use `indexer export clip`.")
    folder = Path(tempfile.mkdtemp(dir=context.home / "serve"))
    try:
        shots = Playback(context, operation, unredacted=unredacted).shots(start_ms, end_ms)
        written_ms, left_out_ms = write_clip(shots, folder / "clip.mp4", masks=masks)
        context.log_export("unredacted clip" if unredacted else "clip", [operation])
    except BaseException:
        shutil.rmtree(folder)
        raise
    return FileResponse(
        folder / "clip.mp4",
        filename=f"{operation}-{start_ms // 1000}s.mp4",
        headers={"Written-Ms": str(written_ms), "Left-Out-Ms": str(left_out_ms)},
        background=BackgroundTask(shutil.rmtree, folder),
    )
