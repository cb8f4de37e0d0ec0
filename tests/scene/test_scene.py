import cv2
import numpy as np
import pytest

from indexer.pipeline.stages.scene import SceneStage
from indexer.structures.frames import Sample
from indexer.structures.geometry import PICTURE, Size
from indexer.structures.resizing import RgbFrame
from indexer.video.drawn_clip import tissue

TISSUE = tissue(np.random.default_rng(0))


def through_scope(image):
    return image * cv2.circle(np.zeros_like(image), (320, 180), 250, (1, 1, 1), -1)


def watched(frames):
    stage, picture = SceneStage(), np.empty((PICTURE.height, PICTURE.width, 3), np.uint8)
    for number, frame in enumerate(frames):
        yield stage.process(Sample(number, 200 * number, 200 * number + 40, Size.of(frame)), RgbFrame(frame), picture)


def test_the_field_is_found_in_its_borders_whatever_is_written_on_them():
    frame = cv2.putText(through_scope(TISSUE), "CO2 12", (2, 20), 0, 0.5, (255, 255, 255))
    (sample,) = watched([np.pad(frame, ((200, 160), (500, 140), (0, 0)))])
    assert sample.field.in_pixels(sample.size) == pytest.approx((570, 200, 1070, 560), abs=10)
    assert sample.diameter == pytest.approx(500, abs=15)


@pytest.mark.parametrize("seed", range(8))
def test_the_camera_s_motion_is_that_of_the_scene_and_not_of_an_instrument(seed):
    rng = np.random.default_rng(seed)
    (dx, dy), zoom, degrees = rng.uniform(-15, 15, 2), rng.uniform(0.97, 1.03), rng.uniform(-2, 2)
    motion = cv2.getRotationMatrix2D((319.5, 179.5), -degrees, zoom) + np.array([[0, 0, dx], [0, 0, dy]])
    moved = cv2.warpAffine(TISSUE, motion, (640, 360), borderMode=cv2.BORDER_REFLECT)
    views = [
        cv2.line(view.copy(), (640, 300), tip, (70, 70, 70), 30)
        for view, tip in [(TISSUE, (400, 200)), (moved, (370, 150))]
    ]
    first, second = watched(map(through_scope, views))
    assert first.camera is None and second.camera[:2] == pytest.approx((dx, dy), abs=1.5)
    assert second.camera[2:] == pytest.approx((zoom, np.radians(degrees)), abs=0.008)
