"""The geometry of the charts. The templates turn it into SVG."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection

from indexer.db import marks, measures, queries
from indexer.db.intervals import Stretch
from indexer.db.search import Question
from indexer.playback.colours import colour_of, mark_colour
from indexer.structures.clock import clock

LEFT, WIDTH, MIN_BAR, MIN_MARK = 170, 800, 0.8, 3
MAX_LABEL_CHARACTERS = 22  # of a mark's row
TICK_SECONDS = 1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 3600, 7200, 21_600, 86_400
MAX_TICKS = 9
NOT_ANALYSED, NOT_ANALYSED_COLOUR = "Not analysed", "#39434d"
FIELD_UNITS = 200  # the field's diameter in SVG units
HALF_CELL = 4  # of the heat map
MAX_PATH_POINTS = 6000  # for each instrument; a long operation's paths are thinned


class TimelineChart(NamedTuple):
    title: str
    ticks: list[tuple[float, str]]
    rows: list[tuple[str, str, list[tuple[float, float]]]]


class TipPoint(NamedTuple):
    follows: bool  # whether the tip was also seen in the sample before
    x: float
    y: float


class TipChart(NamedTuple):
    paths: dict[str, str]
    stroke: float
    heat: list[tuple[int, int, float]]


def timeline_rows(connection: Connection, question: Question) -> dict[str, list[tuple[int, int]]]:
    """Returns the spans of each instrument and scene in the question's one operation, and then those not analysed."""
    rows = defaultdict(list)
    for _, instrument, start_ms, end_ms, *_ in queries.read_only(connection, question.spans()):
        rows[instrument].append((start_ms, end_ms))
    if not question.instrument:
        for scene, start_ms, end_ms in queries.read_only(connection, measures.scenes(question.operation or "")):
            rows[scene].append((start_ms, end_ms))
    for start_ms, end_ms in queries.read_only(connection, measures.not_analysed(question.operation or "")):
        rows[NOT_ANALYSED].append((start_ms, end_ms))
    return dict(rows)


def row_colour(name: str) -> str:
    return NOT_ANALYSED_COLOUR if name == NOT_ANALYSED else colour_of(name)


def mark_label(name: str, severity: str | None) -> str:
    ending = f", {severity}" if severity else ""
    room = MAX_LABEL_CHARACTERS - len(ending)
    return f"⚑ {name if len(name) <= room else name[: room - 1] + '…'}{ending}"


def mark_bars(bars: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """Makes a single moment wide enough to be seen, and leaves a gap between marks that touch."""
    return [(left, round(max(width - MIN_BAR * 2, MIN_MARK), 1)) for left, width in bars]


def timeline_chart(connection: Connection, question: Question, stretch: Stretch) -> TimelineChart:
    """Returns the ticks and bars of the stretch's timeline, in SVG units."""
    first, last = stretch.start_ms, stretch.end_ms

    def place(time_ms: int) -> float:
        return round(LEFT + WIDTH * (min(max(time_ms, first), last) - first) / max(last - first, 1), 1)

    def bars(spans: Iterable[tuple[int, int]]) -> list[tuple[float, float]]:
        inside = ((place(start), place(end)) for start, end in spans if start < last and end > first)
        return [(left, round(max(right - left, MIN_BAR), 1)) for left, right in inside]

    fitting_steps = (seconds * 1000 for seconds in TICK_SECONDS if last - first <= MAX_TICKS * seconds * 1000)
    step = next(fitting_steps, last - first)
    first_tick = math.ceil(first / step) * step
    ticks = [(place(time_ms), clock(time_ms)) for time_ms in range(first_tick, last + 1, step)]
    rows = [(name, row_colour(name), bars(spans)) for name, spans in timeline_rows(connection, question).items()]
    if not question.instrument:
        marked = defaultdict(list)
        for mark in marks.within(connection, stretch):
            marked[mark.name, mark.severity].append(mark.span or (0, 0))
        rows += [(mark_label(*key), mark_colour(key[1]), mark_bars(bars(spans))) for key, spans in marked.items()]
    title = f"{stretch.operation}, recipe {measures.describe(connection, stretch.operation)['recipe']}"
    if teaching := queries.current_teaching(connection):
        title += f", teaching {teaching}"
    return TimelineChart(title, ticks, [row for row in rows if row[2]])


def svg_path(points: list[TipPoint]) -> str:
    """Returns SVG path data through the points. The pen is lifted wherever the tip was lost."""
    group_size = math.ceil(len(points) / MAX_PATH_POINTS)
    commands = []
    for start in range(0, len(points), group_size):
        group = points[start : start + group_size]
        is_line = start > 0 and all(point.follows for point in group)
        commands.append(f"{'L' if is_line else 'M'}{group[-1].x:.1f} {group[-1].y:.1f}")
    return "".join(commands)


def tip_chart(connection: Connection, stretch: Stretch) -> TipChart:
    """Returns each instrument's tip path, and the squares of the heat map with their opacity."""
    points = defaultdict(list)
    cells = Counter[tuple[float, float]]()
    for instrument, x, y, follows, cell_x, cell_y in queries.read_only(connection, measures.tips(stretch)):
        points[instrument].append(TipPoint(follows, x * FIELD_UNITS, y * FIELD_UNITS))
        cells[cell_x, cell_y] += 1
    paths = {instrument: svg_path(own) for instrument, own in points.items()}
    drawn_paths = {instrument: path for instrument, path in paths.items() if "L" in path}
    highest = max(cells.values(), default=1)
    heat = [
        (round(x * FIELD_UNITS - HALF_CELL), round(y * FIELD_UNITS - HALF_CELL), round(math.sqrt(count / highest), 2))
        for (x, y), count in cells.items()
    ]
    longest = max(map(len, points.values()), default=0)
    return TipChart(drawn_paths, 1.2 if longest < 1000 else 0.3, heat)
