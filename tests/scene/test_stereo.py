import cv2
import numpy as np
import pytest

from indexer.pipeline.stills import images_below, read_image
from indexer.scene.stereo import find_eye, judge_eye, one_eye
from indexer.structures.frames import Eye
from indexer.structures.geometry import Size
from tests.support.layouts import TISSUE, beside_room, packed, through_scope, with_border, with_text

FRAME = through_scope(TISSUE)
PACKINGS = [eye for eye in Eye if eye != Eye.WHOLE]


@pytest.mark.parametrize("eye", PACKINGS)
def test_each_packing_is_recognised_and_gives_back_the_first_eye(eye):
    frame = packed(FRAME, eye)
    assert find_eye(frame) == eye
    assert one_eye(frame, eye).shape == FRAME.shape
    assert cv2.absdiff(one_eye(frame, eye), FRAME).mean() < 2


def with_the_same_caption_twice(frame):
    return with_text(with_text(frame, (40, 100))[0], (360, 100))[0]


@pytest.mark.parametrize(
    "frame",
    [
        FRAME,
        with_border(FRAME),
        beside_room(FRAME),
        np.hstack([TISSUE, TISSUE[:, ::-1]]),
        with_the_same_caption_twice(FRAME),
        TISSUE[:, :1].repeat(640, axis=1),
        TISSUE[:1].repeat(360, axis=0),
    ],
    ids=["plain", "border", "room", "mirrored", "captions", "level stripes", "upright stripes"],
)
def test_halves_that_only_resemble_each_other_are_not_3d(frame):
    assert find_eye(frame) == Eye.WHOLE


def test_a_blank_frame_cannot_tell():
    assert judge_eye(np.zeros_like(FRAME), Size.of(FRAME)) is None


def test_real_frames_are_3d_only_when_they_are_packed(data):
    frames = [read_image(path) for path in images_below(data / "scenes/intermountain/inside")[::3]]
    assert {find_eye(frame) for frame in frames} == {Eye.WHOLE}
    assert np.mean([find_eye(packed(frame, eye)) == eye for frame in frames for eye in PACKINGS]) > 0.95
