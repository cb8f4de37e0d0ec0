"""The check after an upgrade finds each kind of file that version 1 of the decode stage read wrongly.

test_formats.py shows that it leaves ordinary files alone.
"""

from functools import partial

import pytest

from indexer.structures.files import IndexedFacts
from indexer.video.fixes import check
from indexer.video.packets import no_heartbeat
from tests.support import awkward
from tests.support.formats import FORMATS

WHOLE = IndexedFacts(decode_version=1, end_ms=5200, is_damaged=False, last_frame_index=125, last_time_ms=5000)
TWELVE_FRAMES = IndexedFacts(1, 480, False, 10, 400)
AN_HOUR_LONGER = IndexedFacts(1, 3_605_200, False, 125, 3_605_000)
ENDED_EARLY = IndexedFacts(1, 3000, False, 70, 2800)


def hdr(path):
    FORMATS["closed.mp4"](source := path.with_name("source.mp4"))
    awkward.as_hdr(source, path, awkward.PQ)


# Each file, with what version 1 stored for it.
AFFECTED = {
    "stream.mp4": (awkward.second_stream, IndexedFacts(1, 40, False, 0, 0), "another stream"),
    "timing.dcm": (partial(awkward.jpeg_dicom, FrameTime=125), TWELVE_FRAMES, "timing"),
    "aspect.dcm": (partial(awkward.jpeg_dicom, PixelAspectRatio=[2, 3]), TWELVE_FRAMES, "shape"),
    "rgb.dcm": (partial(awkward.jpeg_dicom, as_rgb=True), TWELVE_FRAMES, "colour model"),
    "flip.mp4": (partial(awkward.with_display_matrix, degrees=0, hflip=False, vflip=True), WHOLE, "mirroring"),
    "aspect.ts": (awkward.aspect_change, WHOLE, "shape"),
    "aspect.mpg": (awkward.mpeg2_aspect_change, WHOLE, "shape"),
    "hdr.mp4": (hdr, WHOLE, "HDR"),
    "pause.ts": (partial(awkward.clock_leap, joined=False), AN_HOUR_LONGER, "leap"),
    "leap.ts": (awkward.clock_leap, IndexedFacts(1, 3_605_200, True, 90_125, 3_605_000), "leap"),
    "descriptions.mp4": (awkward.new_parameter_sets, WHOLE, "parameter sets"),
    "in-packet.mkv": (partial(awkward.new_parameter_sets, in_packet=True), WHOLE._replace(is_damaged=True), "damage"),
    "cut.wmv": (partial(awkward.cut_between_packets, write=FORMATS["wmv.wmv"]), ENDED_EARLY, "cut off"),
    "dropout.mkv": (FORMATS["closed.MKV"], ENDED_EARLY, "end before"),
    "dropout-without-duration.mkv": (FORMATS["no-duration.mkv"], ENDED_EARLY, "end before"),
}


def reason_for(path, facts):
    with path.open("rb") as file:
        return check(file, facts, no_heartbeat).reason


@pytest.mark.parametrize("name", AFFECTED)
def test_a_file_that_a_fix_affects_is_found(tmp_path, name):
    write, facts, reason = AFFECTED[name]
    write(path := tmp_path / name)
    assert reason in reason_for(path, facts)
    assert reason_for(path, facts._replace(decode_version=2)) is None


def test_a_file_that_was_rightly_called_cut_off_is_left_alone(tmp_path):
    awkward.cut_between_packets(path := tmp_path / "a.mkv", FORMATS["closed.MKV"])
    assert reason_for(path, WHOLE._replace(is_damaged=True)) is None
