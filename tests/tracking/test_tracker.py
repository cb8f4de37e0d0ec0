import itertools
import json
import random

import pytest

from indexer.structures.geometry import Box, Size
from indexer.structures.recipe import Recipe
from indexer.tracking.joining import PartTracks, joined_probabilities, links
from indexer.tracking.recovery import crop_corner, pick_recovered
from indexer.tracking.tracker import Tracker
from tests.support.finds import MODEL, find


def follow(frames, period=200, tracker=None):
    tracker = tracker or Tracker(1500, MODEL)
    return [tracker.step(number * period, detections) for number, detections in enumerate(frames)]


def ids(steps):
    return [[track.track_id for track in step.tracks] for step in steps]


def joined_names(parts):
    return {key: MODEL.name_of(values) for key, values in joined_probabilities(parts, Recipe(model=MODEL)).items()}


def test_crossing_instruments_keep_their_tracks():
    frames = [[find(0.1 + 0.08 * n, 0.5, kind=0), find(0.9 - 0.08 * n, 0.5, kind=1)] for n in range(11)]
    assert ids(follow(frames)) == [[1, 2]] * 11


def test_a_missing_instrument_is_expected_at_its_last_position_plus_its_last_motion():
    (missing,) = follow([[find(0.1, 0.5)], [find(0.3, 0.5)], [find(0.35, 0.4)], []])[-1].missing
    assert missing.predicted_focus == pytest.approx((0.4, 0.3))
    assert missing.predicted_box.centre == pytest.approx((0.4, 0.3))


def test_one_detection_gives_no_motion_and_no_search():
    assert follow([[find(0.5, 0.5)], []])[-1].missing == []


@pytest.mark.parametrize(("period", "searches"), [(40, 37), (200, 7), (1000, 1), (2000, 0)])
def test_an_instrument_that_left_is_searched_for_briefly(period, searches):
    steps = follow([[find(0.5, 0.5)]] * 3 + [[]] * 60 + [[find(0.5, 0.5)]], period)
    assert [len(step.missing) for step in steps[3:-1]] == [1] * searches + [0] * (60 - searches)
    assert ids(steps[:3] + steps[-1:]) == [[1], [1], [1], [2]]


def test_a_flicker_does_not_change_the_type_but_a_lasting_change_starts_a_track():
    kinds = [0] * 10 + [1, 0, 1, 1, 0] + [2] * 10
    steps = follow([[find(0.5, 0.5, kind)] for kind in kinds])
    assert ids(steps) == [[1]] * 20 + [[2]] * 5
    assert [steps[n].tracks[0].settled_type(MODEL) for n in (0, -1)] == [0, 2]


def test_a_track_with_a_stray_tip_stays_unnamed():
    steps = follow([[find(0.5, 0.5, type_score=0.9 * (n == 7))] for n in range(20)])
    assert steps[-1].tracks[0].settled_type(MODEL) is None


@pytest.mark.parametrize("seed", range(20))
def test_tracks_are_distinct_in_a_frame_and_survive_saving_exactly(seed):
    rng = random.Random(seed)
    whole, resumed = Tracker(1500, MODEL), Tracker(1500, MODEL)
    for number in range(80):
        found = [find(rng.random(), rng.random(), rng.randrange(3), rng.random()) for _ in range(rng.randrange(5))]
        saved, resumed = json.dumps(resumed.save_state()), Tracker(1500, MODEL)
        resumed.load_state(json.loads(saved))
        steps = [tracker.step(number * 200, found) for tracker in (whole, resumed)]
        first, second = ids(steps)
        assert first == second and len(set(first)) == len(found)
        assert [item.predicted_box for item in steps[0].missing] == [item.predicted_box for item in steps[1].missing]
        assert json.dumps(whole.save_state()) == json.dumps(resumed.save_state())


@pytest.mark.parametrize(("x", "y", "corner"), [(0.5, 0.5, (30, 15)), (0.02, 0.99, (0, 30)), (0.98, 0.02, (60, 0))])
def test_the_crop_is_centred_on_the_prediction_and_stays_in_the_picture(x, y, corner):
    (missing,) = follow([[find(x, y)]] * 2 + [[]])[-1].missing
    assert crop_corner(missing, Size(100, 50), Size(40, 20)) == corner


def test_recovery_takes_the_detection_at_the_predicted_place_unless_the_frame_has_it_already():
    (missing,) = follow([[find(0.3, 0.5)], [find(0.4, 0.5)], []])[-1].missing
    crop, near, far = Box(0, 0, 1, 1), find(0.51, 0.5), find(0.9, 0.1)
    assert pick_recovered(missing, crop, [far, near], []) is near
    assert pick_recovered(missing, crop, [far], []) is None
    assert pick_recovered(missing, crop, [near], [find(0.52, 0.5)]) is None


@pytest.mark.parametrize("seed", range(20))
def test_a_track_settles_on_the_same_type_however_its_video_is_cut(seed):
    rng = random.Random(seed)
    frames = [
        [find(0.2, 0.2, rng.randrange(2), rng.uniform(0.2, 0.79)), find(0.8, 0.8, 2, rng.random() * 0.79)]
        for _ in range(60)
    ]
    cuts = [0, *sorted(rng.sample(range(1, 60), 4)), 60]
    parts = []
    for start, end in itertools.pairwise(cuts):
        tracks = follow(frames[start:end])[-1].tracks
        parts.append(PartTracks(200 * (end - start), 200, {track.track_id: track.summary(MODEL) for track in tracks}))
    whole = {track.track_id: track.summary(MODEL).name for track in follow(frames)[-1].tracks}
    assert joined_names(parts) == {(place, n): whole[n] for place in range(5) for n in whole}


@pytest.mark.parametrize(("samples", "probability", "names"), [(2, 0.6, "AA"), (5, 0.6, "AB"), (1, 0.9, "AB")])
def test_two_instruments_that_meet_at_a_join_keep_their_names(samples, probability, names):
    parts = []
    for frames in ([[find(0.5, 0.5, 0, 0.6)]] * 5, [[find(0.5, 0.5, 1, probability)]] * samples):
        (track,) = follow(frames)[-1].tracks
        parts.append(PartTracks(200 * len(frames), 200, {1: track.summary(MODEL)}))
    assert "".join(joined_names(parts).values()) == names


def test_a_tie_goes_to_the_older_track_within_a_file_and_to_the_newer_tracks_at_a_join():
    twins = [find(0.5, 0.5), find(0.5, 0.5)]
    assert ids(follow([twins, twins[:1]])) == [[1, 2], [1]]
    summary = follow([twins])[0].tracks[0].summary(MODEL)
    before, after = PartTracks(200, 200, {1: summary, 2: summary}), PartTracks(200, 200, {1: summary})
    assert links(before, after, Recipe(model=MODEL)) == {1: 2}
    assert links(after, before, Recipe(model=MODEL)) == {2: 1}
