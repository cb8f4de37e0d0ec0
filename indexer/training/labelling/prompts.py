"""Reads the prompts file, which says where an instrument is, in which video and when."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from indexer.errors import IndexerError
from indexer.structures.cells import check_workbook_times, pixel_in, time_ms_in
from indexer.structures.names import TYPE_NAME, TYPE_NAME_IN_WORDS, name_key
from indexer.utils.tablefile import Row, read_table

Point = tuple[float, float]

REQUIRED_COLUMNS = ["video", "time", "instrument", "x", "y"]


@dataclass
class Prompt:
    """One instrument in one frame, in the frame's pixels."""

    row: Row  # its first row, for messages
    name: str
    corners: list[Point] = field(default_factory=list)  # a box's top left and bottom right, or none
    points: list[Point] = field(default_factory=list)
    operation: str = ""  # as any row of its video names it


Keyframes = dict[int, list[Prompt]]  # the prompts of one video, by their time in milliseconds


def operation_of(keyframes: Keyframes) -> str:
    """Returns the operation that the prompts file names for a video, or "" if it names none."""
    return next(iter(keyframes.values()))[0].operation


def operations_by_video(rows: list[Row], videos: Path) -> dict[Path, str]:
    """Returns the operation of each video for which any row names one."""
    operations: dict[Path, str] = {}
    spellings: dict[str, str] = {}
    for row in rows:
        typed = row.text("operation")
        if not re.fullmatch(r"[\w -]*", typed):
            raise row.error("an operation's name may have only letters, digits, spaces and hyphens.")
        if typed:
            operation = spellings.setdefault(" ".join(typed.casefold().split()), typed)
            earlier = operations.setdefault(video_in(row, videos), operation)
            if earlier != operation:
                raise row.error(f"an earlier row puts this video in the operation {earlier}.")
    return operations


def video_in(row: Row, videos: Path) -> Path:
    video = videos / row.text("video")
    if not video.is_file():
        raise row.error(f"there is no video {video}.")
    return video


def add_place(prompt: Prompt, row: Row) -> None:
    """Adds a row's point or box to a prompt."""
    x, y = pixel_in(row, "x"), pixel_in(row, "y")
    if not row.text("x2") and not row.text("y2"):
        prompt.points.append((x, y))
    elif prompt.corners:
        raise row.error(f"this {prompt.name} already has a box. Tell two instruments apart in a column `object`.")
    else:
        x2, y2 = pixel_in(row, "x2"), pixel_in(row, "y2")
        prompt.corners = [(min(x, x2), min(y, y2)), (max(x, x2), max(y, y2))]


def read_prompts(path: Path, videos: Path, known_names: Iterable[str]) -> dict[Path, Keyframes]:
    """Returns the prompts of each video. The videos' paths are relative to the folder `videos`.

    Rows with the same video, time, instrument and `object` describe one instrument.
    """
    rows = read_table(path, REQUIRED_COLUMNS)
    if not rows:
        raise IndexerError(f"{path} has no prompts below its header.")
    check_workbook_times(rows)
    operations = operations_by_video(rows, videos)
    spellings = {name_key(name): name for name in known_names}
    prompts: dict[tuple[Path, int, str, str], Prompt] = {}
    by_video: dict[Path, Keyframes] = defaultdict(dict)
    for row in rows:
        video = video_in(row, videos)
        typed_name = row.text("instrument")
        if not re.match(TYPE_NAME, typed_name):
            raise row.error(f"the instrument needs a {TYPE_NAME_IN_WORDS}.")
        name = spellings.setdefault(name_key(typed_name), typed_name)
        time_ms = time_ms_in(row)
        key = (video, time_ms, name, row.text("object").casefold())
        if key not in prompts:
            prompts[key] = Prompt(row, name, operation=operations.get(video, ""))
            by_video[video].setdefault(time_ms, []).append(prompts[key])
        add_place(prompts[key], row)
    return dict(by_video)
