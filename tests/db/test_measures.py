"""Each measure gives the known answer on drawn tracks. The field is 1,000 pixels across."""

import csv
import io
import math
from itertools import pairwise

import numpy as np
import pytest

from indexer.db import intervals, measures, queries
from indexer.exports.report import render_report
from indexer.metrics.definitions import MEASURES
from tests.support.drawn_rows import DrawnRows, resting


@pytest.fixture(scope="module")
def rows(new_site):
    with new_site() as site:
        drawn = DrawnRows(site)
        drawn.site = site
        yield drawn


def measured(rows, operation, **when):
    with rows.database.transaction() as connection:
        found = queries.records(connection, measures.measures(intervals.stretch_of(connection, operation, **when)))
    return {row["instrument"]: row for row in found}


def report(rows, operation, **when):
    with rows.database.transaction() as connection:
        return render_report(connection, intervals.stretch_of(connection, operation, **when))


def line(numbers, step, y=0):
    return {n: (step * n, y) for n in numbers}


def test_time_in_use_idle_time_and_changes(rows):
    tracks = [("Hook", resting(range(20))), ("Clipper", resting(range(30, 50))), ("Clipper", resting(range(70, 80)))]
    found = measured(rows, rows.video([*tracks, ("Grasper", resting(range(10, 40)))], 100, outside=range(90, 100)))
    assert {name: row["in_use_ms"] for name, row in found.items()} == {
        None: 12_000,
        "Hook": 4000,
        "Clipper": 6000,
        "Grasper": 6000,
    }
    assert [found[None][key] for key in ("analysed_ms", "idle_ms", "changes")] == [18_000, 6000, 1]


def test_path_and_speed_over_parts_ranges_and_named_intervals(rows):
    operation = rows.video([("Hook", line(range(51), 20))], 51)
    rows.video([("Hook", line(range(51), -40))], 51, after=operation)
    whole = measured(rows, operation)["Hook"]
    assert (whole["path_length"], whole["mean_speed"], whole["tracked_ms"]) == pytest.approx((3, 0.15, 20_000))
    assert measured(rows, operation, start_ms=2000, end_ms=4000)["Hook"]["path_length"] == pytest.approx(0.2)
    rows.site.run("interval", operation, " Suturing", "0:10.2", "12.3")
    assert measured(rows, operation, name="SUTURING")["Hook"]["mean_speed"] == pytest.approx(0.2)
    sql = "SELECT interval_name, path_length FROM archive.measures WHERE operation = %s AND instrument IS NULL"
    assert dict(rows.site.sql(sql, operation, role="archive_reader")) == pytest.approx(
        {"whole operation": 3, "suturing": 0.42}
    )
    rows.site.run("interval", operation, "suturing", "--remove")
    assert (
        "has no interval"
        in rows.site.run("report", operation, "--interval", "suturing", "--out", "x", fails=True).stderr
    )


def test_nothing_is_measured_across_a_gap(rows):
    found = measured(rows, rows.video([("Hook", resting(range(10)) | resting(range(11, 20), (500, 0)))], 20))["Hook"]
    assert [found[key] for key in ("path_length", "tracked_ms", "measured_share")] == pytest.approx([0, 3400, 0.85])


def test_sudden_movements_and_the_heat_map(rows):
    places = resting(range(10)) | {10: (150, 0)} | resting(range(11, 20), (300, 0)) | resting(range(20, 61), (-210, 90))
    operation = rows.video([("Hook", places)], 61)
    total = measured(rows, operation)[None]
    assert (total["sudden_movements"], total["sudden_per_minute"]) == (2, 10)
    sql = "SELECT x, y, sightings FROM archive.heat_map WHERE operation = %s ORDER BY 3 DESC LIMIT 1"
    assert rows.site.sql(sql, operation, role="archive_reader") == [pytest.approx((-0.22, 0.1, 41))]


def test_the_stretches_of_an_operation_add_up_to_the_whole(rows):
    rng = np.random.default_rng(0)
    walks = np.cumsum(rng.normal(0, 1, (2, 150, 2)) * rng.choice([5, 150], (2, 150, 1), p=[0.9, 0.1]), axis=1)
    operation = rows.video([("Hook", dict(enumerate(walks[0])))], 150)
    rows.video([("Hook", dict(enumerate(walks[1])))], 150, after=operation)
    whole = measured(rows, operation)[None]
    assert whole["sudden_movements"] > 5
    for _ in range(5):
        cuts = [0, *(int(cut) for cut in rng.integers(3000, 12_000, 3) + np.array([0, 20_000, 40_000])), 60_000]
        parts = [measured(rows, operation, start_ms=start, end_ms=end)[None] for start, end in pairwise(cuts)]
        for key in ("tracked_ms", "path_length", "sudden_movements"):
            assert sum(part[key] for part in parts) == pytest.approx(whole[key], rel=1e-5)


def test_a_measure_that_rests_on_too_little_is_withheld_with_the_reason(rows):
    flickering = {n: (10 * n, 0) for n in range(100) if n % 5 < 2}
    tracks = [("Hook", line(range(8), 20)), ("Clipper", flickering), ("Grasper", resting(range(100)))]
    found = measured(rows, rows.video([*tracks, ("Specimen-Bag", line(range(100), 10))], 100))
    for name, reason in {"Hook": "Less than 2 s", "Clipper": "less than 50% of", "Specimen-Bag": "a bag"}.items():
        assert [found[name][key] for key in ("path_length", "mean_speed", "sudden_movements")] == [None] * 3
        assert reason in MEASURES["mean_speed"].why_missing(found[name])
    assert found["Grasper"]["path_length"] == 0 and found["Grasper"]["motion_withheld"] is None

    trembling = [(name, {n: (x + 4 * (n % 3), 0) for n in range(40)}) for name, x in [("Hook", 99), ("Grasper", 0)]]
    total = measured(rows, rows.video(trembling, 40))[None]
    assert total["coordination"] is None and "hardly changed" in total["coordination_withheld"]
    assert total["changes_per_minute"] is None and "10 s" in MEASURES["changes_per_minute"].why_missing(total)


@pytest.mark.parametrize(("phase", "correlation"), [(0, 1), (1, -1)])
def test_bimanual_coordination(rows, phase, correlation):
    def hand(x, phase):
        return {n: (x, 30 * ((n + phase) // 2)) for n in range(60)}

    operation = rows.video([("Grasper", hand(-300, 0)), ("Hook", hand(300, phase))], 60)
    assert measured(rows, operation)[None]["coordination"] == pytest.approx(correlation)


def test_smoothness_tells_one_reach_from_a_halting_one(rows):
    def reach(wobble, reaches=3):
        speeds = [60 * math.exp(-5 * (n / 25 - 1.2) ** 2) * (1 + wobble * math.sin(n)) for n in range(60)]
        tracks = [("Hook", {n: (sum(speeds[:n]), 0) for n in range(60)})] * reaches
        return measured(rows, rows.video(tracks, 60, fps=25))[None]

    smooth, halting = reach(0), reach(0.3)
    assert smooth["sparc"] == pytest.approx(-1.41, abs=0.05) and smooth["needs_fps"] is None
    assert halting["sparc"] < smooth["sparc"] - 0.2 and halting["ldlj"] < smooth["ldlj"] - 1
    assert (one := reach(0, 1))["sparc"] is None and "fewer than 3 movements" in one["smoothness_withheld"]


def test_what_the_rate_cannot_support_is_withheld_with_the_command_that_mends_it(rows):
    operation = rows.video([("Hook", line(range(50), 20))], 50, fps=1, recorded_fps=25)
    total = measured(rows, operation)[None]
    assert [total[key] for key in ("in_use_ms", "path_length", "sudden_movements", "sparc")] == [
        50_000,
        None,
        None,
        None,
    ]
    assert f"indexer index {operation} --fps 5" in report(rows, operation)
    (row,) = csv.DictReader(io.StringIO(rows.site.run("export", "summary", operation).stdout))
    assert [row[key] for key in ("hook_ms", "clipper_ms", "scissors_ms", "path_length")] == ["50000", "0", "", ""]
