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
