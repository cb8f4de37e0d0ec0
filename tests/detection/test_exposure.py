import numpy as np
import pytest

from indexer.detection.exposure import correct_exposure
from indexer.video.drawn_clip import draw_frame, tissue

# About the median colours of the training frames.
USUAL = np.random.default_rng(0).uniform(0.15, 1, (224, 320, 1)) * (225, 140, 135)


def corrected(values):
    image = np.clip(values, 0, 255).round().astype(np.uint8)
    correct_exposure(image)
    return image.astype(float)


def test_a_usual_picture_stays_exactly_as_it_is():
    assert (corrected(USUAL) == USUAL.round()).all()


@pytest.mark.parametrize(
    "spoilt",
    [USUAL * 0.3, USUAL * 0.4 + 120, USUAL * (1, 1, 0.5), USUAL * (1, 1, 1.7)],
    ids=["dark", "haze", "yellow", "blue"],
)
def test_darkness_haze_and_a_tint_are_undone(spoilt):
    assert np.abs(corrected(spoilt) - USUAL).mean() < np.abs(spoilt - USUAL).mean() / 5


def test_a_slow_change_of_the_light_makes_no_jump():
    for spoil in (lambda amount: USUAL * (1 - amount), lambda amount: USUAL * (1 - amount) + 200 * amount):
        means = [corrected(spoil(amount)).mean() for amount in np.linspace(0, 0.7, 141)]
        assert np.abs(np.diff(means)).max() < 4


@pytest.mark.parametrize("colour", [(0, 0, 0), (255, 255, 255), (90, 0, 0), (0, 0, 200)])
def test_a_flat_picture_stays_flat(colour):
    assert np.ptp(corrected(np.full((64, 64, 3), colour)), axis=(0, 1)).max() == 0


def test_the_detector_finds_the_same_in_a_dark_picture_and_leaves_its_input_alone(detector):
    frame = draw_frame(tissue(np.random.default_rng(0)), 8)
    dark = frame // 5
    clear, in_the_dark = detector.detect([frame, dark], detector.spec.min_score)
    assert len(clear) == len(in_the_dark) == 2
    assert (dark == frame // 5).all()
