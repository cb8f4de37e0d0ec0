import cv2
import numpy as np
import pytest
from pycocotools import mask as coco_mask

from indexer.structures.geometry import Box, Size
from indexer.structures.masks import Mask


def enlarged(logits, corners, size):
    """The slow way: the logit of every pixel of the frame."""
    x0, y0, x1, y1 = corners
    canvas = np.full((size.height + 400, size.width + 400), -1, np.float32)
    canvas[y0 + 200 : y1 + 200, x0 + 200 : x1 + 200] = cv2.resize(logits, (x1 - x0, y1 - y0))
    return canvas[200:-200, 200:-200]


@pytest.mark.parametrize("seed", range(60))
def test_rle_is_what_pycocotools_makes_of_the_enlarged_logits(seed):
    random = np.random.default_rng(seed)
    size = Size(*random.integers(40, 200, 2).tolist())
    corner = random.integers(-30, 30, 2)
    corners = [*corner.tolist(), *(corner + random.integers(35, 200, 2)).tolist()]
    logits = cv2.resize(random.normal(size=(5, 5)).astype(np.float32), (28, 28)) + np.float32(random.uniform(-0.5, 1.5))
    expected = enlarged(logits, corners, size)

    rle = Mask(Box(*np.divide(corners, [*size, *size]).tolist()), logits).encode(size)

    if rle is None:
        assert expected.max() < 1e-3
        return
    decoded = coco_mask.decode(rle.as_coco())
    assert np.array_equal((decoded > 0)[abs(expected) > 1e-3], (expected > 0)[abs(expected) > 1e-3])
    assert rle.counts == coco_mask.encode(np.asfortranarray(decoded))["counts"].decode()
    x, y, width, height = cv2.boundingRect(np.ascontiguousarray(decoded))
    assert (rle.area, rle.box) == (decoded.sum(), (x, y, x + width, y + height))


def test_full_empty_and_outside():
    ones, size = np.ones((28, 28), np.float32), Size(30, 20)
    assert coco_mask.decode(Mask(Box(0, 0, 1, 1), ones).encode(size).as_coco()).all()
    assert Mask(Box(0, 0, 1, 1), -ones).encode(size) is None
    assert Mask(Box(1.1, 0, 1.5, 1), ones).encode(size) is None


def test_masks_are_compared_by_their_pixels_and_not_their_boxes():
    upper = np.triu(np.ones((28, 28), np.float32), 2) - 0.5
    one, other = Mask(Box(0, 0, 1, 1), upper), Mask(Box(0, 0, 1, 1), np.ascontiguousarray(upper.T))
    assert (one.shared_with(other), one.shared_with(one)) == (0, 1)
    assert (one.covers(Box(0.7, 0.1, 0.9, 0.3)), other.covers(Box(0.7, 0.1, 0.9, 0.3))) == (1, 0)
