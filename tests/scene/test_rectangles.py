import numpy as np
import pytest

from indexer.scene.rectangles import patches_of, rectangles_of


@pytest.mark.parametrize("seed", range(20))
def test_the_rectangles_hold_every_cell_above_the_threshold(seed):
    random = np.random.default_rng(seed)
    probabilities = np.zeros((40, 60), np.float32)
    for y, x, height, width in random.integers(1, 36, (4, 4)):
        probabilities[y : y + height // 2, x : x + width] = 0.9
    covered = np.zeros_like(probabilities, bool)
    for patch in patches_of(probabilities, 0.5, gap=seed % 4):
        for x0, y0, x1, y1 in rectangles_of(patch.mask, *patch.box[:2]):
            covered[y0:y1, x0:x1] = True
    assert covered[probabilities > 0.5].all()


def test_a_bar_that_touches_an_inset_does_not_become_one_large_box():
    mask = np.zeros((40, 60), np.uint8)
    mask[:4] = mask[:20, 45:] = 1
    assert sum((x1 - x0) * (y1 - y0) for x0, y0, x1, y1 in rectangles_of(mask, 0, 0)) == mask.sum()
