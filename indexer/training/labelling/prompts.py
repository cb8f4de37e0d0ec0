"""The prompts file: where an instrument is, in which video and when."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from indexer.errors import IndexerError
from indexer.structures.clock import parse_clock
from indexer.structures.names import TYPE_NAME, TYPE_NAME_IN_WORDS, name_key
from indexer.utils.tablefile import Row, read_table

Point = tuple[float, float]


@dataclass
class Prompt:
    """One instrument in one frame, in the frame's pixels."""

    row: Row
    name: str
    corners: list[Point] = field(default_factory=list)  # of a box, or none
    points: list[Point] = field(default_factory=list)


Keyframes = dict[int, list[Prompt]]  # by milliseconds


def number(row: Row, column: str) -> float:
    try:
        value = float(row.text(column).replace(",", "."))
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise row.error(f"{column} is {row.text(column)!r}, and must be a number from 0.")
    return value


def milliseconds(row: Row) -> int:
    try:
        return parse_clock(row.text("time"))
    except IndexerError as error:
        raise row.error(str(error)) from None


def read_prompts(path: Path, videos: Path, known_names: Iterable[str]) -> dict[Path, Keyframes]:
    """Rows with the same video, time, instrument and `object` describe one instrument."""
    spellings = {name_key(name): name for name in known_names}
    prompts: dict[tuple[Path, int, str, str], Prompt] = {}
    for row in read_table(path, ["video", "time", "instrument", "x", "y"]):
        video, name = videos / row.text("video"), row.text("instrument")
        if not video.is_file():
            raise row.error(f"there is no video {video}.")
        if not re.match(TYPE_NAME, name):
            raise row.error(f"the instrument needs a {TYPE_NAME_IN_WORDS}.")
        if not re.fullmatch(r"[\w -]*", row.text("operation")):
            raise row.error("an operation's name may have only letters, digits, spaces and hyphens.")
        name = spellings.setdefault(name_key(name), name)
        prompt = prompts.setdefault((video, milliseconds(row), name, row.text("object")), Prompt(row, name))
        x, y = (number(row, column) for column in "xy")
        if not row.text("x2") and not row.text("y2"):
            prompt.points.append((x, y))
        elif prompt.corners:
            raise row.error(f"this {name} already has a box. Tell two instruments apart in a column `object`.")
        else:
            x2, y2 = (number(row, column) for column in ("x2", "y2"))
            prompt.corners = [(min(x, x2), min(y, y2)), (max(x, x2), max(y, y2))]
    if not prompts:
        raise IndexerError(f"{path} has no prompts below its header.")
    by_video: dict[Path, Keyframes] = defaultdict(lambda: defaultdict(list))
    for (video, time_ms, *_), prompt in prompts.items():
        by_video[video][time_ms].append(prompt)
    return by_video
