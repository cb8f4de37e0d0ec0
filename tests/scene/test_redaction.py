import cv2
import numpy as np
import pytest

from indexer.scene.redaction import Redactor
from indexer.structures.frames import Eye
from indexer.training.scene.layout_sources import read_clip
from tests.support.layouts import (
    INSET,
    TISSUE,
    beside_room,
    packed,
    through_scope,
    with_border,
    with_inset,
    with_status_bar,
    with_text,
)

FRAME = through_scope(TISSUE)


def redacted(frame, redactor=None):
    frame = frame.copy()
    (redactor or Redactor()).cover(frame)
    return frame


def needless_share(before, after, secret):
    """Returns the share of the visible picture that has changed further than 20 pixels from the secret."""
    is_far = cv2.dilate(secret.astype(np.uint8), np.ones((41, 41), np.uint8)) == 0
    is_visible = before.max(axis=2) > 40
    return (before != after).any(axis=2)[is_far & is_visible].mean()


def check_covered(frame, secret):
    after = redacted(frame)
    assert after[secret].any(axis=1).mean() < 0.01
    assert needless_share(frame, after, secret) < 0.01


def mask(frame, *places):
    secret = np.zeros(frame.shape[:2], bool)
    for place in places:
        secret[place] = True
    return secret


@pytest.mark.parametrize("size", [11, 18, 34])
@pytest.mark.parametrize("colour", [(255, 255, 255), (255, 255, 0), (0, 255, 0), (60, 220, 255)])
@pytest.mark.parametrize("place", [(4, 4), (150, 170), (260, 320)])
def test_a_name_is_covered_in_a_single_frame(size, colour, place):
    check_covered(*with_text(FRAME, place, size, colour))


def test_small_text_in_a_large_frame_is_covered():
    check_covered(*with_text(cv2.resize(FRAME, (1920, 1080)), (800, 900), 22))


def test_an_inset_a_room_beside_the_field_and_a_status_bar_are_covered():
    check_covered(with_inset(FRAME), mask(FRAME, INSET))
    check_covered(with_inset(TISSUE, np.s_[200:, :240]), mask(FRAME, np.s_[200:, :240]))
    check_covered(beside_room(FRAME), mask(beside_room(FRAME), np.s_[:, :240]))
    check_covered(with_status_bar(FRAME), mask(FRAME, np.s_[-32:]))


def test_a_grey_border_is_covered():
    frame = with_border(FRAME)
    check_covered(frame, ~mask(frame, np.s_[17:-17, 80:-80]))


def test_both_eyes_are_redacted_when_the_index_does_not_know_of_3d():
    frame, ink = with_text(with_inset(FRAME), (150, 300))
    secret = (ink | mask(frame, INSET)).astype(np.uint8)
    check_covered(packed(frame, Eye.LEFT), packed(secret, Eye.LEFT) > 0)


def test_a_title_card_keeps_nothing_but_its_colour_and_its_covers():
    card, ink = with_text(np.full_like(FRAME, 200), (60, 120), 70, (120, 0, 0), "Jane Doe")
    after = redacted(card)
    assert set(np.unique(after).tolist()) <= {0, 200} and len(np.unique(after[ink])) == 1


def test_a_blank_box_has_nothing_to_hide():
    frame = FRAME.copy()
    frame[60:160, 70:230] = 255
    assert (redacted(frame)[60:160, 70:230] == 255).all()


def test_the_room_beside_the_field_stays_covered_when_the_scope_goes_dark():
    redactor = Redactor()
    for frame in [FRAME] * 3 + [np.zeros_like(FRAME)] * 2:
        assert not redacted(beside_room(frame), redactor)[:, :240].any()


@pytest.mark.parametrize("size", [(1, 1), (2, 40), (33, 17), (360, 640)])
def test_frames_of_any_size_can_be_redacted(size):
    assert redacted(cv2.resize(FRAME, size)).shape == (size[1], size[0], 3)


# The networks did not learn from the videos and the photographs below.


def test_no_surgery_is_covered_even_when_the_camera_stands_still(data):
    for path in sorted((data / "videos/full-size").iterdir()):
        redactor = Redactor()
        frames = [cv2.resize(frame, (854, 480)) for frame in read_clip(path, 6, step=10)]
        for frame in frames + frames[-1:] * 4:
            assert needless_share(frame, redacted(frame, redactor), mask(frame)) < 0.01


def test_names_and_insets_are_covered_on_real_surgery(data):
    random = np.random.default_rng(0)
    photographs = sorted((data / "scenes/photographs").iterdir())[::10]
    for frame in read_clip(data / "faults/pictures/clean.mp4", 6, step=20):
        place = int(random.integers(400)), int(random.integers(330))
        check_covered(*with_text(frame, place, int(random.integers(13, 26))))
        photograph = cv2.imread(str(random.choice(photographs)), cv2.IMREAD_COLOR_RGB)
        check_covered(with_inset(frame, picture=photograph), mask(frame, INSET))
