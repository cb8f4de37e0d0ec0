import numpy as np

from indexer.scene.text import clear_patterns


def test_a_tall_faint_patch_is_cleared_but_not_a_faint_line_or_sure_writing_inside_it():
    probabilities = np.zeros((60, 80), np.float32)
    probabilities[2:6, 10:50] = 0.6
    probabilities[20:50, 10:70] = 0.55
    probabilities[30:33, 20:40] = 0.95
    expected = probabilities * (probabilities != np.float32(0.55))
    clear_patterns(probabilities)
    assert np.array_equal(probabilities, expected)
