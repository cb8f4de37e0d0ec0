"""Files with rare features give the frames, times and sizes that a player shows."""

import json
import os
from itertools import islice

import numpy as np
import pytest
from PIL import Image

from indexer.playback.seeking import Anchor, frames_from
from indexer.structures.frames import State
from tests.support import awkward
from tests.support.awkward import ffmpeg
from tests.support.formats import FORMATS, GOP, MPEG, TIMES, plain
from tests.support.numbered import FRAMES, number_in, write_numbered


def first_picture(path):
    with path.open("rb") as file:
        return next(frames_from(file, Anchor(0, 0, None))).pixels()


def assert_reads_whole(read, decoder, path):
    """Every way to reach a frame gives that frame: all rates, both decoders, a resume and a seek."""
    assert [sample[:2] for sample, _ in read(path, look=len)] == list(enumerate(TIMES))
    for fps, options in [(None, {"first_sample": 125}), (0.3, {}), (5, {"threads": 3}), (1, {"decoder": "decord"})]:
        samples = read(path, fps, number_in, **options)
        assert samples and all(sample.state != State.UNREADABLE for sample, _ in samples)
        assert all(sample[:2] == (number, TIMES[number]) for sample, number in samples)
    ending = decoder.finished.ending
    assert (ending.end_ms, ending.is_cut_off) == (40 * FRAMES, False)
    with path.open("rb") as file:
        for index in (49, 50, 101, 127):
            frames = islice(frames_from(file, Anchor(index, TIMES[index], ending.clock_origin)), 2)
            assert [(frame.time_ms, number_in(frame.pixels())) for frame in frames] == [
                (TIMES[number], number) for number in (index, index + 1)
            ]


@pytest.mark.parametrize(("name", "frames", "default"), [("a.mp4", 1, 1), ("a.mkv", 1, 0), ("a.mkv", 40, 1)])
def test_the_stream_is_the_default_one_that_moves(read, decoder, tmp_path, name, frames, default):
    awkward.second_stream(path := tmp_path / name, frames, default)
    assert_reads_whole(read, decoder, path)


@pytest.mark.parametrize("joined", [True, False])
@pytest.mark.parametrize("how", [("libx264", GOP, "mpegts"), ("mpeg2video", MPEG | {"bf": "0"}, "vob")])
def test_a_leap_of_the_clock_is_no_damage_and_takes_no_time(read, decoder, tmp_path, how, joined):
    awkward.clock_leap(path := tmp_path / "video", *how, joined=joined)
    assert_reads_whole(read, decoder, path)


@pytest.mark.parametrize(("name", "in_packet"), [("a.mp4", False), ("a.mp4", True), ("a.mkv", True)])
def test_parameter_sets_on_a_skipped_packet_reach_the_decoder(read, decoder, tmp_path, name, in_packet):
    awkward.new_parameter_sets(path := tmp_path / name, in_packet)
    assert_reads_whole(read, decoder, path)


@pytest.mark.parametrize("pixels", ["yuv420p", "yuv420p10le"])
@pytest.mark.parametrize("tags", [(0, 0, 0), (3, 3, 3), (8, 2, 2), (10, 9, 9), (13, 10, 22), (200, 200, 200)])
def test_an_unusual_colour_tag_is_no_damage(read, tmp_path, pixels, tags):
    write_numbered(untagged := tmp_path / "untagged.mkv", options=GOP, pixels=pixels, numbers=range(5))
    setting = "h264_metadata=matrix_coefficients={}:transfer_characteristics={}:colour_primaries={}".format(*tags)
    ffmpeg("-i", untagged, "-c", "copy", "-bsf:v", setting, path := tmp_path / "tagged.ts")
    assert [number for _, number in read(path, look=number_in)] == list(range(5))


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
@pytest.mark.parametrize(("hflip", "vflip"), [(True, False), (False, True)])
def test_a_mirrored_file_is_shown_as_ffmpeg_shows_it(read, tmp_path, degrees, hflip, vflip):
    awkward.with_display_matrix(path := tmp_path / "a.mp4", degrees, hflip, vflip)
    ffmpeg("-i", path, "-frames:v", 1, tmp_path / "shown.png")
    expected = Image.open(tmp_path / "shown.png").convert("RGB")
    assert np.abs(first_picture(path).astype(int) - np.asarray(expected)).mean() < 2
    sample, picture = read(path, decoder="decord")[0]
    assert sample.size == expected.size
    assert np.abs(picture.astype(int) - np.asarray(expected.resize(picture.shape[1::-1]))).mean() < 4


@pytest.mark.parametrize(
    ("write", "widths"), [(awkward.aspect_change, (160, 240)), (awkward.mpeg2_aspect_change, (128, 171))]
)
def test_the_aspect_changes_at_the_very_frame(read, tmp_path, write, widths):
    write(path := tmp_path / "video")
    for fps, threads in [(None, 1), (None, 3), (1, 1)]:
        samples = read(path, fps, number_in, threads=threads)
        assert [sample.size.width for sample, _ in samples] == [widths[number >= 60] for _, number in samples]
    with path.open("rb") as file:
        assert next(frames_from(file, Anchor(100, 4000, None))).pixels().shape == (96, widths[1], 3)


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv"])
def test_the_containers_aspect_overrules_that_of_the_pictures(read, tmp_path, name):
    FORMATS["wide-pixels.mp4"](wide := tmp_path / "wide.mp4")
    ffmpeg("-i", wide, "-c", "copy", "-aspect", "10:3", path := tmp_path / name)
    assert {sample.size for sample, _ in read(path, 5, len)} == {(320, 96)}


CUT_FORMATS = {
    "a.wmv": FORMATS["wmv.wmv"],
    "a.flv": plain(),
    "a.mkv": plain(),
    "a.avi": FORMATS["xvid.avi"],
    "a.mp4": plain(muxer={"movflags": "faststart"}),
}


@pytest.mark.parametrize("name", CUT_FORMATS)
def test_a_file_that_is_cut_between_packets_is_cut_off(read, decoder, tmp_path, name):
    CUT_FORMATS[name](path := tmp_path / name)
    assert len(read(path, look=len)) == FRAMES and not decoder.finished.ending.is_cut_off
    awkward.cut_between_packets(path, CUT_FORMATS[name])
    readable = [sample.state != State.UNREADABLE for sample, _ in read(path, look=len)]
    assert decoder.finished.ending.is_cut_off and 65 < sum(readable) <= 75 and abs(len(readable) - FRAMES) <= 2


def test_the_sample_faults_give_their_listed_values(read, decoder, data):
    for name, expected in json.loads((data / "faults/expected.json").read_text()).items():
        path = data / "faults/videos" / name
        samples = [sample for sample, _ in read(path, expected.get("fps"), len)]
        ending, date = decoder.finished.ending, decoder.probe(os.fsencode(path)).created_at
        found = {
            "fps": expected.get("fps"),
            "frames": len(samples),
            "duration_ms": ending.end_ms,
            "states": sorted({sample.state.name.lower() for sample in samples}),
            "sizes": sorted({"{}x{}".format(*sample.size) for sample in samples}),
            "day": date and date.date().isoformat(),
            "damaged": ending.is_cut_off or any(sample.state == State.UNREADABLE for sample in samples),
        }
        if white_at := expected.pop("white_at", None):
            assert first_picture(path)[white_at[1], white_at[0]].min() > 245
        expected.setdefault("damaged", False)
        assert {key: found[key] for key in expected} == expected, name
