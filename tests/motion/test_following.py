"""The motion stage on drawn frames, in which the camera's and the instrument's motion are known exactly."""

from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from indexer.pipeline.stage import Frame
from indexer.pipeline.stages.motion import FLOW, Stage
from indexer.structures.detections import Detection
from indexer.structures.frames import Sample, State
from indexer.structures.geometry import PICTURE, WHOLE, Size
from indexer.structures.masks import Mask
from indexer.video.drawn_clip import tissue

TISSUE, SIZE, DIAMETER = tissue(np.random.default_rng(0)), Size(640, 360), 734


def frame_with(number, scene, tip, *, brightness=1.0, is_detected=True, state=State.SURGERY):
    """A frame with an instrument that comes from the right, and has a mask but no tip box."""
    x, y = (round(value) for value in tip)
    mask = cv2.line(np.zeros(scene.shape[:2], np.float32), (x, y), (x + 600, y + 200), 1, 36)
    image = np.where(mask[..., None] > 0, np.uint8(60), scene)
    for along in (0, 25, 60):
        cv2.circle(image, (x + along, y + along // 3), 6, (170, 170, 170), -1, cv2.LINE_AA)
    picture = cv2.resize(cv2.convertScaleAbs(image, alpha=brightness), PICTURE)
    frame = Frame(number, Sample(number, 200 * number, 200 * number + 40, SIZE, WHOLE, state, DIAMETER), picture)
    if is_detected:
        logits = cv2.resize(mask, (160, 160), interpolation=cv2.INTER_AREA) - 0.5
        frame.detections = [Detection(0.9, WHOLE, Mask(WHOLE, logits), None, ())]
        frame.tracks = [SimpleNamespace(track_id=1)]
    return frame


def moves_in(frames):
    """Returns each row's move in pixels, by the number of its frame."""
    stage = Stage(None, {})
    stage.process(frames)
    rows = stage.take_rows()[FLOW]
    return {row.frame_index: row.step_ms and (row.dx * DIAMETER, row.dy * DIAMETER) for row in rows}


@pytest.mark.parametrize("seed", range(8))
def test_the_camera_s_motion_is_told_from_the_instrument_s(seed):
    rng = np.random.default_rng(seed)
    (dx, dy), zoom, degrees = rng.uniform(-15, 15, 2), rng.uniform(0.97, 1.03), rng.uniform(-2, 2)
    camera = cv2.getRotationMatrix2D((319.5, 179.5), -degrees, zoom) + np.array([[0, 0, dx], [0, 0, dy]])
    moved = cv2.warpAffine(TISSUE, camera, SIZE, borderMode=cv2.BORDER_REFLECT)
    tip, own_move = np.array([360, 170]), rng.uniform(-1, 1, 2) * (110, 60)
    later = frame_with(1, moved, camera @ (*tip, 1) + own_move, brightness=rng.uniform(0.8, 1.1))
    frames = [frame_with(0, TISSUE, tip), later]
    assert moves_in(frames) == {0: None, 1: pytest.approx(own_move, abs=3)}
    first, second = (frame.sample.camera for frame in frames)
    assert first is None and second[:2] == pytest.approx((dx, dy), abs=1.5)
    assert second[2:] == pytest.approx((zoom, np.radians(degrees)), abs=0.008)


def test_an_instrument_that_the_detector_misses_is_followed_for_one_step():
    frames = [frame_with(n, TISSUE, (360 + 4 * n, 170), is_detected=n == 0) for n in range(3)]
    assert moves_in(frames) == {0: None, 1: pytest.approx((4, 0), abs=1)}


def test_nothing_is_measured_across_a_cut_or_a_view_from_outside():
    other = tissue(np.random.default_rng(1))
    frames = [
        frame_with(0, TISSUE, (360, 170)),
        frame_with(1, other, (400, 170)),
        frame_with(2, other, (400, 170), is_detected=False, state=State.OUT_OF_BODY),
        frame_with(3, other, (420, 170)),
    ]
    assert moves_in(frames) == {0: None, 1: None, 3: None}
