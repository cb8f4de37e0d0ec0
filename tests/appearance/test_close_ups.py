import math

import cv2
import numpy as np
import pytest

from indexer.appearance.close_ups import CLOSE_UP, close_up_quality, cut_close_up
from indexer.structures.detections import Detection
from indexer.structures.geometry import PICTURE, WHOLE, Box
from indexer.structures.masks import Mask

HEIGHT = 600


def drawn(entry, tip, aspect, *, is_round=False):
    """A picture and its mask. A grey shaft goes from `entry` to a green disc at `tip`, in fractions of the field."""
    size = np.array([round(HEIGHT * aspect), HEIGHT])
    field, mask = np.full((*size[::-1], 3), (170, 60, 60), np.uint8), np.zeros(size[::-1], np.uint8)
    start, end = (tuple(np.round(np.array(point) * size).astype(int).tolist()) for point in (entry, tip))
    cv2.line(field, start, end, (120, 120, 120), 60)
    cv2.line(mask, start, end, 255, 60)
    cv2.circle(field, end, 24, (0, 255, 0), -1)
    if is_round:
        is_lit = cv2.circle(np.zeros_like(mask), (HEIGHT // 2, HEIGHT // 2), HEIGHT // 2, 1, -1)
        field, mask = field * is_lit[..., None], mask * is_lit
    return cv2.resize(field, PICTURE, interpolation=cv2.INTER_AREA), mask


def disc_in(close_up):
    """The centre and the sides of the green disc, in fractions of the close-up's width."""
    x, y, width, height = cv2.boundingRect((close_up.pixels[..., 1] > 200).view(np.uint8))
    return np.array([x + width / 2, y + height / 2, width, height]) / CLOSE_UP.width


@pytest.mark.parametrize(("aspect", "is_round"), [(1, True), (4 / 3, False), (16 / 9, False)])
def test_a_close_up_has_the_tip_at_its_right_and_in_its_true_shape(aspect, is_round):
    random = np.random.default_rng(0)
    for angle in np.linspace(0, 2 * math.pi, 24, endpoint=False):
        entry = 0.5 + 0.9 * np.array([math.cos(angle), math.sin(angle)])
        picture, mask = drawn(entry, random.uniform(0.4, 0.6, 2), aspect, is_round=is_round)
        close_up = cut_close_up(picture, mask, aspect)
        x, y, width, height = disc_in(close_up)
        assert x == pytest.approx(0.8, abs=0.04) and y == pytest.approx(0.25, abs=0.02)
        assert width == pytest.approx(height, rel=0.15) and width == pytest.approx(0.16, abs=0.03)
        assert close_up.mask[close_up.pixels[..., 1] > 200].min() > 127 and not close_up.mask[0].any()


def test_the_tip_is_the_end_that_touches_no_edge_even_if_it_is_farther_from_the_centre():
    picture, mask = drawn((0.55, -0.1), (0.1, 0.85), 16 / 9)
    assert disc_in(cut_close_up(picture, mask, 16 / 9))[0] == pytest.approx(0.8, abs=0.04)


def test_a_detector_s_mask_and_a_stored_one_give_the_same_close_up():
    picture, mask = drawn((1.1, 0.9), (0.5, 0.4), 4 / 3)
    logits = cv2.resize(mask, (200, 200), interpolation=cv2.INTER_AREA).astype(np.float32) - 127
    first, second = cut_close_up(picture, Mask(WHOLE, logits), 4 / 3), cut_close_up(picture, mask > 0, 4 / 3)
    assert disc_in(first) == pytest.approx(disc_in(second), abs=0.015)


def test_any_mask_gives_a_close_up_unless_it_is_next_to_empty():
    picture, mask = drawn((1.1, 0.9), (0.5, 0.4), 1)
    speck, line = np.zeros((2, 168, 240), bool)
    speck[5:7, 5:7] = line[0] = True
    assert cut_close_up(picture, mask * 0, 1) is None and cut_close_up(picture, speck, 1) is None
    for odd in line, np.ones_like(line), Mask.ellipse(Box(-0.2, 0.7, 0.2, 1.3)):
        close_up = cut_close_up(picture, odd, 1)
        assert close_up.pixels.shape == (CLOSE_UP.height, CLOSE_UP.width, 3) and close_up.mask.any()


def test_a_sharp_large_and_sure_instrument_has_the_best_quality():
    picture, _ = drawn((1.1, 0.5), (0.5, 0.5), 4 / 3)

    def quality(picture, box, score=0.95):
        return close_up_quality(picture, Detection(score, box, Mask.ellipse(box), None, ()))

    large, small = Box(0.45, 0.42, 1, 0.58), Box(0.45, 0.45, 0.55, 0.55)
    worse = quality(cv2.blur(picture, (15, 15)), large), quality(picture, small), quality(picture, large, 0.5)
    assert 0 <= min(worse) <= max(worse) < 0.8 * quality(picture, large) < 0.8
