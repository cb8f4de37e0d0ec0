"""The audit's estimates on drawn rows whose precision and recall are known."""

import json
import random
from collections import Counter

import numpy as np
import pytest

from indexer.db import audit, caveats, intervals
from indexer.db.audit_sampling import Sampler
from indexer.db.connection import execute
from indexer.exports.report import render_report
from indexer.settings import AuditSettings
from tests.support.drawn_rows import DrawnRows, resting

PERIOD_MS = 200
STORE = """
    TRUNCATE store.audit;
    INSERT INTO store.audit (video_id, frame_index, visible, relative_chance, reviewed_at)
    SELECT video, frame, visible, chance, to_timestamp(number)
      FROM json_to_recordset(:rows) r (number int, video int, frame int, visible text[], chance float)"""


@pytest.fixture(scope="module")
def shared(new_site):
    with new_site() as site:
        yield DrawnRows(site)


@pytest.fixture
def rows(shared):
    with shared.database.transaction() as connection:
        execute(connection, "DELETE FROM store.operation")
    return shared


def add_video(rows, found, samples):
    """`found` has a range of samples for each name. Returns the operation and the video."""
    operation = rows.video([(name, resting(numbers)) for name, numbers in found.items() if numbers], samples)
    with rows.database.transaction() as connection:
        return operation, execute(connection, "SELECT max(video_id) FROM archive.videos").scalar()


def store(connection, answers):
    """Stores answers of the form (video, frame, visible names, relative chance) in place of all earlier ones."""
    keys = ("number", "video", "frame", "visible", "chance")
    execute(
        connection, STORE, rows=json.dumps([dict(zip(keys, (n, *row), strict=True)) for n, row in enumerate(answers)])
    )


def results(connection, **limits):
    return {row["instrument"]: row for row in audit.accuracy(connection, AuditSettings(**limits))["instruments"]}


def report(rows, operation, **limits):
    with rows.database.transaction() as connection:
        return render_report(connection, intervals.stretch_of(connection, operation), AuditSettings(**limits), [])


def test_uniform_answers_give_wilson_s_intervals_and_validate_each_instrument_by_its_lower_limits(rows):
    operation, video = add_video(rows, {"Needle-Holder": range(50), "Grasper": range(60, 100), "Hook": range(16)}, 100)
    assert "not validated on this archive</strong> for any instrument" in report(rows, operation)
    visible = {"Needle-Holder": range(10, 90), "Grasper": range(60, 100), "Hook": range(1)}
    with rows.database.transaction() as connection:
        store(connection, [(video, n, [name for name in visible if n in visible[name]], 1) for n in range(100)])
        found = results(connection)
        lenient = results(connection, min_precision=0.66, min_recall=0.39)
    expected = {"precision": 0.8, "precision_low": 0.6696, "precision_high": 0.8876, "recall": 0.5, "recall_low": 0.393}
    assert {key: found["Needle-Holder"][key] for key in expected} == pytest.approx(expected, abs=1e-3)
    assert {name: row["verdict"] for name, row in found.items()} == {
        "Grasper": "Validated",
        "Hook": "Not validated: precision too low",  # 6%
        "Needle-Holder": "Not validated: recall too low",
    }
    assert lenient["Needle-Holder"]["validated"] and not lenient["Hook"]["validated"]
    page = report(rows, operation)
    warning = page.partition("not validated on this archive for: ")[2].partition(".")[0]
    assert set(warning.split(", ")) == {"Hook", "Needle-Holder"} and "It is validated for: Grasper." in page
    assert "80% (67% to 89%), from 40 of 50" in page and "50% (39% to 61%), from 40 of 80" in page
    assert "not validated on" not in report(rows, operation, min_precision=0.01, min_recall=0.1)


def test_a_rare_instrument_is_drawn_often_but_its_recall_is_not_taken_on_trust(rows):
    _, video = add_video(rows, {"Clipper": range(500, 520)}, 2000)
    rng, drawn = random.Random(0), []
    with rows.database.transaction() as connection:
        for _ in range(200):
            drawn.append((frame := audit.draw(connection, rng, lambda _, time_ms: time_ms < 20_000)).frame_index)
            audit.record(connection, frame, ["Clipper"] * (500 <= frame.frame_index < 520), "ann")
        clipper = results(connection)["Clipper"]
        assert caveats.measured_recall(connection, "Clipper", None) is None
        assert audit.earlier_answer(connection, "ann", 2)[0].video_id == video
        assert audit.earlier_answer(connection, "bob", 1) is None
    assert len(set(drawn)) == 200 and min(drawn) >= 100
    assert clipper["found"] >= 10  # uniform draws would give 2
    assert clipper["recall"] == 1 and clipper["recall_low"] < 0.5 and clipper["verdict"].endswith("needs more frames")


def test_a_type_counts_as_other_if_the_model_cannot_name_it_or_the_reviewer_could_not(rows):
    _, video = add_video(rows, {"Other": range(20), "Hook": range(30, 60)}, 60)
    with rows.database.transaction() as connection:
        ticks = {0: ["Trocar"], 1: ["Other"], 2: ["Trocar", "Needle"], 3: ["Hook"], 25: ["Trocar"], 30: ["Other"]}
        store(connection, [(video, n, names, 1) for n, names in ticks.items()])

        def counts():
            return {name: (row["agreed"], row["found"], row["visible"]) for name, row in results(connection).items()}

        assert counts() == {"Other": (3, 4, 5), "Hook": (0, 1, 1)}
        # As if Hook had been taught only after these answers.
        sql = """UPDATE store.instrument SET is_from_teaching = true WHERE name = 'Hook';
                 INSERT INTO store.teaching VALUES (1, 'teach');
                 WITH a AS (INSERT INTO store.annotation (kind, name) VALUES ('example', 'Hook') RETURNING *)
                 INSERT INTO store.example SELECT annotation_id, 1, true, 0, 0 FROM a"""
        execute(connection, sql)
        assert counts() == {"Other": (4, 5, 5), "Hook": (0, 0, 1)}
        execute(connection, "DELETE FROM store.annotation; UPDATE store.instrument SET is_from_teaching = false")


def simulated_archive(rows, scale):
    """Returns what is found and what is visible, as sets of (video, frame) by name.

    The model finds Grasper in 25% of the frames, Hook in 5% and Clipper in 2%. It errs more in some videos than in
    others, and some of its Hooks are really Clippers.
    """
    found, visible = {}, {}

    def span(start, end):
        return range(start * scale, end * scale)

    layouts = [  # the length, and for each name where it is found and where it is visible
        (300, {"Grasper": ((0, 100), (5, 110)), "Hook": ((90, 120), (90, 115)), "Clipper": ((200, 205), (115, 119))}),
        (500, {"Grasper": ((0, 50), (20, 60)), "Hook": ((300, 310), (305, 315)), "Clipper": ((40, 55), (40, 56))}),
        (200, {"Grasper": ((100, 200), (90, 190)), "Hook": ((0, 10), (0, 10))}),
    ]
    for length, names in layouts:
        _, video = add_video(rows, {name: span(*where) for name, (where, _) in names.items()}, length * scale)
        for name, spans in names.items():
            for frames, where in zip((found, visible), spans, strict=True):
                frames.setdefault(name, set()).update((video, n) for n in span(*where))
    return found, visible


def simulated_audit(sampler, rng, visible, frames, released):
    """Returns the answers of an audit, of which the first are uniform draws as the first release made them."""
    chances = dict.fromkeys(released, 1)
    while len(chances) < frames:
        video, time_ms = sampler.draw(rng)
        number = time_ms // PERIOD_MS
        chances.setdefault((video, number), sampler.relative_chance(video, number * PERIOD_MS))
    return [(*frame, [name for name in visible if frame in visible[name]], chances[frame]) for frame in chances]


@pytest.mark.parametrize(
    ("scale", "frames", "released", "trials"),
    [
        (3, 400, 0, 100),
        pytest.param(20, 600, 0, 400, marks=pytest.mark.long),
        pytest.param(20, 600, 100, 400, marks=pytest.mark.long),
        pytest.param(1, 400, 0, 400, marks=pytest.mark.long),  # the rare instruments' frames run out
    ],
)
def test_the_estimates_are_unbiased_and_their_limits_cover_the_truth(rows, scale, frames, released, trials):
    found, visible = simulated_archive(rows, scale)
    rng, seen = random.Random(1), []
    with rows.database.transaction() as connection:
        sampler = Sampler(connection)
        everything = execute(connection, "SELECT video_id, frame_index FROM archive.frames ORDER BY 1, 2").all()
        for _ in range(trials):
            earlier = map(tuple, rng.sample(everything, released))
            store(connection, simulated_audit(sampler, rng, visible, frames, earlier))
            seen.append(results(connection))
    for name in found:
        for rate, of in (("precision", found), ("recall", visible)):
            truth = len(found[name] & visible[name]) / len(of[name])
            values, lows, highs = np.array([[row[name][rate + end] for end in ("", "_low", "_high")] for row in seen]).T
            bias, coverage = values.mean() - truth, np.mean((lows <= truth) & (truth <= highs))
            print(f"{name} {rate} {truth:.3f}: bias {bias:+.3f}, covered {coverage:.3f}")
            assert abs(bias) < 0.01 + 3 * values.std() / trials**0.5
            assert coverage > 0.95 - 3 * (0.95 * 0.05 / trials) ** 0.5
    # The control: without weights, the same answers overrate the rare instrument's recall.
    counts = sum((Counter({key: row["Clipper"][key] for key in ("agreed", "visible")}) for row in seen), Counter())
    true_recall = len(found["Clipper"] & visible["Clipper"]) / len(visible["Clipper"])
    assert counts["agreed"] / counts["visible"] > true_recall + 0.04
