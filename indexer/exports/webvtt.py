"""Writes cues as WebVTT, the format of subtitles that browsers and most video players read."""

import html
from collections.abc import Iterable

from indexer.db.marks import MOMENT_MS
from indexer.exports.cues import Cue

MOMENT_SHOWN_MS = 2000  # a player would never show a cue of one millisecond


def timestamp(time_ms: int) -> str:
    seconds, milliseconds = divmod(time_ms, 1000)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}.{milliseconds:03}"


def payload(cue: Cue) -> str:
    """Returns the cue's text. It has no empty line, because that would end the cue."""
    details = ", ".join(filter(None, ("mark" if cue.is_mark else None, cue.severity, cue.author)))
    text = f"{cue.name} ({details})" if details else cue.name
    lines = [line for line in f"{text}\n{cue.comment or ''}".splitlines() if line.strip()]
    return html.escape("\n".join(lines), quote=False)


def webvtt(operation: str, cues: Iterable[Cue]) -> str:
    blocks = [f"WEBVTT - {operation}"]
    for cue in cues:
        is_moment = cue.is_mark and cue.end_ms - cue.start_ms == MOMENT_MS
        end_ms = cue.start_ms + MOMENT_SHOWN_MS if is_moment else cue.end_ms
        blocks.append(f"{timestamp(cue.start_ms)} --> {timestamp(end_ms)}\n{payload(cue)}")
    return "".join(f"{block}\n\n" for block in blocks)
