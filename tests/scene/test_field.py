import cv2
import numpy as np
import pytest

from indexer.scene.field import find_field


@pytest.mark.parametrize("exposure", [1, 0.6, 0.33])
@pytest.mark.parametrize(("border", "black"), [(0, 20), (16, 33)], ids=["full range", "video range"])
def test_an_underexposed_field_keeps_its_dim_rim(exposure, border, black):
    light = np.zeros((270, 480), np.uint8)
    cv2.circle(light, (240, 135), 180, 30, cv2.FILLED)
    cv2.circle(light, (240, 135), 120, 160, cv2.FILLED)
    noise = np.random.default_rng(0).integers(0, 4, light.shape)
    frame = (border + light * exposure + noise).astype(np.uint8)
    assert find_field(frame, black) == pytest.approx((60 / 480, 0, 420 / 480, 1), abs=0.01)
