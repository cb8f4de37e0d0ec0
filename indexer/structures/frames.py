"""What the decoders deliver."""

import enum
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from indexer.structures.geometry import WHOLE, Box, Pixels, Size


class State(enum.IntEnum):
    """What a sample shows. The numbers are stored."""

    SURGERY = 0
    BLANK = 1
    COLOUR_BARS = 2
    CENSORED = 3
    OUT_OF_BODY = 4
    UNREADABLE = 5  # no frame at all
    INCOMPLETE = 6  # the recording ends within this frame


class Eye(enum.IntEnum):
    """Which part of a recorded frame is displayed and analysed. In 3D that is one eye. The numbers are stored."""

    WHOLE = 0  # 2D
    LEFT = 1  # side by side, each eye at its full width
    LEFT_SQUEEZED = 2  # side by side, each eye at half its width
    TOP = 3  # top and bottom, each eye at its full height
    TOP_SQUEEZED = 4  # top and bottom, each eye at half its height


class CameraMotion(NamedTuple):
    """How the scene has moved since the sample before: zoomed and rolled about the field's centre, then shifted."""

    dx: float  # pixels
    dy: float
    zoom: float
    roll: float  # radians, clockwise


class Sample(NamedTuple):
    frame_index: int  # counts displayed frames from 0
    time_ms: int  # from the first displayed frame
    end_ms: int  # when this frame leaves the screen
    size: Size  # of the displayed frame
    field: Box = WHOLE  # the part of the frame that the picture shows
    state: State = State.SURGERY
    diameter: int = 0  # of the field, in pixels
    camera: CameraMotion | None = None
    outside_probability: float | None = None  # that this picture, taken alone, is not from inside the body
    eye: Eye = Eye.WHOLE  # in 3D, `size` and `field` describe this eye, at its true aspect


class FramePixels(Protocol):
    """A decoded frame as a player displays it: upright, and with square pixels. It is converted only on request."""

    @property
    def size(self) -> Size: ...

    def luma(self) -> tuple[Pixels, int]:
        """Returns the brightness at the stored resolution, and the highest value in it that counts as black."""

    def draw(self, part: Box, into: Pixels) -> None:
        """Stretches a part of the frame, given in shares of it, over an RGB array whose sides are even."""


@dataclass(frozen=True)
class FrameBatch:
    samples: list[Sample]
    pictures: Pixels  # (sample, row, column, RGB); the decoder reuses this memory once the next batch is asked for
    preceding: tuple[Sample, Pixels] | None = None  # in a resumed run's first batch: the sample before, and its picture


class Ending(NamedTuple):
    """What is known of a video once all of it has been read."""

    end_ms: int
    is_cut_off: bool
    clock_origin: int | None  # the first frame's timestamp, if the timestamps can be relied on in a seek
