"""Recovery from weak detections. The detector follows a script, so each right answer is known."""

import random
from dataclasses import replace

import numpy as np
import pytest

from indexer.pipeline.analysis import Analysis
from indexer.pipeline.stages.store import INSTANCES
from indexer.pipeline.stopwatch import Stopwatch
from indexer.structures.frames import FrameBatch, Sample
from indexer.structures.geometry import PICTURE, Size
from indexer.structures.recipe import Recipe
from indexer.tracking.track import Track
from tests.support.finds import MODEL, find

SPEC = MODEL.model_copy(update={"min_score": 0.8, "min_recovery_score": 0.5})
SCORES = {"S": 0.9, "w": 0.6, "f": 0.3}  # sure, weak and faint


class Scripted:
    """Gives the scripted detections for whole pictures, and none for crops."""

    def __init__(self, script):
        self._script, self.crops = iter(script), 0

    def detect(self, pictures, min_score):
        if Size.of(pictures[0]) != PICTURE:
            self.crops += len(pictures)
            return [[] for _ in pictures]
        return [[item for item in next(self._script) if item.score >= min_score] for _ in pictures]


def scripted(letters):
    """One instrument with a score for each sample. A dot is no detection, and x is a weak one somewhere else."""
    places = {letter: [replace(find(0.3, 0.5), score=score)] for letter, score in SCORES.items()}
    places |= {".": [], "x": [replace(find(0.8, 0.8), score=0.7)]}
    return [places[letter] for letter in letters]


def instances(script, **tuning):
    """Returns the stored instances of samples that are 200 ms apart, and the number of crops that they took."""
    detector = Scripted(script)
    samples = [Sample(number, 200 * number, 200 * number + 40, Size(96, 64)) for number in range(len(script))]
    batch = FrameBatch(samples, np.zeros((len(script), PICTURE.height, PICTURE.width, 3), np.uint8))
    (chunk,) = Analysis({"model": detector}, Recipe(model=SPEC, **tuning), None, Stopwatch()).chunks([batch])
    return chunk.rows_of(INSTANCES), detector.crops


@pytest.mark.parametrize(
    ("letters", "expected", "crops"),
    [
        ("SSwwS", "SSrrS", 0),
        ("wwSS", "..SS", 0),
        ("SSfxS", "SS..S", 1),
        ("wwSww", "..S..", 0),  # one sure detection may be a mistake
        ("wwwww", ".....", 0),
        ("SS.....w", "SS.....r", 1),
        ("SS........w", "SS.........", 1),
        ("SS" + "w" * 40, "SS" + "r" * 25 + "." * 15, 1),
        ("SS" + "w" * 20 + "S" + "w" * 20, "SS" + "r" * 20 + "S" + "r" * 20, 0),
    ],
)
def test_a_weak_detection_counts_only_near_a_sure_track(letters, expected, crops):
    rows, crops_taken = instances(scripted(letters))
    stored = {row.frame_index: "r" if row.recovered else "S" for row in rows}
    assert "".join(stored.get(number, ".") for number in range(len(letters))) == expected
    assert len({row.track_id for row in rows}) <= 1 and crops_taken == crops


@pytest.mark.parametrize("seed", range(20))
def test_recovery_only_adds_rows_and_never_repeats_a_track_or_a_detection(seed):
    rng = random.Random(seed)
    script = [
        [replace(find(x + rng.gauss(0, 0.04), 0.5), score=rng.uniform(0.5, 1)) for x in rng.sample([0.3, 0.5, 0.7], 2)]
        for _ in range(16)
    ]
    rows, _ = instances(script)
    sure, without_recovery = [row for row in rows if not row.recovered], instances(script, recovery=False)[0]
    assert [row._replace(track_id=0) for row in sure] == [row._replace(track_id=0) for row in without_recovery]
    assert len(sure) < len(rows)
    assert len({(row.frame_index, row.track_id) for row in rows}) == len(rows)
    assert len({(row.frame_index, row.score) for row in rows}) == len(rows)


def test_weak_detections_have_no_say_in_a_track_s_type():
    sure, weak = find(0.3, 0.5), find(0.32, 0.5)
    track = Track.begin(1, 0, sure)
    track.observe_weak(200, replace(weak, type_scores=weak.type_scores[::-1]))
    assert (track.votes, track.hits, track.box, track.seen_ms) == (list(sure.type_scores), 1, weak.box, 200)
