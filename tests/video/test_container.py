import subprocess

import pytest

from indexer.video.container import describe, open_video, probe
from tests.support.needs import program

SOURCES = (
    "-f lavfi -i testsrc=d=1:s=64x48 -itsoffset 0.3 -f lavfi -i sine=d=1 -metadata creation_time=2024-03-02T10:00:00Z"
)


@pytest.mark.parametrize(
    "options", ["", "-output_ts_offset 5", "-use_editlist 0", "-movflags frag_keyframe+empty_moov"]
)
def test_an_mp4_s_index_alone_says_what_decoding_a_picture_would(tmp_path, options):
    path = tmp_path / "a.mp4"
    subprocess.run([program("ffmpeg"), "-v", "error", *SOURCES.split(), *options.split(), path], check=True)
    with path.open("rb") as file, open_video(file) as video:
        assert probe(file) == describe(video) and video.duration_ms >= 1000
