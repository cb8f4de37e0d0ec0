"""A timeline as a list of cues, from which the WebVTT and ELAN files are written."""

from typing import NamedTuple


class Cue(NamedTuple):
    """One span of an instrument or a scene, or one mark."""

    start_ms: int
    end_ms: int
    name: str
    is_mark: bool = False
    severity: str | None = None
    comment: str | None = None
    author: str | None = None
