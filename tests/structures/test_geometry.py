import numpy as np
import pytest
from pycocotools import mask as coco_mask

from indexer.structures.geometry import Box, Size, box_ious


def random_boxes(random, count):
    corners = random.uniform(-0.2, 1, (count, 2))
    return np.hstack([corners, corners + random.uniform(0.001, 0.6, (count, 2))])


def test_both_forms_of_iou_agree_with_pycocotools():
    boxes = random_boxes(np.random.default_rng(0), 40)
    sized = np.hstack([boxes[:, :2], boxes[:, 2:] - boxes[:, :2]])
    expected = coco_mask.iou(sized, sized, [0] * len(boxes))
    assert box_ious(boxes, boxes) == pytest.approx(expected)
    assert np.array([[Box(*a).iou(Box(*b)) for b in boxes] for a in boxes]) == pytest.approx(expected)


def test_any_box_becomes_whole_pixels_inside_the_frame():
    random = np.random.default_rng(1)
    for box in random_boxes(random, 500):
        size = Size(*random.integers(1, 50, 2).tolist())
        x0, y0, x1, y1 = Box(*box).in_pixels(size)
        assert 0 <= x0 < x1 <= size.width and 0 <= y0 < y1 <= size.height


def test_a_box_in_a_crop_is_placed_in_the_frame():
    assert Box(0.5, 0, 1, 0.25).out_of(Box(0.2, 0.4, 0.6, 0.8)) == pytest.approx((0.4, 0.4, 0.6, 0.5))
