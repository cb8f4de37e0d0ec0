import hashlib
import os
import shutil

import numpy as np
import pytest
import torch

from indexer.appearance.layout import DIMENSIONS, FEATURES, WIDTH
from indexer.appearance.model_folder import write_encoder
from indexer.appearance.network import Network
from indexer.appearance.scenes import colour_statistics, scene_image
from indexer.detection.loading import load_folder
from indexer.detection.mask_rcnn import network as maskrcnn
from indexer.detection.model_folder import WEIGHTS, write_model
from indexer.detection.weights import save_weights
from indexer.pipeline.decoder import Decoder
from indexer.pipeline.decoder_messages import ReadRequest
from indexer.settings import RuntimeSettings
from indexer.structures.recipe import ModelSpec
from indexer.utils.packaged import DEFAULT_MODEL
from indexer.video.drawn_clip import draw_clip
from tests.support.needs import DATA, need
from tests.support.site import Site

# Two test processes share the cores, and PyTorch's threads spin while they wait for each other.
os.environ["OMP_NUM_THREADS"] = "1"
torch.set_num_threads(1)


@pytest.fixture(scope="session")
def data():
    need(DATA.is_dir(), f"the public data sets in {DATA} (or where INDEXER_TEST_DATA says)")
    return DATA


@pytest.fixture(scope="session")
def model_home(tmp_path_factory):
    return tmp_path_factory.mktemp("model-home")


@pytest.fixture(scope="session")
def detector(model_home):
    return load_folder(DEFAULT_MODEL, model_home, RuntimeSettings(device="cpu"))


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
    """Sites share the compiled model, and nothing else. One that is given a `home` creates its cluster there itself."""

    def make(home, empty_cluster):
        return Site(tmp_path_factory.mktemp("site"), model_home / "models", clips, home, empty_cluster)

    with make(None, None) as empty:
        empty.run("db", "migrate")
    return lambda home=None: make(home, None if home else empty.cluster.folder)


@pytest.fixture
def site(new_site):
    with new_site() as opened:
        yield opened


@pytest.fixture(scope="session")
def untrained_mask_rcnn(tmp_path_factory):
    """ResNet-101 with random weights, but for two biases that make it answer everywhere with full masks."""
    folder = tmp_path_factory.mktemp("mask-rcnn")
    torch.manual_seed(0)
    network = maskrcnn.build("resnet101", 0, 64)
    for name, value in network.state_dict().items():
        if name.endswith("bn3.weight"):  # without statistics, the residual branches would overflow
            value.zero_()
    network.roi_heads.box_predictor.cls_score.bias.data[1] = network.roi_heads.mask_predictor[-1].bias.data[1] = 5
    save_weights(network, folder / WEIGHTS)
    weights = (folder / WEIGHTS).read_bytes()
    spec = ModelSpec(name="mask-rcnn", architecture="mask-rcnn", sha256=hashlib.sha256(weights).hexdigest(), types=())
    write_model(folder, spec, weights)
    return folder


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """The setting for an encoder with one block of random weights, which loads and runs quickly."""
    torch.manual_seed(0)
    weights = Network(depth=1).state_dict() | {"devices": torch.zeros(0, DIMENSIONS)}
    colours = colour_statistics(scene_image(np.zeros((9, 9, 3), np.uint8)))
    for kind, features in ("close_up", FEATURES), ("scene", WIDTH + len(colours)):
        weights[f"projections.{kind}.matrix"] = torch.randn(features, DIMENSIONS)
        weights[f"projections.{kind}.mean"] = torch.zeros(features)
    folder = tmp_path_factory.mktemp("encoder")
    write_encoder(folder, "tiny", {name: values.numpy() for name, values in weights.items()}, ())
    return f'recipe.encoder = "{folder}"'


@pytest.fixture(scope="module")
def decoder():
    with Decoder(stall_seconds=30) as opened:
        yield opened


@pytest.fixture
def read(decoder):
    """Each sample with `look` at its picture."""

    def samples(path, fps=None, look=lambda picture: picture.copy(), **options):
        batches = decoder.read(ReadRequest(os.fsencode(path), fps, **options))
        return [pair for batch in batches for pair in zip(batch.samples, map(look, batch.pictures), strict=True)]

    return samples
