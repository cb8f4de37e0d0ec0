"""A seek leaves out what it can on its way, and still gives exactly the frames that reading the whole file gives."""

from itertools import islice

import numpy as np
import pytest

from indexer.playback.seeking import Anchor, frames_from, keyframes_before
from indexer.video.container import open_video
from indexer.video.counting_reader import CountingReader
from indexer.video.packets import no_heartbeat
from indexer.video.survey import Damage
from tests.support.formats import FORMATS


def origin_of(file):
    with open_video(file) as video:
        reader = CountingReader(video, 1, no_heartbeat, Damage())
        list(reader.frames())
        return reader.clock.origin if reader.clock.is_steady else None


@pytest.mark.parametrize("name", ["closed.mp4", "open-gop.mp4", "hevc.mp4", "mpeg2.ts", "xvid.avi"])
def test_a_seek_changes_no_pixel(tmp_path, name):
    FORMATS[name](tmp_path / name)
    with (tmp_path / name).open("rb") as file:
        origin = origin_of(file)
        every = [(frame.time_ms, frame.pixels()) for frame in frames_from(file, Anchor(0, 0, None))]
        for number in range(20, 80):
            frames = list(islice(frames_from(file, Anchor(number, every[number][0], origin)), 4))
            for frame, (time_ms, pixels) in zip(frames, every[number : number + 4], strict=True):
                assert frame.time_ms == time_ms and np.array_equal(frame.pixels(), pixels)


def test_keyframes_are_found_without_decoding(tmp_path):
    FORMATS["closed.mp4"](tmp_path / "a.mp4")
    with (tmp_path / "a.mp4").open("rb") as file:
        keys = [frame.time_ms for frame in frames_from(file, Anchor(0, 0, None)) if frame.decoded.key_frame]
        assert keyframes_before(file, origin_of(file), [100, keys[1] + 200, keys[1] + 300]) == keys[:2]
