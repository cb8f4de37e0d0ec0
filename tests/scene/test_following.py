from dataclasses import replace

import cv2
import numpy as np
import pytest

from indexer.pipeline.stages.scene import SceneStage, warm_up_start
from indexer.scene import following
from indexer.scene.field import picture_of
from indexer.scene.following import EYE_RETRY, PERIOD, RECHECK_SAMPLES
from indexer.structures.frames import Eye, Sample, State
from indexer.structures.geometry import PICTURE, Box, Size
from indexer.structures.resizing import RgbFrame
from tests.support.filming import film, frames_of
from tests.support.layouts import (
    TISSUE,
    beside_room,
    packed,
    through_scope,
    with_border,
    with_inset,
    with_status_bar,
    with_text,
)

FRAME = through_scope(TISSUE)
BLACK = np.zeros_like(FRAME)


def follow(frames, first=0):
    """Yields each frame's sample and picture, from that number on. None stands for an unreadable frame."""
    stage = SceneStage()
    for number, frame in enumerate(frames[first:], first):
        picture = np.zeros((PICTURE.height, PICTURE.width, 3), np.uint8)
        if frame is None:
            yield (
                stage.process(Sample(number, number, number + 1, Size(0, 0), state=State.UNREADABLE), None, picture),
                picture,
            )
        else:
            yield stage.process(Sample(number, number, number + 1, Size.of(frame)), RgbFrame(frame), picture), picture


@pytest.mark.parametrize(
    ("frame", "field"),
    [
        (with_border(FRAME), (150, 20, 650, 380)),
        (with_border(FRAME, (235, 235, 235)), (150, 20, 650, 380)),
        (with_inset(FRAME), (70, 0, 570, 360)),
        (beside_room(FRAME), (310, 0, 810, 360)),
        (with_status_bar(with_border(FRAME)[:, 80:-80]), (70, 20, 570, 368)),
        (with_text(FRAME, (0, 285), 34, text="DOE, Jane 1961-04-02 Theatre 4 No 88213 A")[0], (70, 0, 570, 360)),
        *((packed(FRAME, eye), (70, 0, 570, 360)) for eye in Eye if eye != Eye.WHOLE),
    ],
)
def test_the_field_and_its_diameter_are_those_of_the_plain_frame(frame, field):
    ((sample, _),) = follow([frame])
    assert sample.state == State.SURGERY
    assert sample.field.in_pixels(sample.size) == pytest.approx(field, abs=8)
    assert sample.diameter == pytest.approx(500, abs=15)


def test_an_inset_is_painted_over_for_as_long_as_it_is_there():
    frames = [FRAME] * 10 + [with_inset(FRAME)] * 10 + [FRAME] * 2
    pictures = [picture for _, picture in follow(frames)]
    # Tissue is red, and the room is grey and blue.
    bluish = [np.count_nonzero(picture[..., 2] > np.maximum(picture[..., 0], 60)) for picture in pictures]
    assert np.count_nonzero(frames[10][..., 2] > np.maximum(frames[10][..., 0], 60)) > 5000
    assert max(bluish) < 50
    assert np.array_equal(pictures[-2], pictures[0])


def test_an_instrument_that_was_once_taken_for_an_overlay_is_soon_shown_again(monkeypatch):
    mistakes, survey = [(Box(0.4, 0.4, 0.6, 0.6),)], following.survey

    def survey_with_one_mistake(pixels):
        return replace(survey(pixels), overlays=mistakes.pop() if mistakes else ())

    monkeypatch.setattr(following, "survey", survey_with_one_mistake)
    is_whole = [np.array_equal(picture, picture_of(FRAME)[0]) for _, picture in follow([FRAME] * 12)]
    assert is_whole == [False] * RECHECK_SAMPLES + [True] * (12 - RECHECK_SAMPLES)


def test_3d_is_noticed_soon_after_a_fade_and_kept_through_blank_frames():
    stereo = packed(FRAME, Eye.LEFT_SQUEEZED)
    fade = [cv2.convertScaleAbs(stereo, alpha=step / 20) for step in range(20)]
    eyes = [sample.eye for sample, _ in follow([*fade, *[stereo] * EYE_RETRY, *[BLACK] * PERIOD, FRAME])]
    assert eyes[0] == eyes[-1] == Eye.WHOLE
    assert set(eyes[len(fade) : -1]) == {Eye.LEFT_SQUEEZED}


@pytest.mark.parametrize("seed", range(2))
def test_a_resumed_run_gives_the_same_samples_and_pictures_whatever_the_layout_does(seed):
    random = np.random.default_rng(seed)
    views = [FRAME, with_inset(FRAME), with_border(FRAME), packed(FRAME, Eye.LEFT_SQUEEZED), packed(FRAME, Eye.TOP)]
    views = [cv2.resize(view, None, fx=0.4, fy=0.4) for view in (*views, BLACK)] + [None]
    frames = []
    while len(frames) < 6 * PERIOD:
        frames += [views[random.integers(len(views))]] * random.choice([1, 3, 12, 40])
    # Only the 3D before it tells which eye these blank frames have.
    frames[2 * PERIOD : 4 * PERIOD + 20] = [views[3]] * 30 + [views[5]] * (2 * PERIOD - 10)
    whole = [(sample, picture.sum()) for sample, picture in follow(frames)]
    assert whole[4 * PERIOD + 10][0].eye == Eye.LEFT_SQUEEZED
    for first in (4 * PERIOD + 40, 5 * PERIOD + 37):
        start = warm_up_start(first)
        resumed = [(sample, picture.sum()) for sample, picture in follow(frames, start)]
        assert resumed[first - start :] == whole[first:]


def test_the_decoder_resumes_a_video_with_overlays_exactly(read, tmp_path):
    moving = [cv2.resize(through_scope(np.roll(TISSUE, number, 1)), (256, 144)) for number in range(5 * PERIOD)]
    frames = [with_inset(frame, np.s_[5:55, 180:250]) if n % 90 > 40 else frame for n, frame in enumerate(moving)]
    path = film(tmp_path / "a.mp4", frames)
    first = 4 * PERIOD + 48
    assert warm_up_start(first) > 0
    assert read(path, look=np.sum, first_sample=first) == read(path, look=np.sum)[first:]


def test_an_ordinary_recording_is_left_alone_and_seldom_surveyed(data, monkeypatch):
    surveys = []
    survey = following.survey
    monkeypatch.setattr(following, "survey", lambda pixels: surveys.append(1) or survey(pixels))
    frames = frames_of(data / "faults/pictures/clean.mp4")
    for frame, (sample, picture) in zip(frames, follow(frames), strict=True):
        assert sample.eye == Eye.WHOLE and np.array_equal(picture, picture_of(frame)[0])
    assert 0 < len(surveys) <= len(frames) / 25


def test_a_black_box_over_the_field_is_not_painted_over():
    frame = TISSUE.copy()
    frame[80:130, :70] = 0
    ((_, picture),) = follow([frame])
    assert np.array_equal(picture, picture_of(frame)[0])
