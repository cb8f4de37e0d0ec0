import shutil

import cv2
import numpy as np
import pytest

from indexer.appearance.close_ups import cut_close_up
from indexer.appearance.embeddings import mean_embedding, quantised, unit
from indexer.appearance.encoder import Encoder, load_encoder
from indexer.appearance.model_folder import SPEC, WEIGHTS, read_encoder_weights, rounded_matrix, write_encoder
from indexer.appearance.torch_engine import TorchEngine
from indexer.errors import IndexerError
from indexer.settings import RuntimeSettings
from indexer.structures.geometry import PICTURE, Box
from indexer.structures.masks import Mask
from indexer.utils.packaged import DEFAULT_ENCODER
from tests.appearance.test_close_ups import drawn
from tests.support.devices import CUDA

PICTURES, MASKS = zip(*(drawn((1.1, y), (0.5, 0.5), 4 / 3) for y in (0.1, 0.9)), strict=True)
CLOSE_UPS = [
    cut_close_up(PICTURES[0], MASKS[0], 4 / 3),
    cut_close_up(255 - PICTURES[1], MASKS[1], 4 / 3),
    cut_close_up(PICTURES[1], Mask.ellipse(Box(0, 0, 0.4, 0.3)), 4 / 3),
]
# With a texture, as tissue has. In a flat picture, all patches have the same rounding error, so their mean keeps it.
TEXTURE = cv2.resize(np.random.default_rng(0).uniform(0.6, 1, (24, 32)), PICTURE)[..., None]
SCENES = [(picture * TEXTURE).astype(np.uint8) for picture in (PICTURES[0], 255 - PICTURES[1])]


@pytest.fixture(scope="module")
def encoder():
    return load_encoder(DEFAULT_ENCODER, RuntimeSettings(device="cpu", cores=2))


@pytest.mark.parametrize("device", ["cpu", CUDA])
def test_pytorch_gives_the_same_embeddings_as_openvino(encoder, device):
    weights = read_encoder_weights(DEFAULT_ENCODER)
    other = Encoder(encoder.spec, weights, TorchEngine(weights, device))
    for embed, images in (Encoder.embed_close_ups, CLOSE_UPS), (Encoder.embed_scenes, SCENES):
        cosines = unit(embed(encoder, images)) @ unit(embed(other, images)).T
        is_same_image = np.eye(len(images), dtype=bool)
        assert cosines[is_same_image].min() > 0.99 > 0.95 > cosines[~is_same_image].max()


def test_an_embedding_does_not_depend_on_its_batch(encoder):
    together = encoder.embed_close_ups(CLOSE_UPS)
    assert together.shape == (3, 128) and together.dtype == np.int8
    assert np.array_equal(together[1:2], encoder.embed_close_ups(CLOSE_UPS[1:2]))
    assert np.array_equal(encoder.embed_scenes(PICTURES)[1:], encoder.embed_scenes(PICTURES[1:]))
    assert encoder.embed_close_ups([]).shape == encoder.embed_scenes([]).shape == (0, 128)


def test_the_packaged_encoder_is_small_and_has_its_card(encoder):
    assert (DEFAULT_ENCODER / WEIGHTS).stat().st_size < 25_000_000
    assert encoder.spec.name in (DEFAULT_ENCODER / "README.md").read_text().splitlines()[0]


def test_rounding_keeps_an_embedding_s_direction_and_the_weights_values(tmp_path):
    vectors = np.random.default_rng(0).normal(size=(200, 128)).astype(np.float32) * np.logspace(-6, 6, 200)[:, None]
    assert (unit(quantised(vectors)) * unit(vectors)).sum(axis=1).min() > 0.9995
    assert np.array_equal(mean_embedding(np.array([[100, 0], [0, 5]], np.int8)), [127, 127])
    balance = np.linspace(0.8, 1.25, 128, dtype=np.float32)
    given = {"blocks.0.weight": vectors, "blocks.0.weight.balance": balance, "prefix": vectors[:2]}
    write_encoder(tmp_path, "own", given, ())
    weights = read_encoder_weights(tmp_path)
    steps, scale, _ = rounded_matrix(weights, "blocks.0.weight")
    assert (np.abs(weights["blocks.0.weight"] - vectors) * balance <= 0.501 * scale).all()
    # The engine gets the very numbers that were stored, and they are too small to overflow without VNNI.
    assert np.array_equal(steps, rounded_matrix(given, "blocks.0.weight").steps) and np.abs(steps).max() == 63
    assert np.allclose(weights["prefix"], vectors[:2])


def test_a_wrong_folder_is_refused_with_the_cause(tmp_path):
    runtime = RuntimeSettings(device="cpu")
    with pytest.raises(IndexerError, match="is not an encoder's folder"):
        load_encoder(DEFAULT_ENCODER.with_name("default"), runtime)
    shutil.copy(DEFAULT_ENCODER / SPEC, tmp_path)
    with pytest.raises(IndexerError, match="Cannot read"):
        load_encoder(tmp_path, runtime)
    (tmp_path / WEIGHTS).write_bytes(b"cut off")
    with pytest.raises(IndexerError, match="is not the file that"):
        load_encoder(tmp_path, runtime)
