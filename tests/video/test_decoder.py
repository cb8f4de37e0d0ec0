import os
import re
import signal
import wave

import av
import numpy as np
import psutil
import pytest

from indexer.errors import DecoderLostError, PassingFaultError, UnreadableVideoError
from indexer.records.geometry import Size
from indexer.video.decoder import Decoder
from indexer.video.messages import ReadRequest
from tests.support.numbered import number_in, write_numbered
from tests.support.site import decoders_of

PICTURE = Size(80, 48)
GOP = {"g": "25", "bf": "3", "b_strategy": "0", "sc_threshold": "0"}
MPEG = {"g": "12", "bf": "2", "b": "1M"}
UNEVEN = [40 * n + 13 * (n % 3) + 700 * (n > 60) for n in range(130)]
# For each file: how it is written, and whether decord reads it exactly.
FORMATS = {
    "closed.mp4": ({"options": GOP}, True),
    "closed.mkv": ({"options": GOP}, True),
    "no-b-frames.mov": ({"options": GOP | {"bf": "0"}}, True),
    "variable-rate.mkv": ({"options": GOP, "times_ms": UNEVEN}, True),
    "mjpeg.avi": ({"codec": "mjpeg", "pixels": "yuvj420p"}, True),
    "open-gop.mp4": ({"options": GOP | {"g": "22", "x264-params": "open-gop=1"}}, False),
    "intra-refresh.mkv": ({"options": {"g": "20", "x264-params": "intra-refresh=1:bframes=0"}}, True),
    "h264.ts": ({"options": GOP}, False),
    "h264.avi": ({"options": GOP}, False),
    "hevc.mp4": ({"codec": "libx265", "options": {"x265-params": "keyint=22:log-level=none"}}, False),
    "mpeg2.mpg": ({"codec": "mpeg2video", "options": MPEG}, False),
    "mpeg2.ts": ({"codec": "mpeg2video", "options": MPEG}, False),
    "xvid.avi": ({"codec": "mpeg4", "options": MPEG}, False),
    "wmv.wmv": ({"codec": "wmv2", "options": {"b": "1M"}}, False),
    "vp9.webm": ({"codec": "libvpx-vp9", "options": {"g": "25", "deadline": "realtime"}}, False),
}


@pytest.fixture(scope="module")
def decoder():
    with Decoder(stall_seconds=30) as opened:
        yield opened


def read(decoder, path, /, fps=None, **options):
    """Each sample with a copy of its picture."""
    batches = decoder.read(ReadRequest(os.fsencode(path), PICTURE, fps, **options))
    return [pair for batch in batches for pair in zip(batch.samples, batch.pictures.copy(), strict=True)]


@pytest.mark.parametrize("name", FORMATS)
def test_every_sample_shows_the_frame_that_it_names(decoder, tmp_path, name):
    how, decord_is_exact = FORMATS[name]
    times = write_numbered(tmp_path / name, **how)
    for fps in (1, 5, None):
        plans = []
        for choice, threads in [("pyav", 1), ("pyav", 3), ("decord", 1)]:
            samples = read(decoder, tmp_path / name, fps, decoder=choice, threads=threads)
            assert [number_in(picture) for _, picture in samples] == [sample.frame_index for sample, _ in samples]
            assert all(sample.time_ms == times[sample.frame_index] for sample, _ in samples)
            assert decoder.finished.decoder == (choice if decord_is_exact else "pyav")
            plans.append([sample for sample, _ in samples])
        assert all(plan == plans[0] for plan in plans)
        if fps is None:
            assert len(plans[0]) == len(times)
        elif "times_ms" not in how:
            assert [round(sample.time_ms * fps / 1000) for sample in plans[0]] == list(range(5 * fps + 1))


@pytest.mark.parametrize("name", ["closed.mp4", "open-gop.mp4", "hevc.mp4", "mpeg2.ts", "xvid.avi"])
def test_skipping_and_resuming_change_no_pixel(decoder, tmp_path, name):
    write_numbered(tmp_path / name, **FORMATS[name][0])
    every = read(decoder, tmp_path / name, decoder="pyav")
    for fps, first in [(1, 0), (5, 0), (5, 16), (12, 37)]:
        samples = read(decoder, tmp_path / name, fps, first_sample=first, decoder="pyav")
        assert round(samples[0][0].time_ms * fps / 1000) == first
        assert all(np.array_equal(picture, every[sample.frame_index][1]) for sample, picture in samples)


def test_awkward_containers_give_their_listed_frame_counts(decoder, data):
    listed = re.findall(r"\| `(\w+)[^`]*` \| (\d+) \|", (data / "README.md").read_text().partition("## Containers")[2])
    assert len(listed) == 9
    for start, count in listed:
        (path,) = (data / "containers").glob(f"{start}*")
        samples = [sample for sample, _ in read(decoder, path)]
        assert [sample.frame_index for sample in samples] == list(range(int(count))), path.name
        assert samples[0].time_ms == 0


def test_a_rotated_file_is_turned_as_a_player_turns_it(decoder, data):
    path = data / "containers/nasa_13013_rotated.mp4"
    sample, picture = read(decoder, path, decoder="decord")[0]
    with av.open(str(path)) as container:
        stored = next(container.decode(video=0)).to_ndarray(width=48, height=80, format="rgb24")
    assert sample.size == (270, 480)
    assert np.abs(picture.astype(int) - np.rot90(stored)).mean() < 8  # its matrix says 90 degrees counterclockwise


@pytest.mark.parametrize(
    ("name", "muxer"), [("a.mp4", {}), ("a.mp4", {"movflags": "faststart"}), ("a.mkv", {}), ("a.avi", {})]
)
def test_a_file_that_was_cut_off_says_so(decoder, tmp_path, clips, name, muxer):
    path = tmp_path / name
    with av.open(str(clips(0, 3, tmp_path / "whole.mp4"))) as whole, av.open(str(path), "w", None, None, muxer) as out:
        stream = out.add_stream("mpeg4", 25)
        stream.codec_context.width, stream.codec_context.height = 640, 360
        for frame in whole.decode(video=0):
            out.mux(stream.encode(frame))
        out.mux(stream.encode(None))
    os.truncate(path, path.stat().st_size * 2 // 3)
    with pytest.raises(UnreadableVideoError, match="cut off"):
        read(decoder, path, 5)


def test_a_stream_that_ends_at_any_byte_is_read_up_to_there(decoder, tmp_path):
    write_numbered(path := tmp_path / "a.ts", options=GOP | {"bf": "0"})
    os.truncate(path, path.stat().st_size // 2 + 50)
    samples = read(decoder, path)
    assert 40 < len(samples) < 90
    assert [number_in(picture) for _, picture in samples[:-1]] == list(range(len(samples) - 1))


@pytest.mark.parametrize("threads", [1, 3])
def test_damage_is_reported_and_not_papered_over(decoder, tmp_path, clips, threads):
    path = clips(0, 3, tmp_path / "a.mp4")
    with path.open("r+b") as file:
        file.seek(path.stat().st_size // 3)
        file.write(bytes(12_000))
    with pytest.raises(UnreadableVideoError, match="damaged"):
        read(decoder, path, threads=threads)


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
    with pytest.raises(PassingFaultError, match=r"^cannot be read: No such file or directory$"):
        decoder.probe(os.fsencode(tmp_path / "gone"))


@pytest.mark.parametrize(("how", "cause"), [(signal.SIGSTOP, "hung"), (signal.SIGKILL, "crashed")])
def test_a_lost_decoder_is_reported_and_replaced(tmp_path, how, cause):
    write_numbered(path := tmp_path / "a.mp4")
    others = decoders_of(psutil.Process())
    with Decoder(stall_seconds=1) as decoder:
        batches = decoder.read(ReadRequest(os.fsencode(path), PICTURE, None))
        next(batches)
        (process,) = set(decoders_of(psutil.Process())) - set(others)
        process.send_signal(how)
        with pytest.raises(DecoderLostError, match=cause):
            list(batches)
        assert not process.is_running()
        assert len(read(decoder, path)) == 130


def test_a_read_that_is_left_half_done_does_not_leak_into_the_next(decoder, tmp_path):
    write_numbered(path := tmp_path / "a.mp4")
    next(decoder.read(ReadRequest(os.fsencode(path), PICTURE, None)))
    assert [number_in(picture) for _, picture in read(decoder, path)] == list(range(130))
