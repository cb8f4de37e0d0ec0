"""Each measure gives the known answer on drawn tracks. The field is 1,000 pixels across."""

import csv
import io
import math
import re

import pytest

from indexer.db import audit, intervals, measures, queries
from indexer.db.search import Question
from indexer.exports.report import render_report
from indexer.structures.frames import CameraMotion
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
    assert measured(rows, operation, start_ms=2000, end_ms=4001)["Hook"]["path_length"] == pytest.approx(0.2)
    rows.site.run("interval", operation, " Suturing", "0:10.2", "12.3")
    assert measured(rows, operation, name="SUTURING")["Hook"]["mean_speed"] == pytest.approx(0.2)
    sql = "SELECT interval_name, path_length FROM archive.measures WHERE operation = %s AND instrument IS NULL"
    assert dict(rows.site.sql(sql, operation, role="archive_reader")) == pytest.approx(
        {"whole operation": 3, "suturing": 0.4}
    )
    rows.site.run("interval", operation, "suturing", "--remove")
    assert (
        "has no interval"
        in rows.site.run("report", operation, "--interval", "suturing", "--out", "x", fails=True).stderr
    )


def test_a_tip_that_moves_with_the_scene_travels_nowhere(rows):
    motion, place, places = CameraMotion(12, -5, 1.01, 0.02), 100 + 50j, {}
    for n in range(50):
        places[n] = place.real, place.imag
        place = place * motion.zoom * complex(math.cos(motion.roll), math.sin(motion.roll)) + complex(*motion[:2])
    followed, ignored = (rows.video([("Hook", places)], 50, **how) for how in ({"camera": lambda n: motion}, {}))
    assert measured(rows, followed)["Hook"]["path_length"] < 0.01 < 0.7 < measured(rows, ignored)["Hook"]["path_length"]


def test_nothing_is_measured_across_a_gap_or_an_unknown_camera(rows):
    places = resting(range(10)) | resting(range(11, 20), (500, 0)) | resting(range(20, 30), (0, 500))
    operation = rows.video([("Hook", places)], 30, camera=lambda n: None if n == 20 else CameraMotion(0, 0, 1, 0))
    assert [measured(rows, operation)["Hook"][key] for key in ("path_length", "tracked_ms")] == [0, 5200]


def test_sudden_movements_and_the_heat_map(rows):
    places = resting(range(10)) | {10: (150, 0)} | resting(range(11, 20), (300, 0)) | resting(range(20, 40), (-210, 90))
    operation = rows.video([("Hook", places)], 40)
    assert measured(rows, operation)[None]["sudden_movements"] == 2
    sql = "SELECT x, y, sightings FROM archive.heat_map WHERE operation = %s ORDER BY 3 DESC LIMIT 1"
    assert rows.site.sql(sql, operation, role="archive_reader") == [pytest.approx((-0.22, 0.1, 20))]


@pytest.mark.parametrize(("phase", "correlation"), [(0, 1), (1, -1)])
def test_bimanual_coordination(rows, phase, correlation):
    def hand(x, phase):
        return {n: (x, 30 * ((n + phase) // 2)) for n in range(60)}

    operation = rows.video([("Grasper", hand(-300, 0)), ("Hook", hand(300, phase))], 60)
    assert measured(rows, operation)[None]["coordination"] == pytest.approx(correlation)


def test_smoothness_tells_one_reach_from_a_halting_one(rows):
    def reach(wobble):
        speeds = [60 * math.exp(-5 * (n / 25 - 1.2) ** 2) * (1 + wobble * math.sin(n)) for n in range(60)]
        return measured(rows, rows.video([("Hook", {n: (sum(speeds[:n]), 0) for n in range(60)})], 60, fps=25))[None]

    smooth, halting = reach(0), reach(0.3)
    assert smooth["sparc"] == pytest.approx(-1.41, abs=0.05) and smooth["needs_fps"] is None
    assert halting["sparc"] < smooth["sparc"] - 0.2 and halting["ldlj"] < smooth["ldlj"] - 1


def test_what_the_rate_cannot_support_is_withheld_with_the_command_that_mends_it(rows):
    operation = rows.video([("Hook", line(range(50), 20))], 50, fps=1)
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


def test_a_comparison_takes_only_like_operations_and_shows_a_spread_from_ten(rows):
    def add(seconds, procedure="Appendectomy", **how):
        return rows.video([("Hook", resting(range(seconds * 5)))], 100, procedure=procedure, **how)

    def first_line():
        return re.findall("<td>(.*?)</td>", re.search("<tr><td>Time in use.*", report(rows, own))[0])[1:]

    own = add(2)
    add(9, "Another")
    add(9, fps=10)
    assert "n = 0" in report(rows, own)
    for seconds in range(3, 12):
        add(seconds)
    assert first_line() == ["0:00:02", "0:00:07", "", "9"]
    add(12, "APPENDECTOMY")
    assert first_line() == ["0:00:02", "0:00:08", "0:00:05 to 0:00:10", "10"]


def test_the_audit_gives_precision_and_recall_with_wilson_s_intervals(rows):
    operation = rows.video([("Needle-Holder", resting(range(50)))], 100)
    video_id = rows.site.one("SELECT video_id FROM archive.videos WHERE operation = %s", operation)
    assert "not validated on this archive" in report(rows, operation)
    with rows.database.transaction() as connection:
        for n in range(100):
            audit.record(connection, audit.Drawn(video_id, n), ["Needle-Holder"] * (10 <= n < 90))
        (found,) = audit.accuracy(connection)["instruments"]
    expected = {"precision": 0.8, "precision_low": 0.6696, "precision_high": 0.8876, "recall": 0.5, "recall_low": 0.393}
    assert {key: found[key] for key in expected} == pytest.approx(expected, abs=1e-3)
    assert "not validated" not in (page := report(rows, operation)) and "80% (67% to 89%)" in page
    with rows.database.transaction() as connection:
        assert next(iter(queries.read_only(connection, measures.summary(connection, Question(operation=operation)))))
