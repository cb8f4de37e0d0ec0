"""The player's frames as packets of bytes. Each has a JPEG, so any format plays, frame by frame."""

import json
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal

from indexer.context import Context
from indexer.db import footage
from indexer.db.footage import MAX_MS
from indexer.playback.colours import colour_of
from indexer.playback.drawing import jpeg
from indexer.playback.pacing import in_real_time
from indexer.playback.reading import keyframes_of_part
from indexer.playback.shots import Findings, Playback, Shot

PLAYER_HEIGHT = 720
LONGEST_SAMPLE_MS = 150_000
FRAME_LENGTHS_MS = 50, 250, 2000  # stepping back assumes each of these in turn, until it has found enough frames
MIN_PREVIEW_GAIN_MS = 1500  # of video that need not be decoded for the preview
Json = dict[str, Any]


@dataclass(frozen=True)
class FrameRequest:
    """Asks for all frames from `at_ms` on. Without a speed it asks for one, `step` samples or frames from there."""

    operation: str
    at_ms: int
    step: int = 0
    unit: Literal["sample", "frame"] = "sample"
    speed: int = 0
    unredacted: bool = False
    live: bool = False  # someone waits for them: keep to the clock, and send a preview if the first frame is slow


def packets(context: Context, asked: FrameRequest) -> Iterator[bytes]:
    trust_samples = asked.live or asked.speed != 1  # checking frames that are not sent would cost the player its speed
    playback = Playback(context, asked.operation, unredacted=asked.unredacted, trust_samples=trust_samples)
    if asked.live and not asked.step and (preview := preview_shot(context, asked)):
        yield packed(preview, is_preview=True)
    shots: Iterable[Shot]
    if asked.speed:
        shots = islice(playback.shots(asked.at_ms, MAX_MS), 0, None, asked.speed)
        if asked.live:
            shots = in_real_time(shots, asked.speed)
    elif asked.step and asked.unit == "sample":
        shots = frame_after_steps(playback, time_of_sample(context, playback, asked.at_ms, asked.step), 0)
    else:
        shots = frame_after_steps(playback, asked.at_ms, asked.step)
    yield from map(packed, shots)


def preview_shot(context: Context, asked: FrameRequest) -> Shot | None:
    """Returns the first sample after the keyframe before the moment, if that is much quicker to get than the moment."""
    playback = Playback(context, asked.operation, unredacted=asked.unredacted, trust_samples=True)
    for part, time_ms, _ in footage.parts_between(playback.visibility.parts, asked.at_ms, asked.at_ms + 1):
        for key_ms in keyframes_of_part(context, part, [time_ms]):
            with context.database.transaction() as connection:
                times = [item.time_ms for item in footage.samples(connection, part, key_ms, time_ms)]
            early = next((time for time in times if key_ms <= time <= time_ms - MIN_PREVIEW_GAIN_MS), None)
            if early is not None and not playback.visibility.needs_checks(part, early):
                shot = next(playback.shots_of_part(part, early), None)
                return shot if shot and shot.can_be_shown else None
    return None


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


def packed(shot: Shot, *, is_preview: bool = False) -> bytes:
    frame, offset_ms, findings = shot.frame, shot.part.offset_ms, shot.findings
    picture = jpeg(shot.pixels(PLAYER_HEIGHT)) if shot.can_be_shown else b""
    facts = {
        "video_id": shot.part.video_id,
        "frame_index": frame.frame_index,
        "at_ms": offset_ms + frame.time_ms,
        "until_ms": offset_ms + frame.end_ms,
        "hidden": why_hidden(shot),
        "is_preview": is_preview,
        "is_sample": bool(findings and findings.sample.frame_index == frame.frame_index),
        "state": findings and findings.sample.state,
        "shapes": shapes_of(findings) if findings and picture else [],
    }
    return packet(facts, picture)
