import os
from datetime import UTC, datetime

import numpy as np
import pydicom
import pytest
from pydicom import uid

from indexer.errors import UnsupportedVideoError
from indexer.playback.seeking import Anchor, frames_from
from tests.support.awkward import edit_dicom, jpeg_dicom
from tests.support.formats import FORMATS
from tests.support.numbered import FRAMES, number_in, write_dicom

COLOUR = (180, 60, 40)
STEPS = [0] + [50 + 30 * (number % 3) for number in range(1, FRAMES)]
TIMINGS = {
    "frame time": ({"FrameTime": 125}, [125 * number for number in range(FRAMES)]),
    "cine rate": ({"FrameTime": None, "CineRate": 50}, [20 * number for number in range(FRAMES)]),
    "vector": ({"FrameTime": None, "FrameTimeVector": STEPS}, np.cumsum(STEPS).tolist()),
}


@pytest.mark.parametrize("timing", TIMINGS)
@pytest.mark.parametrize("name", ["jpeg.dcm", "bare-h264.dcm", "bare-mpeg2.dcm"])
def test_frames_without_timestamps_are_timed_by_the_header(read, decoder, tmp_path, name, timing):
    attributes, times = TIMINGS[timing]
    FORMATS[name](path := tmp_path / name)
    edit_dicom(path, **attributes)
    assert [(number, sample.time_ms) for sample, number in read(path, look=number_in)] == list(enumerate(times))
    with path.open("rb") as file:
        frame = next(frames_from(file, Anchor(90, times[90], decoder.finished.ending.clock_origin)))
        assert number_in(frame.pixels()) == 90


@pytest.mark.parametrize("how", [{"as_rgb": True}, {"PhotometricInterpretation": "RGB"}, {}])
def test_the_colour_model_is_the_headers_unless_the_jpeg_names_its_own(read, tmp_path, how):
    jpeg_dicom(path := tmp_path / "a.dcm", COLOUR, **how)
    assert np.allclose(read(path)[0][1], COLOUR, atol=4)


@pytest.mark.parametrize("planar", [0, 1])
def test_uncompressed_frames_are_read(read, tmp_path, planar):
    jpeg_dicom(path := tmp_path / "IM0001")
    dataset = pydicom.dcmread(path)
    del dataset.PixelData
    dataset.file_meta.TransferSyntaxUID = uid.ExplicitVRLittleEndian
    frames = np.full((4, 96, 160, 3), COLOUR, np.uint8)
    dataset.set_pixel_data(frames, "RGB", 8)
    if planar:
        dataset.PlanarConfiguration, dataset.PixelData = 1, frames.transpose(0, 3, 1, 2).tobytes()
    dataset.save_as(path)
    samples = read(path)
    assert [sample.time_ms for sample, _ in samples] == [0, 40, 80, 120] and np.allclose(samples[3][1], COLOUR, atol=4)


def test_the_pixel_aspect_is_the_headers(read, tmp_path):
    jpeg_dicom(path := tmp_path / "a.dcm", PixelAspectRatio=[2, 3])
    assert {sample.size for sample, _ in read(path, look=len)} == {(240, 96)}


def test_the_time_zone_is_the_headers(decoder, tmp_path):
    jpeg_dicom(path := tmp_path / "a.dcm", TimezoneOffsetFromUTC="+1300")
    assert decoder.probe(os.fsencode(path)).created_at == datetime(2019, 3, 3, 21, 15, tzinfo=UTC)


def test_a_file_without_its_preamble_is_read(read, tmp_path):
    FORMATS["h264-in-mp4.dcm"](path := tmp_path / "IM0001")
    path.write_bytes(path.read_bytes()[132:])
    assert [number for _, number in read(path, look=number_in)] == list(range(FRAMES))


def test_video_that_cannot_be_read_is_named_whatever_the_file_is_called(site):
    site.archive.mkdir(exist_ok=True)
    write_dicom(site.archive / "IM0001", uid.RLELossless, [bytes(100)] * 3, frames=3)
    write_dicom(site.archive / "IM0002", uid.MPEG4HP41, [bytes(1000)])
    write_dicom(site.archive / "STILL", uid.JPEGBaseline8Bit, [b"\xff\xd8\xff\xd9"], frames=1)
    FORMATS["closed.mp4"](whole := site.folder / "whole.mp4")
    (site.archive / "UNFINISHED").write_bytes(whole.read_bytes()[:3000])
    (site.archive / "README").write_text("Dear colleague\n")
    said = site.run("index", site.archive, fails=True).stderr
    assert all(name in said for name in ("IM0001", "IM0002", "UNFINISHED"))
    assert "STILL" not in said and "README" not in said


def test_an_unknown_compression_is_refused_with_its_cause(decoder, tmp_path):
    write_dicom(tmp_path / "a", uid.RLELossless, [bytes(100)] * 3, frames=3)
    with pytest.raises(UnsupportedVideoError, match="neither MPEG-2"):
        decoder.probe(os.fsencode(tmp_path / "a"))
