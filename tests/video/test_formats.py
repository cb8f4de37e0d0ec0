import os
import re
from datetime import datetime
from itertools import islice

import av
import numpy as np
import pytest

from indexer.playback.seeking import Anchor, frames_from
from indexer.structures.files import IndexedFacts
from indexer.structures.frames import State
from indexer.video.container import open_video
from indexer.video.counting_reader import CountingReader
from indexer.video.packets import no_heartbeat
from indexer.video.survey import Damage
from tests.support.formats import FOR_DECORD, FORMATS, GOP
from tests.support.numbered import FRAMES, number_in, write_numbered

SIZES = {"wide-pixels.mp4": {(240, 96)}, **{name: {(160, 96), (320, 240)} for name in FORMATS if "size" in name}}


@pytest.mark.parametrize("name", FORMATS)
def test_every_sample_shows_the_frame_that_it_names(read, decoder, tmp_path, name):
    times = FORMATS[name](path := tmp_path / name)
    for fps in (1, 5, None):
        plans = []
        for choice, threads in [("pyav", 1), ("decord", 3)]:
            samples = read(path, fps, number_in, decoder=choice, threads=threads)
            assert [number for _, number in samples] == [sample.frame_index for sample, _ in samples]
            assert all(sample.time_ms == times[sample.frame_index] for sample, _ in samples)
            assert {sample.size for sample, _ in samples} == SIZES.get(name, {(160, 96)})
            assert decoder.finished.decoder == (choice if name in FOR_DECORD else "pyav")
            plans.append([sample[:4] for sample, _ in samples])
        assert plans[0] == plans[1]
        if fps is None:
            assert len(plans[0]) == len(times)
        elif "variable" not in name:
            assert [round(time_ms * fps / 1000) for _, time_ms, *_ in plans[0]] == list(range(5 * fps + 1))

    as_released = IndexedFacts(1, decoder.finished.ending.end_ms, False, FRAMES - 1, times[-1])
    assert decoder.check(os.fsencode(path), as_released).reason is None  # an upgrade leaves it alone

    with path.open("rb") as file:
        for index in (0, 24, 25, 47, 98, FRAMES - 2):
            frames = islice(frames_from(file, Anchor(index, times[index], decoder.finished.ending.clock_origin)), 2)
            shown = [(frame.frame_index, frame.time_ms, number_in(frame.pixels())) for frame in frames]
            assert shown == [(number, times[number], number) for number in (index, index + 1)]


def test_a_seek_costs_nothing_for_the_frames_before_it(tmp_path):
    write_numbered(tmp_path / "a.mp4", options=GOP)
    with (tmp_path / "a.mp4").open("rb") as file, open_video(file) as video:
        video.container.seek(int(4 / video.time_base), stream=video.stream)
        first = next(CountingReader(video, 1, no_heartbeat, Damage(), origin=0).frames())
    assert first.handle and 3000 <= first.time_ms <= 4000


def test_4k(read, tmp_path):
    write_numbered(tmp_path / "a.mp4", options=GOP | {"preset": "ultrafast"}, size=(3840, 2160), numbers=range(26))
    for fps, count in {1: 2, 5: 6, None: 26}.items():
        samples = read(tmp_path / "a.mp4", fps, number_in)
        assert len(samples) == count
        assert all(sample[:2] == (number, 40 * number) and sample.size == (3840, 2160) for sample, number in samples)


@pytest.mark.parametrize("name", ["closed.mp4", "open-gop.mp4", "hevc.mp4", "mpeg2.ts", "xvid.avi"])
def test_skipping_and_resuming_change_no_pixel(read, tmp_path, name):
    FORMATS[name](path := tmp_path / name)
    every = read(path)
    for fps, first in [(1, 0), (5, 0), (5, 16), (12, 37), (25, 112)]:
        samples = read(path, fps, first_sample=first)
        assert round(samples[0][0].time_ms * fps / 1000) == first
        assert all(np.array_equal(picture, every[sample.frame_index][1]) for sample, picture in samples)


def test_a_dicom_gives_its_own_date(decoder, tmp_path):
    FORMATS["hevc.dcm"](path := tmp_path / "IM0001")
    info = decoder.probe(os.fsencode(path))
    assert (info.created_at, info.date_source) == (datetime(2019, 3, 4, 10, 15).astimezone(), "DICOM header")


def test_awkward_containers_give_their_listed_frame_counts(read, data):
    listed = re.findall(r"\| `(\w+)[^`]*` \| (\d+) \|", (data / "README.md").read_text().partition("## Containers")[2])
    assert len(listed) == 9
    for start, count in listed:
        (path,) = (data / "containers").glob(f"{start}*")
        samples = [sample for sample, _ in read(path, look=len) if sample.state != State.UNREADABLE]
        assert [sample.frame_index for sample in samples] == list(range(int(count))), path.name
        assert samples[0].time_ms == 0


def test_a_rotated_file_is_turned_as_a_player_turns_it(data):
    path = data / "containers/nasa_13013_rotated.mp4"
    with av.open(str(path)) as container, path.open("rb") as file:
        stored = next(container.decode(video=0)).to_ndarray(format="rgb24")
        shown = next(frames_from(file, Anchor(0, 0, None))).pixels()
    assert np.abs(shown.astype(int) - np.rot90(stored)).mean() < 2  # its matrix says 90 degrees counterclockwise
