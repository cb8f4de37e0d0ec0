"""Searches against a brute-force oracle, on random timelines."""

import random
import re
from datetime import date

import pytest

from indexer.db import queries
from indexer.db.search import Question
from indexer.errors import IndexerError
from tests.support.drawn_rows import TYPES, DrawnRows, resting

BRIDGE, BLIP = 2, 1  # seconds, and so samples


def runs_in(line):
    return [run.span() for run in re.finditer("#+", line)]


def smoothed(line):
    bridged = re.sub(rf"(?<=#)\.{{1,{BRIDGE}}}(?=#)", lambda gap: "#" * len(gap[0]), line)
    return re.sub("#+", lambda run: run[0] if len(run[0]) > BLIP else "." * len(run[0]), bridged)


@pytest.fixture(scope="module")
def archive(new_site):
    """For each operation: its day, its procedure, and a character for each second of each instrument."""
    rng, operations = random.Random(0), {}
    with new_site() as site:
        rows = DrawnRows(site)
        for day in range(1, 13):
            procedure, operation, lines = rng.choice(["Hysterectomy", "Cholecystectomy", None]), None, {}
            for part in range(rng.randint(1, 3)):
                tracks = []
                for name in TYPES:
                    line = "".join(rng.choice("#..") * rng.randint(1, 6) for _ in range(40))[:40]
                    line = line if rng.random() < 0.8 else "." * 40
                    lines[name] = lines.get(name, "." * 40 * part) + line
                    tracks += [(name, resting(range(*run))) for run in runs_in(line)]
                operation = rows.video(tracks, 40, fps=1, day=day, procedure=procedure, after=operation)
            operations[operation] = day, procedure, {name: smoothed(line) for name, line in lines.items()}
        yield rows.database, operations


def oracle(operations, asked):
    for operation, (day, procedure, lines) in sorted(operations.items()):
        if not (asked.since or date.min) <= date(2024, 3, day) <= (asked.until or date.max):
            continue
        if asked.procedure and asked.procedure.lower() not in (procedure or "").lower():
            continue
        along, absent = (lines.get(name) for name in (asked.together_with, asked.without))
        line = "".join(
            "#" if mark == "#" and (not along or along[t] == "#") and (not absent or absent[t] == ".") else "."
            for t, mark in enumerate(lines[asked.instrument])
        )
        for start, end in runs_in(line):
            later = [run for run in runs_in(lines.get(asked.then, "")) if 0 <= run[0] - end <= asked.within_seconds]
            if end - start >= asked.min_seconds and (later or not asked.then):
                yield operation, asked.instrument, start * 1000, (later[0][1] if asked.then else end) * 1000, 1


def test_random_questions_get_the_oracle_s_answer(archive):
    database, operations = archive
    rng, answered = random.Random(1), 0
    for _ in range(150):
        choices = {
            **{key: rng.choice(TYPES) for key in ("together_with", "without", "then")},
            "within_seconds": rng.randrange(9),
            "min_seconds": rng.randrange(8),
            "procedure": "HYSTER",
            "since": date(2024, 3, rng.randint(1, 6)),
            "until": date(2024, 3, rng.randint(6, 12)),
        }
        asked = Question(instrument=rng.choice(TYPES), **dict(rng.sample(list(choices.items()), rng.randrange(5))))
        expected = list(oracle(operations, asked))
        with database.transaction() as connection:
            assert list(queries.read_only(connection, asked.spans())) == expected, asked
            newest_first = sorted(expected, key=lambda row: -operations[row[0]][0])
            assert [row[:5] for row in queries.read_only(connection, asked.newest(1, 7))] == newest_first[1:8]
            assert {row[0] for row in queries.read_only(connection, asked.operations())} == {row[0] for row in expected}
        answered += bool(expected)
    assert answered > 80


@pytest.mark.parametrize(
    ("filters", "message"),
    [
        ({"without": "Hook"}, "Name the instrument"),
        ({"instrument": "hook", "then": "Cliper"}, "Did you mean Clipper"),
        ({"min_seconds": float("nan")}, "number of seconds"),
        ({"since": date(2024, 2, 1), "until": date(2024, 1, 1)}, "is before the first"),
    ],
)
def test_a_senseless_question_is_refused(archive, filters, message):
    with archive[0].transaction() as connection, pytest.raises(IndexerError, match=message):
        Question(**filters).checked(connection)
