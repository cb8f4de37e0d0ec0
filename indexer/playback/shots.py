"""An indexed video's frames for people, with what the index says of them.

Every picture that is shown or exported comes from here. Frames outside the body are hidden, and the rest are redacted.
"""

import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from indexer.context import Context
from indexer.db import footage, queries
from indexer.db.footage import MAX_MS, Outline, Part, SampledFrame
from indexer.errors import IndexerError
from indexer.playback.drawing import Shape, draw_outlines, polygons, shrunk
from indexer.playback.reading import read_part
from indexer.playback.seeking import Frame
from indexer.playback.visibility import Visibility
from indexer.scene.redaction import Redactor
from indexer.scene.stereo import one_eye
from indexer.structures.frames import Eye
from indexer.structures.geometry import Pixels

PAGE_MS = 5000  # the instruments are fetched for this much video at a time
MIN_REDACTION_HEIGHT = 540  # a smaller picture is shrunk after its redaction, so that small text is still found


@dataclass
class Findings:
    """The instruments in one sample."""

    sample: SampledFrame
    outlines: list[Outline]

    @cached_property
    def shapes(self) -> list[Shape]:
        return [(outline.instrument, polygons(outline)) for outline in self.outlines]


@dataclass(frozen=True)
class Shot:
    """One frame of a playback."""

    playback: "Playback"
    part: Part
    frame: Frame
    findings: Findings | None  # of the last sample up to this frame
    eye: Eye

    @cached_property
    def is_outside(self) -> bool:
        return self.playback.visibility.hides(self.part, self.frame.time_ms, self.frame)

    @property
    def can_be_shown(self) -> bool:
        return self.frame.decoded is not None and not self.is_outside

    def pixels(self, max_height: int | None = None, *, masks: bool = False) -> Pixels:
        """Returns the displayed frame as RGB. Raises IndexerError if it cannot be shown."""
        if not self.can_be_shown:
            why = "is outside the body, or within a second of that" if self.is_outside else "cannot be read"
            raise IndexerError(f"Frame {self.frame.frame_index} of video {self.part.video_id} {why}.")
        working_height = max(max_height, MIN_REDACTION_HEIGHT) if max_height else None
        if self.eye == Eye.WHOLE:
            pixels = self.frame.pixels(working_height)
        else:
            pixels = shrunk(one_eye(self.frame.pixels(), self.eye), working_height)
        if self.playback.redactor:
            self.playback.redactor.cover(pixels)
        pixels = shrunk(pixels, max_height)
        if masks and self.findings:
            draw_outlines(pixels, self.findings.shapes)
        return pixels


class Playback:
    """Gives the frames of one operation to one reader."""

    def __init__(
        self, context: Context, operation: str, *, unredacted: bool = False, trust_samples: bool = False
    ) -> None:
        """With `unredacted`, nothing in a picture is covered. Frames outside the body stay hidden.

        For `trust_samples`, see `Visibility`.
        """
        if unredacted:
            with context.database.transaction() as connection:
                if not queries.may_see_paths(connection):
                    raise IndexerError("Only someone who may see paths may see unredacted pictures.")
        self._context = context
        self.visibility = Visibility(context, operation, trust_samples=trust_samples)
        self.redactor = None if unredacted else Redactor()

    def shots(self, start_ms: int, end_ms: int) -> Iterator[Shot]:
        """Yields the frames of a range of the operation's time, across its files."""
        for part, own_start_ms, own_end_ms in footage.parts_between(self.visibility.parts, start_ms, end_ms):
            yield from self.shots_of_part(part, own_start_ms, own_end_ms)

    def shots_of_part(self, part: Part, start_ms: int, end_ms: int = MAX_MS) -> Iterator[Shot]:
        """Yields the frames of a range of one video's own time, from the one that is on the screen at its start."""
        known: list[Findings] = []
        known_until_ms = lost_frames = 0
        for frame in read_part(self._context, part, start_ms):
            if frame.time_ms >= end_ms:
                return
            if frame.time_ms >= known_until_ms:
                known_until_ms = frame.time_ms + PAGE_MS
                known = findings_between(self._context, part, frame.time_ms, known_until_ms)
            place = bisect.bisect_right(known, frame.time_ms, key=lambda item: item.sample.time_ms)
            findings = known[place - 1] if place else None
            # Only the index knows how many frames a hole in the file has cost.
            if findings and findings.sample.time_ms == frame.time_ms:
                lost_frames = findings.sample.frame_index - frame.frame_index
            if frame.end_ms > start_ms:
                eye = Eye(known[max(place - 1, 0)].sample.eye) if known else Eye.WHOLE
                yield Shot(self, part, frame._replace(frame_index=frame.frame_index + lost_frames), findings, eye)


def findings_between(context: Context, part: Part, start_ms: int, end_ms: int) -> list[Findings]:
    """Returns the samples in a range of the video's time, and the last one before it."""
    with context.database.transaction() as connection:
        samples = footage.samples(connection, part, start_ms, end_ms)
        outlines = footage.outlines(connection, part, samples)
    return [Findings(sample, outlines[sample.frame_index]) for sample in samples]


def shot_at(context: Context, video_id: int, frame_index: int, *, unredacted: bool = False) -> Shot:
    """Returns one frame by its number. Raises IndexerError if the video has no such frame."""
    with context.database.transaction() as connection:
        part = footage.part_of(connection, video_id)
        sample = footage.sample_before(connection, part, frame_index)
    if frame_index >= 0:
        playback = Playback(context, part.operation, unredacted=unredacted, trust_samples=True)
        for shot in playback.shots_of_part(part, sample.time_ms if sample else 0):
            if shot.frame.frame_index == frame_index:
                return shot
    raise IndexerError(f"Video {video_id} has no frame {frame_index}.")
