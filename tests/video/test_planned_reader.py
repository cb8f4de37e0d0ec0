import av
import cv2
import numpy as np
import pytest

from indexer.video.container import open_video
from indexer.video.packets import no_heartbeat
from indexer.video.planned_reader import MIN_BITS_WITHOUT_LOOP_FILTER, read_planned
from indexer.video.sampling import choose
from indexer.video.survey import scan


def write_moving(path, parameters):
    """A texture that drifts and fades, so that every frame rests on others, some of them with weights."""
    texture = cv2.resize(np.random.default_rng(0).integers(255, size=(40, 90), dtype=np.uint8), (720, 320))
    with av.open(str(path), "w") as out:
        stream = out.add_stream("libx264", 25, {"preset": "veryfast", "x264-params": f"keyint=60:crf=18:{parameters}"})
        stream.codec_context.width, stream.codec_context.height = 160, 96
        for number in range(150):
            grey = texture[number : number + 96, 3 * number : 3 * number + 160] * min(1, 0.2 + abs(number - 90) / 30)
            out.mux(stream.encode(av.VideoFrame.from_ndarray(grey.astype(np.uint8), "gray")))
        out.mux(stream.encode(None))


def decode_all(path, options):
    with av.open(str(path)) as container:
        container.streams.video[0].codec_context.options = options
        return [frame.to_ndarray() for frame in container.decode(video=0)]


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("a.mp4", "bframes=2"),
        ("a.mkv", "bframes=3:b-adapt=0:slices=3"),
        ("a.mp4", "bframes=8:b-adapt=0"),  # some samples are B-frames
        ("a.mp4", "bframes=3:b-adapt=0:open-gop=1:keyint=22"),
        ("a.mp4", "bframes=3:b-pyramid=strict:cabac=0:8x8dct=0"),
        ("a.mp4", "bframes=3:ref=3"),
        ("a.mp4", "bframes=3:ref=2:weightp=2"),
        ("a.ts", "bframes=2"),
    ],
)
def test_b_frames_are_left_out_only_where_that_changes_no_pixel(tmp_path, name, parameters):
    write_moving(path := tmp_path / name, parameters)
    with path.open("rb") as file:
        table = scan(file, no_heartbeat).table
        assert table.bits_per_pixel >= MIN_BITS_WITHOUT_LOOP_FILTER  # so that indexing leaves the loop filter out
        filtered, unfiltered = decode_all(path, {}), decode_all(path, {"skip_loop_filter": "all"})
        assert not np.array_equal(filtered, unfiltered)
        for fps, threads in [(0.3, 1), (1, 1), (5, 1), (5, 3), (10, 1)]:
            plan = list(choose(table.candidates(fps), fps))
            for roughly, truth in [(True, unfiltered), (False, filtered)]:  # for indexing, and for people
                with open_video(file) as video:
                    samples = read_planned(video, table, plan, threads, no_heartbeat, roughly=roughly)
                    frames = [sample.handle.to_ndarray() for sample in samples]
                assert np.array_equal(frames, [truth[sample.frame_index] for sample in plan])
        assert np.abs(np.int16(filtered) - unfiltered).mean() < 2  # of 255 levels
        assert "NONREF" in table.needs([table.pts.argmax()])
