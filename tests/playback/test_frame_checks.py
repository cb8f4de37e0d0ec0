from itertools import islice
from unittest.mock import patch

import numpy as np

from indexer.playback import frame_checks
from indexer.playback.frame_checks import FrameJudge
from indexer.playback.seeking import Anchor, frames_from
from indexer.scene.judging import DOUBTFUL


def test_using_a_recent_layout_misses_no_doubt_where_a_real_scope_leaves_the_body(data):
    with (data / "videos/out-of-body/part_2.mp4").open("rb") as file:
        frames = list(islice(frames_from(file, Anchor(0, 0, None)), 125))
        own = np.array([FrameJudge().probability(frame) for frame in frames])
        with patch.object(frame_checks, "PictureFinder", wraps=frame_checks.PictureFinder) as layouts:
            quick = np.array(list(map(FrameJudge().probability, frames)))
    is_doubtful = own >= DOUBTFUL
    assert is_doubtful.sum() > 20 and np.array_equal(quick[is_doubtful], own[is_doubtful])
    assert layouts.call_count < 100
