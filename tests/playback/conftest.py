import cv2
import pytest

from indexer.context import Context, open_database
from indexer.settings import Settings
from tests.support.filming import frames_of


@pytest.fixture(scope="package")
def surgery(clips, tmp_path_factory):
    """The 400 frames of the drawn clip, at half its size."""
    frames = frames_of(clips(0, 16, tmp_path_factory.mktemp("surgery") / "whole.mp4"))
    return [cv2.resize(frame, (320, 180), interpolation=cv2.INTER_AREA) for frame in frames]


@pytest.fixture
def context(site):
    return Context(Settings(), site.home, open_database(site.home, None))
