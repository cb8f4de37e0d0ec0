import numpy as np

from indexer.appearance.scenes import colour_statistics, scene_image

TISSUE = (np.random.default_rng(0).uniform(0.8, 1.2, (196, 308, 3)) * (170, 95, 85)).astype(np.uint8)


def colours(picture):
    """Returns (absolute or relative, quantile, redness or yellowness or haze)."""
    return colour_statistics(scene_image(picture)).reshape(2, -1, 3)


def test_blood_and_smoke_change_the_colours_and_a_black_border_does_not():
    bloody, bordered, smoky = TISSUE.copy(), TISSUE.copy(), TISSUE // 2 + 100
    bloody[:90, :100] = (150, 20, 25)
    bordered[:, :61] = 3
    plain = colours(TISSUE)
    assert (colours(bloody) - plain)[:, -1, 0].min() > 1 and abs(colours(bloody) - plain)[0, 3].max() < 0.05
    assert (colours(smoky) - plain)[0, :, 2].min() > 0.3
    assert np.median(abs(colours(bordered) - plain)) < 0.01 and abs(colours(bordered) - plain)[:, 1:].max() < 0.05


def test_a_black_picture_has_colours_too():
    assert np.isfinite(colours(TISSUE * 0)).all()
