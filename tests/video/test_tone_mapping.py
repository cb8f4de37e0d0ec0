import numpy as np
import pytest
from av.video.reformatter import ColorTrc

from indexer.playback.seeking import frames_at
from indexer.video.drawn_clip import draw_clip
from indexer.video.tone_mapping import grey_table
from tests.support.awkward import HLG, PQ, as_hdr, ffmpeg


@pytest.fixture(scope="module")
def standard(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hdr")
    draw_clip(folder / "drawn.mp4", seconds=1)
    tags = ["-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "bt709"]
    ffmpeg("-i", folder / "drawn.mp4", "-frames:v", 3, *tags, folder / "standard.mp4")
    return folder / "standard.mp4"


def shown(path):
    with path.open("rb") as file:
        return next(frames_at(file, [0])).handle.astype(int)


@pytest.mark.parametrize("transfer", [HLG, PQ])
def test_an_hdr_copy_looks_like_its_original_to_people_and_to_the_model(read, standard, tmp_path, transfer):
    as_hdr(standard, path := tmp_path / "hdr.mp4", transfer)
    assert np.abs(shown(path) - shown(standard)).mean() < 6
    (expected, original), (sample, picture) = read(standard)[0], read(path, decoder="decord")[0]
    assert np.allclose(sample.field, expected.field, atol=0.01)
    assert np.abs(picture.astype(int) - original).mean() < 7


@pytest.mark.parametrize(("transfer", "white"), [(ColorTrc.ARIB_STD_B67, 0.75), (ColorTrc.SMPTE2084, 0.58)])
def test_reference_white_is_nearly_white_and_highlights_keep_their_order(transfer, white):
    """The two signal levels are those of ITU-R BT.2408."""
    levels = grey_table(transfer, is_full_range=True).astype(int)
    assert levels[0] == 0 and 235 < levels[round(255 * white)] < 250 and levels[-1] == 255
    assert (np.diff(levels) >= 0).all()
