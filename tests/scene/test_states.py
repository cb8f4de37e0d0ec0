from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest

from indexer.pipeline.stages.scene import MEMORY_SAMPLES
from indexer.pipeline.stills import images_below, read_image
from indexer.scene import states
from indexer.scene.body import outside_probability
from indexer.scene.judging import CLEARLY_INSIDE, PLAINLY_OUTSIDE
from indexer.scene.picture import find_picture
from indexer.scene.states import StateJudge, picture_outside_probability, state_of
from indexer.structures.frames import Sample, State
from indexer.structures.geometry import Size
from indexer.training.scene.body_conditions import CONDITIONS, monochrome
from indexer.video.drawn_clip import tissue
from tests.support.filming import film, frames_of
from tests.support.outside import room

TISSUE = tissue(np.random.default_rng(0))
ROOM = room(TISSUE)
BARS = np.uint8([[[191, 191, 191], [191, 191, 0], [0, 191, 191], [0, 191, 0], [191, 0, 191], [191, 0, 0], [0, 0, 191]]])


def flat(*colour):
    return np.full_like(TISSUE, colour)


def through_scope(image):
    return image * cv2.circle(np.zeros_like(image), (320, 180), 250, (1, 1, 1), -1)


def with_small_room(image):
    image[140:220, 270:370] = room((100, 80))
    return image


@pytest.mark.parametrize(
    ("frame", "state"),
    [
        (through_scope(TISSUE), State.SURGERY),
        (flat(0, 0, 0), State.BLANK),
        (flat(255, 255, 255), State.BLANK),
        (np.random.default_rng(0).integers(8, 20, TISSUE.shape, np.uint8), State.BLANK),
        (through_scope(flat(128, 128, 128)), State.BLANK),
        (cv2.putText(flat(0, 0, 0), "NO SIGNAL", (250, 180), 0, 0.7, (255, 255, 255)), State.BLANK),
        (cv2.resize(BARS, (640, 360), interpolation=cv2.INTER_NEAREST), State.COLOUR_BARS),
        (flat(0, 0, 255), State.CENSORED),
        (cv2.putText(flat(10, 20, 200), "censored", (250, 180), 0, 1, (255, 255, 255), 2), State.CENSORED),
        (ROOM, State.OUT_OF_BODY),
        (through_scope(ROOM), State.OUT_OF_BODY),
    ],
)
def test_states(frame, state):
    picture, _ = find_picture(frame)
    assert state_of(picture) == state
    shows_a_scene = state in (State.SURGERY, State.OUT_OF_BODY)
    assert (picture_outside_probability(picture) is not None) == shows_a_scene


@pytest.mark.parametrize(
    "picture", [ROOM // 12, ROOM // 10 + 225, with_small_room(flat(255, 255, 255)), with_small_room(flat(0, 0, 255))]
)
def test_a_dark_or_pale_or_small_view_of_a_room_is_not_blank(picture):
    assert state_of(picture) == State.OUT_OF_BODY


@pytest.mark.parametrize("seed", range(4))
def test_the_drawn_views_are_plain_at_any_size(seed, clips, tmp_path):
    frames = frames_of(clips(0, 16, tmp_path / "a.mp4"))[::50] if seed == 0 else [tissue(np.random.default_rng(seed))]
    for size in (Size(640, 360), Size(160, 90), Size(64, 64), Size(720, 1280)):
        assert outside_probability(room(size, seed)) >= PLAINLY_OUTSIDE
        for frame in frames:
            assert outside_probability(cv2.resize(frame, size, interpolation=cv2.INTER_AREA)) < CLEARLY_INSIDE


def test_threads_get_the_same_answers():
    pictures = [TISSUE, ROOM, TISSUE // 2 + ROOM // 2] * 20
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(outside_probability, pictures)) == list(map(outside_probability, pictures))


@pytest.mark.parametrize(("picture", "state"), [(ROOM, State.OUT_OF_BODY), (flat(0, 0, 0), State.BLANK)])
def test_a_corrected_stretch_is_surgery_and_keeps_its_probability(picture, state):
    judge = StateJudge([(200, 600)])
    samples = [judge.judge(Sample(n, 200 * n, 200 * n + 40, Size.of(picture)), picture) for n in range(4)]
    assert [sample.state for sample in samples] == [state, State.SURGERY, State.SURGERY, state]
    assert {sample.outside_probability for sample in samples} == {picture_outside_probability(picture)}


def test_a_sure_answer_is_reused_only_briefly_and_never_across_a_cut(monkeypatch):
    judged = []
    monkeypatch.setattr(states, "outside_probability", lambda image: judged.append(1) or outside_probability(image))
    dark_tissue, dark_room = TISSUE // 8, ROOM // 12
    pictures = [*[TISSUE] * 6, ROOM, ROOM, dark_tissue, dark_room]
    judge = StateJudge()
    samples = [judge.judge(Sample(5 * n, 200 * n, 200 * n + 40, Size(1, 1)), item) for n, item in enumerate(pictures)]
    assert [n for n, sample in enumerate(samples) if sample.state != State.SURGERY] == [6, 7, 9]
    assert len(judged) == 2 + 4


def test_a_single_view_of_the_room_is_found_and_a_resume_says_the_same_of_each_sample(read, tmp_path):
    frames = [np.roll(TISSUE[::4, ::4], n // 9, 1) for n in range(200)]
    frames[MEMORY_SAMPLES] = room(frames[0])
    whole = [sample for sample, _ in read(film(tmp_path / "a.mp4", frames), look=len)]
    assert [sample.frame_index for sample in whole if sample.state != State.SURGERY] == [MEMORY_SAMPLES]
    for first in (128, 176, 192):
        assert [sample for sample, _ in read(tmp_path / "a.mp4", look=len, first_sample=first)] == whole[first:]


# The shipped network did not learn from the videos and the photographs below.


def test_real_surgery_is_inside_whatever_its_colours_are(read, data):
    paths = sorted((data / "videos/full-size").iterdir())
    pictures = [picture for path in paths for _, picture in read(path, 1)]
    assert np.mean([outside_probability(picture) < CLEARLY_INSIDE for picture in pictures]) > 0.98
    found = [state_of(condition(picture)) for condition in CONDITIONS.values() for picture in pictures]
    assert np.mean([state != State.SURGERY for state in found]) < 0.005


def test_photographs_are_outside(data):
    photographs = [read_image(path) for path in images_below(data / "scenes/photographs")[::10]]
    views = [view for image in photographs for view in (image, monochrome(image))]
    assert np.mean([state_of(find_picture(view)[0]) != State.OUT_OF_BODY for view in views]) < 0.01
