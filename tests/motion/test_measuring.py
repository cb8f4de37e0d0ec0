"""Real instruments that move in known ways, and real clips, from the file to `archive.measures`."""

import shutil
from pathlib import Path

import pytest

from tests.support.cut_outs import Studio, jerks, length_of, loop
from tests.support.filming import frames_of

REAL_CLIPS = "autolaparo_knotting_0_vid08.mp4", "GraSP_knotting_44_case041.mp4"
COLUMNS = "path_length", "sudden_movements", "coordination", "coordination_withheld", "measured_share", "tracked_ms"
TOTALS = f"""SELECT path, {", ".join(COLUMNS)}
               FROM archive.measures JOIN archive.videos USING (operation) JOIN archive.files USING (video_id)
              WHERE instrument IS NULL AND part = 1"""


def totals(site):
    """Each operation's measures, by the name of its folder."""
    return {Path(path).parent.name: dict(zip(COLUMNS, values, strict=True)) for path, *values in site.sql(TOTALS)}


@pytest.fixture(scope="module")
def indexed(new_site, data, detector):
    with new_site() as site:
        Studio(frames_of(data / "faults/pictures/frozen.mp4")[0], data, detector).film_trials(site.archive)
        for name in REAL_CLIPS:
            (site.archive / name).mkdir()
            shutil.copyfile(data / "videos/actions" / name, site.archive / name / "video.mp4")
        site.configure('operations.group_by = "folder"')
        site.run("index")
        site.measures = totals(site)
        yield site


@pytest.mark.parametrize("trial", ["frozen", "pan"])
def test_instruments_at_rest_on_the_tissue_travel_nowhere(indexed, trial):
    found = indexed.measures[trial]
    assert found["tracked_ms"] > 15_000 and found["path_length"] < 0.05 and found["sudden_movements"] == 0
    assert found["coordination"] is None and "hardly changed" in found["coordination_withheld"]


def test_a_known_path_is_measured_within_a_tenth(indexed):
    assert indexed.measures["together"]["path_length"] == pytest.approx(2 * length_of(loop), rel=0.1)
    assert indexed.measures["together"]["sudden_movements"] == 0


def test_five_quick_jerks_are_counted_and_add_their_length(indexed):
    assert 4 <= indexed.measures["jerks"]["sudden_movements"] <= 6
    assert indexed.measures["jerks"]["path_length"] == pytest.approx(length_of(jerks), rel=0.1)


def test_the_joins_of_files_add_no_motion_and_count_as_not_measured(indexed):
    whole, parts = indexed.measures["jerks"], indexed.measures["parts"]
    assert 0.85 < parts["measured_share"] < whole["measured_share"]
    assert 0.75 * whole["path_length"] < parts["path_length"] <= 1.02 * whole["path_length"]
    assert parts["sudden_movements"] == 4  # the second join lies within a jerk


def test_coordination_tells_instruments_that_move_together_from_independent_ones(indexed):
    assert indexed.measures["together"]["coordination"] > 0.8
    assert abs(indexed.measures["apart"]["coordination"]) < 0.2


def test_real_clips_are_mostly_measured_and_give_the_same_figures_at_every_frame(indexed):
    indexed.run("index", *(indexed.archive / name for name in REAL_CLIPS), "--fps", "all")
    sampled, complete = ([found[name] for name in REAL_CLIPS] for found in (indexed.measures, totals(indexed)))
    assert all(clip["measured_share"] >= 0.85 for clip in sampled) and sampled != complete
    for column in ("path_length", "sudden_movements"):
        expected = sum(clip[column] for clip in complete)
        assert expected > 4 and sum(clip[column] for clip in sampled) == pytest.approx(expected, rel=0.2)
