import cv2
import numpy as np
import pytest

from indexer.scene.edges import sharp_rectangles
from indexer.structures.geometry import Size
from tests.support.layouts import TISSUE


def rectangles_in(frame):
    return [box.in_pixels(Size.of(frame)) for box in sharp_rectangles(frame)]


@pytest.mark.parametrize("box", [(200, 100, 360, 190), (0, 0, 150, 100), (250, 260, 400, 360)])
def test_an_inset_is_found_even_in_the_colours_of_tissue(box):
    x0, y0, x1, y1 = box
    frame = TISSUE.copy()
    frame[y0:y1, x0:x1] = TISSUE[::-1, ::-1][y0:y1, x0:x1] * 0.7
    assert rectangles_in(frame) == [pytest.approx(box, abs=2)]


def test_both_of_two_pictures_side_by_side_are_rectangles():
    frame = np.hstack([TISSUE[::-1, :200] // 2, TISSUE[:, 200:]])
    halves = (0, 0, 200, 360), (200, 0, 640, 360)
    assert sorted(rectangles_in(frame)) == [pytest.approx(half, abs=2) for half in halves]


def test_tissue_and_a_blank_frame_have_no_rectangle():
    assert rectangles_in(TISSUE) == rectangles_in(np.zeros_like(TISSUE)) == []


def test_soft_ramps_of_light_are_not_edges():
    frame = np.full_like(TISSUE, 40)
    frame[100:260, 200:440] = 250
    assert len(rectangles_in(frame)) == 1
    assert rectangles_in(cv2.GaussianBlur(frame, (0, 0), 8)) == []
