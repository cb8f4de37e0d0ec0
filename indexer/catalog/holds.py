"""Decides which videos are withheld, from the case list and from what was withheld before.

Every doubt is settled in favour of withholding. So this does not use the rows that the grouping has chosen: a row
counts even if another row contradicts it, if it names only a copy, or if the rest of the list is faulty.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from indexer.catalog.case_list import ROUNDED_NUMBER, localised, number_key, tidy
from indexer.catalog.case_paths import Archive, folders_above, parse_path
from indexer.catalog.videos import Content
from indexer.settings import OperationSettings
from indexer.utils.tablefile import Row, column_key, read_table
from indexer.utils.wording import counted

SAYS_NOTHING = re.compile(r"[-\u2010-\u2015]*")  # an empty cell, or a dash
SAYS_NO = re.compile(r"(no?|false|0([.,]0+)?|non|faux|nein|falsch|nee|nej|nei|nie|não|falso|☐)[.!]?")
SAYS_YES = re.compile(r"(y(es)?|true|1([.,]0+)?|x|withh[eo]ld|oui|vrai|ja?|wahr|tak|s[iíì]|sim|[✓✔☑☒])[.!]?")


class Reason(StrEnum):
    """Why a video is withheld. The first two last until a row says no, and the others until the list is next read."""

    LISTED = "listed"  # a row has said so
    INHERITED = "inherited"  # it has been in one operation with such a video
    DOUBTFUL = "doubtful"  # a row that says so may mean this video or another
    UNCHECKED = "unchecked"  # the list has not been read since the video was found


LASTING = (Reason.LISTED, Reason.INHERITED)


@dataclass
class Answers:
    """What the case list says today, as sets of videos."""

    yes: set[Content] = field(default_factory=set)
    maybe: set[Content] = field(default_factory=set)
    no: set[Content] = field(default_factory=set)
    remarks: list[str] = field(default_factory=list)  # they never quote a cell


def answer_in(row: Row, column: str) -> str:
    """Returns "yes", "no", "unclear", or "" for a cell that says nothing."""
    if column_key(column) not in row.cells:
        raise row.error(f"its sheet has no column {column}. Add it to every sheet that names files.")
    text = tidy(row.text(column)).casefold()
    if SAYS_NOTHING.fullmatch(text):
        return ""
    if SAYS_NO.fullmatch(text):
        return "no"
    return "yes" if SAYS_YES.fullmatch(text) else "unclear"


def number_in(row: Row, column: str) -> str | None:
    number = tidy(row.text(column)).casefold()
    return None if row.is_blank(column) or ROUNDED_NUMBER.fullmatch(number) else number


def read_answers(settings: OperationSettings, files: Sequence[tuple[str, Content]], roots: Iterable[str]) -> Answers:
    """Reads the column that withholds. Each file is a path with its video. Raises IndexerError if that fails."""
    if not settings.case_list or not settings.withhold_column:
        return Answers()
    file_column, column = settings.file_column, settings.withhold_column
    rows = read_table(settings.case_list, [file_column, column], enough=[file_column])
    rows = [row for row in rows if column_key(row.text(file_column)) != column_key(file_column)]  # repeated headers
    said = {row.place: answer_in(row, column) for row in rows}
    objections = [row for row in rows if said[row.place] in ("yes", "unclear")]
    withheld_numbers = {number_in(row, settings.operation_column) for row in objections} - {None}
    withheld_by_key = defaultdict(set)
    for typed in filter(None, withheld_numbers):
        withheld_by_key[number_key(typed)].add(typed)

    videos_at = defaultdict(set)  # by the path of a file or a folder
    for path, video_id in files:
        for named in (path, *folders_above(path)):
            videos_at[named].add(video_id)
    archive = Archive(files, roots)
    named_rows = [row for row in rows if row.text(file_column)]
    paths = [localised(parse_path(row.text(file_column)), settings.list_folders) for row in named_rows]

    answers, found_places, found_numbers = Answers(), set(), set()
    for row, listed, match in zip(named_rows, paths, archive.match_all(paths), strict=True):
        targets = archive.with_same_name(listed) if match.is_doubtful else match.targets
        is_clear = not match.is_doubtful and len({target.content for target in targets}) == 1
        videos = {video_id for target in targets for video_id in videos_at[target.path]}
        number = number_in(row, settings.operation_column)
        if videos and (said[row.place] in ("yes", "unclear") or number in withheld_numbers):
            (answers.yes if is_clear else answers.maybe).update(videos)
            found_places.add(row.place)
            found_numbers.update([number] if number else [])
        elif said[row.place] == "no" and is_clear:
            answers.no.update(videos)
        elif videos and number and number_key(number) in withheld_by_key:  # perhaps the same number, typed another way
            answers.maybe.update(videos)
            found_numbers.update(withheld_by_key[number_key(number)])

    if unclear := [row.place for row in objections if said[row.place] == "unclear"]:
        answers.remarks.append(
            f"The column {column} says neither yes nor no in {counted(len(unclear), 'row')}, which counts as yes. "
            f"The first is {unclear[0]}."
        )
    if unused := [
        row.place
        for row in objections
        if row.place not in found_places and number_in(row, settings.operation_column) not in found_numbers
    ]:
        answers.remarks.append(
            f"No known video is withheld by {counted(len(unused), 'row')} that should withhold one. "
            f"The first is {unused[0]}. Check its path and its case number."
        )
    return answers


def with_additions(before: Mapping[Content, Reason], answers: Answers) -> dict[Content, Reason]:
    """Returns the holds with those that the list adds. Nothing is released, so this is safe for a faulty list."""
    return dict.fromkeys(answers.maybe, Reason.DOUBTFUL) | dict(before) | dict.fromkeys(answers.yes, Reason.LISTED)


def settle(
    before: Mapping[Content, Reason],
    answers: Answers,
    operations: Iterable[Sequence[Content]],
    listable: Collection[Content],
) -> dict[Content, Reason]:
    """Returns the holds after the whole list was read, and the videos were grouped into these operations.

    `listable` are the videos that have a path. No row can say no to the others, so they follow their operation.
    """
    lasting = {video: reason for video, reason in before.items() if reason in LASTING}
    holds = with_additions({video: reason for video, reason in lasting.items() if video not in answers.no}, answers)
    for videos in operations:
        is_listed = any(holds.get(video) == Reason.LISTED and video in listable for video in videos)
        is_inherited = any(video in lasting for video in videos) and answers.no.isdisjoint(videos)
        for video in videos:
            if is_listed or is_inherited:
                holds[video] = Reason.LISTED if holds.get(video) == Reason.LISTED else Reason.INHERITED
            elif video in answers.maybe:
                holds[video] = Reason.DOUBTFUL
            else:
                holds.pop(video, None)
    return holds
