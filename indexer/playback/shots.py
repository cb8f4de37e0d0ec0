"""An indexed video's frames together with what the index says of them. Nothing from outside the body comes out."""

import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from indexer.context import Context
from indexer.db import footage
from indexer.db.footage import MAX_MS, Outline, Part, SampledFrame
from indexer.errors import IndexerError
from indexer.playback.drawing import draw_outlines, polygons
from indexer.playback.seeking import Anchor, Frame, frames_from
from indexer.structures.files import first_current
from indexer.structures.geometry import Pixels

PAGE_MS = 5000


@dataclass
class Findings:
    """Of one sample."""

    sample: SampledFrame
    outlines: list[Outline]

    @cached_property
    def shapes(self) -> list[tuple[str, list[list[list[float]]]]]:
        return [(outline.instrument, polygons(outline)) for outline in self.outlines]


@dataclass(frozen=True)
class Shot:
    part: Part
    frame: Frame
    findings: Findings | None  # of the last sample up to this frame

    @property
    def is_outside(self) -> bool:
        return self.part.hides(self.frame.time_ms)

    @property
    def can_be_shown(self) -> bool:
        return self.frame.decoded is not None and not self.is_outside

    def pixels(self, max_height: int | None = None, *, masks: bool = False) -> Pixels:
        if not self.can_be_shown:
            why = "is outside the body, or within a second of that" if self.is_outside else "cannot be read"
            raise IndexerError(f"Frame {self.frame.frame_index} of video {self.part.video_id} {why}.")
        pixels = self.frame.pixels(max_height)
        if masks and self.findings:
            draw_outlines(pixels, self.findings.shapes)
        return pixels


def findings_between(context: Context, part: Part, start_ms: int, end_ms: int) -> list[Findings]:
    with context.database.transaction() as connection:
        samples = footage.samples(connection, part, start_ms, end_ms)
        outlines = footage.outlines(connection, part, samples)
    return [Findings(sample, outlines[sample.frame_index]) for sample in samples]


def shots(context: Context, part: Part, start_ms: int, end_ms: int = MAX_MS) -> Iterator[Shot]:
    """From the frame that is on screen at that time of the video."""
    with context.database.transaction() as connection:
        file = first_current(context.files_of(connection, part.video_id))
    if not file:
        raise IndexerError(f"The file of video {part.video_id} has changed or gone since it was indexed.")
    known_until_ms = start_ms + PAGE_MS
    known = findings_between(context, part, start_ms, known_until_ms)
    anchor = known[0].sample[:2] if known else (0, 0)
    with open(file.path, "rb") as opened:
        frames = frames_from(opened, Anchor(*anchor, part.clock_origin))
        lost = 0
        for frame in takewhile(lambda frame: frame.time_ms < end_ms, frames):
            if frame.time_ms >= known_until_ms:
                known_until_ms = frame.time_ms + PAGE_MS
                known = findings_between(context, part, frame.time_ms, known_until_ms)
            place = bisect.bisect_right(known, frame.time_ms, key=lambda item: item.sample.time_ms)
            findings = known[place - 1] if place else None
            if findings and findings.sample.time_ms == frame.time_ms:  # only the index knows what a hole has cost
                lost = findings.sample.frame_index - frame.frame_index
            if frame.end_ms > start_ms:
                yield Shot(part, frame._replace(frame_index=frame.frame_index + lost), findings)


def shot_at(context: Context, video_id: int, frame_index: int) -> Shot:
    with context.database.transaction() as connection:
        part = footage.part_of(connection, video_id)
        sample = footage.sample_before(connection, part, frame_index)
    for shot in shots(context, part, sample.time_ms if sample else 0) if frame_index >= 0 else ():
        if shot.frame.frame_index == frame_index:
            return shot
    raise IndexerError(f"Video {video_id} has no frame {frame_index}.")


def operation_shots(context: Context, operation: str, start_ms: int, end_ms: int) -> Iterator[Shot]:
    """Across the operation's files."""
    with context.database.transaction() as connection:
        parts = footage.parts(connection, operation=operation)
    for stretch in footage.parts_between(parts, start_ms, end_ms):
        yield from shots(context, *stretch)
