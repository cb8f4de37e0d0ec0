import numpy as np
import pytest

from indexer.scene.viewport import find_viewport
from indexer.structures.geometry import WHOLE, Size
from tests.support.layouts import TISSUE, through_scope, with_border, with_text

FRAME = through_scope(TISSUE)


@pytest.mark.parametrize("colour", [(70, 70, 80), (255, 255, 255), (0, 40, 160)])
def test_margins_are_cut_away_with_their_captions(colour):
    frame, _ = with_text(with_border(FRAME, colour), (100, 382), 12, (255, 0, 0))
    x0, y0, x1, y1 = find_viewport(frame).in_pixels(Size.of(frame))
    assert 80 <= x0 <= 84 and 20 <= y0 <= 24 and 716 <= x1 <= 720 and 376 <= y1 <= 380


def test_margins_on_two_sides_leave_the_other_edges_alone():
    viewport = find_viewport(with_border(TISSUE)[20:-20])
    assert (viewport.y0, viewport.y1) == (0, 1)
    assert (viewport.x0, viewport.x1) == pytest.approx((0.1, 0.9), abs=0.005)


@pytest.mark.parametrize(
    "frame",
    [
        TISSUE,
        with_border(FRAME, (0, 0, 0)),
        np.full_like(FRAME, 90),
        with_text(np.full_like(FRAME, 90), (99, 99), 60)[0],
    ],
    ids=["no margin", "black margin", "blank", "title card"],
)
def test_other_frames_stay_whole(frame):
    assert find_viewport(frame) == WHOLE
