import shutil

import pytest

from indexer.packaged import DEFAULT_MODEL
from indexer.settings import RuntimeSettings
from indexer.video.drawn_clip import draw_clip
from indexer.vision.detect import load_detector
from indexer.vision.model_folder import read_spec, read_weights
from tests.support.needs import DATA, need
from tests.support.site import Site


@pytest.fixture(scope="session")
def data():
    need(DATA.is_dir(), f"the public data sets in {DATA} (or where INDEXER_TEST_DATA says)")
    return DATA


@pytest.fixture(scope="session")
def model_home(tmp_path_factory):
    return tmp_path_factory.mktemp("model-home")


@pytest.fixture(scope="session")
def detector(model_home):
    spec = read_spec(DEFAULT_MODEL)
    return load_detector(spec, lambda: read_weights(DEFAULT_MODEL), model_home, RuntimeSettings(device="cpu"))


@pytest.fixture(scope="session")
def clips(tmp_path_factory):
    """`clips(seed, seconds, target)` copies a drawn clip there. Each seed is another video."""
    folder = tmp_path_factory.mktemp("clips")

    def clip(seed, seconds, target):
        drawn = folder / f"{seed}-{seconds}.mp4"
        if not drawn.exists():
            draw_clip(drawn, seed, seconds)
        target.parent.mkdir(parents=True, exist_ok=True)
        return shutil.copyfile(drawn, target)

    return clip


@pytest.fixture(scope="session")
def new_site(tmp_path_factory, model_home, detector, clips):
    """Sites share the compiled model, and nothing else."""
    return lambda home=None: Site(tmp_path_factory.mktemp("site"), model_home / "models", clips, home)


@pytest.fixture
def site(new_site):
    with new_site() as opened:
        yield opened
