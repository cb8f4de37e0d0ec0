import os
import signal
import wave
from unittest.mock import patch

import psutil
import pytest

from indexer.errors import DecoderBugError, DecoderLostError, NotVideoError, TransientError, UnreadableVideoError
from indexer.pipeline.decoder import Decoder
from indexer.pipeline.decoder_messages import ReadRequest
from tests.support.numbered import number_in, write_dicom, write_numbered
from tests.support.site import decoders_of


def test_files_that_are_no_videos_say_why(decoder, tmp_path):
    write_numbered(tmp_path / "other.ts")
    (tmp_path / "empty").touch()
    (tmp_path / "text").write_text("Dear colleague\n" * 99)
    (tmp_path / "playlist").write_text(f"ffconcat version 1.0\nfile {tmp_path}/other.ts\n")
    with wave.open(str(tmp_path / "sound"), "w") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(8000))
    for name, cause in {"empty": "empty", "text": "not a video", "playlist": "not a video", "sound": "not a"}.items():
        with pytest.raises(UnreadableVideoError, match=cause):
            decoder.probe(os.fsencode(tmp_path / name))
    with pytest.raises(TransientError, match=r"^cannot be read: No such file or directory$"):
        decoder.probe(os.fsencode(tmp_path / "gone"))


@pytest.mark.parametrize(("how", "cause"), [(signal.SIGSTOP, "hung"), (signal.SIGKILL, "crashed")])
def test_a_lost_decoder_is_reported_and_replaced(tmp_path, how, cause):
    write_numbered(path := tmp_path / "a.mp4")
    others = decoders_of(psutil.Process())
    with Decoder() as decoder:
        batches = decoder.read(ReadRequest(os.fsencode(path), None))
        next(batches)
        (process,) = set(decoders_of(psutil.Process())) - set(others)
        process.send_signal(how)
        with patch.object(decoder, "stall_seconds", 1), pytest.raises(DecoderLostError, match=cause):
            list(batches)
        assert not process.is_running()
        assert sum(len(batch.samples) for batch in decoder.read(ReadRequest(os.fsencode(path), None))) == 130


def test_a_bug_keeps_its_traceback_and_is_not_blamed_on_the_file(decoder, read, tmp_path, caplog):
    write_numbered(path := tmp_path / "Doe^Jane.mp4")
    with pytest.raises(DecoderBugError, match=r"a bug in the indexer \(TypeError\)"):
        read(path, fps="five")
    assert "Traceback" in caplog.text and "in slot_of" in caplog.text and "Doe" not in caplog.text
    assert len(read(path, look=len)) == 130


def test_a_native_crash_keeps_its_traceback(tmp_path, caplog):
    write_numbered(path := tmp_path / "a.mp4")
    others = decoders_of(psutil.Process())
    with Decoder() as decoder:
        batches = decoder.read(ReadRequest(os.fsencode(path), None))
        next(batches)
        (process,) = set(decoders_of(psutil.Process())) - set(others)
        process.rlimit(psutil.RLIMIT_CORE, (0, 0))
        process.send_signal(signal.SIGABRT)
        with pytest.raises(DecoderLostError, match="crashed"):
            list(batches)
    assert "decoder_worker.py" in caplog.text


def test_a_read_that_is_left_half_done_does_not_leak_into_the_next(decoder, read, tmp_path):
    write_numbered(path := tmp_path / "a.mp4")
    next(decoder.read(ReadRequest(os.fsencode(path), None)))
    assert [number for _, number in read(path, look=number_in)] == list(range(130))


def test_a_dicom_still_is_no_video_and_no_fault(decoder, tmp_path):
    write_dicom(tmp_path / "still.dcm", "1.2.840.10008.1.2.4.50", [b"\xff\xd8\xff\xd9"], frames=1)
    with pytest.raises(NotVideoError):
        decoder.probe(os.fsencode(tmp_path / "still.dcm"))


def test_files_past_a_limit_are_refused(read, tmp_path):
    write_numbered(tmp_path / "wide.mkv", size=(8200, 16), numbers=range(2))
    write_numbered(tmp_path / "long.mkv", numbers=range(2), times_ms=[0, 49 * 3_600_000])
    for name, limit in {"wide.mkv": "8192 pixels", "long.mkv": "48 hours"}.items():
        with pytest.raises(UnreadableVideoError, match=f"limit of {limit}"):
            read(tmp_path / name)
