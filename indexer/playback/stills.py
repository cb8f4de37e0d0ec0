"""The page's still pictures as JPEG: thumbnails, close-ups and the audit's frames."""

from collections.abc import Iterator

from indexer.context import Context
from indexer.db import footage, measures, queries
from indexer.db.footage import Part
from indexer.playback.close_ups import close_up
from indexer.playback.drawing import jpeg
from indexer.playback.reading import keyframes_of_part
from indexer.playback.shots import Playback, findings_between, shot_at
from indexer.playback.streams import PLAYER_HEIGHT
from indexer.playback.visibility import Visibility

THUMBNAIL_HEIGHT = 270
THUMBNAIL_SEARCH_MS = 3000
KEYFRAME_SEARCH_MS = 11_000  # a little more than the longest usual distance between keyframes
QUICK_RUN_UP_MS = 400  # a sample that is so near its keyframe is quick to decode
MAX_STRETCHES = 5  # in which a thumbnail is looked for


def analysed_middles(context: Context, operation: str, start_ms: int, end_ms: int) -> list[int]:
    """Returns the middles of the longest stretches of that range that were analysed."""
    with context.database.transaction() as connection:
        gaps = list(queries.read_only(connection, measures.not_analysed(operation)))
    edges = [start_ms, *(min(max(edge, start_ms), end_ms) for gap in gaps for edge in gap), end_ms]
    stretches = sorted(zip(edges[::2], edges[1::2], strict=True), key=lambda span: span[0] - span[1])
    return [(start + end) // 2 for start, end in stretches[:MAX_STRETCHES] if start < end]


def choices(
    context: Context, visibility: Visibility, start_ms: int, end_ms: int, name: str | None
) -> Iterator[tuple[Part, int]]:
    """Yields samples near the start of that range. The first are quick to decode, and show much of the instrument."""
    ranked = []
    for part, own_start_ms, own_end_ms in footage.parts_between(visibility.parts, start_ms, end_ms):
        near_ms = min(own_start_ms + THUMBNAIL_SEARCH_MS, own_end_ms)
        times_ms = [*range(own_start_ms, near_ms, 1000), min(own_start_ms + KEYFRAME_SEARCH_MS, own_end_ms)]
        keys_ms = keyframes_of_part(context, part, times_ms)
        spans = [(own_start_ms, near_ms)]
        spans += [(key, min(key + QUICK_RUN_UP_MS, own_end_ms)) for key in keys_ms if near_ms <= key < own_end_ms]
        for found in (found for span in spans for found in findings_between(context, part, *span)):
            time_ms = found.sample.time_ms
            if found.sample.state == "surgery":
                area = sum(item.area for item in found.outlines if name in (None, item.instrument))
                run_up_ms = min((time_ms - key for key in keys_ms if key <= time_ms), default=0)
                needs_checks = visibility.needs_checks(part, time_ms)
                ranked.append((not area, needs_checks, run_up_ms // QUICK_RUN_UP_MS, -area, time_ms, part))
    yield from ((part, time_ms) for *_, time_ms, part in sorted(ranked))


def thumbnail(context: Context, operation: str, start_ms: int, end_ms: int, name: str | None) -> bytes | None:
    """Returns a sample that shows the instrument: an early one for a hit, or else one from the middle."""
    playback = Playback(context, operation, trust_samples=True)

    def starts_ms() -> Iterator[int]:
        if name:
            yield start_ms
        yield from analysed_middles(context, operation, start_ms, end_ms)

    for from_ms in starts_ms():
        until_ms = min(end_ms, from_ms + KEYFRAME_SEARCH_MS)
        for part, time_ms in choices(context, playback.visibility, from_ms, until_ms, name):
            if playback.visibility.hides(part, time_ms):
                continue
            shot = next(playback.shots_of_part(part, time_ms), None)
            if shot and shot.can_be_shown:
                return jpeg(shot.pixels(THUMBNAIL_HEIGHT, masks=True))
    return None


def tile(context: Context, video_id: int, frame_index: int, track_id: int | None) -> bytes | None:
    """Returns the close-up of one track, or else the whole scene in a small size. A hidden frame gives None."""
    shot = shot_at(context, video_id, frame_index)
    if not shot.can_be_shown:
        return None
    return jpeg(shot.pixels(THUMBNAIL_HEIGHT) if track_id is None else close_up(shot, track_id))


def plain_frame(context: Context, video_id: int, frame_index: int) -> bytes:
    return jpeg(shot_at(context, video_id, frame_index).pixels(PLAYER_HEIGHT))


def is_hidden(context: Context, part: Part, time_ms: int) -> bool:
    return Visibility(context, part.operation, trust_samples=True).hides(part, time_ms)
