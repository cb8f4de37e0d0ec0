"""The training of the test for inside or outside, on a few drawn pictures."""

import numpy as np
import pytest
import torch

from indexer.scene.body import thumbnail_of
from indexer.scene.network import SmallNetwork
from indexer.training.scene.body import export_weights, save_weights
from indexer.training.scene.body_batches import KIND_SHARES
from indexer.training.scene.body_data import SPLITS, SURGERY, Pictures
from indexer.training.scene.body_drawing import demo_tissue, room
from indexer.training.scene.body_network import BodyLearner, BodyNetwork
from indexer.training.scene.small_learner import train_small


@pytest.fixture(scope="module")
def pictures():
    random = np.random.default_rng(0)
    kinds = [*KIND_SHARES] * 2
    images = [(demo_tissue if kind == SURGERY else room)(random) for kind in kinds]
    return Pictures(np.stack(images), np.array(kinds), np.repeat(["shared", "op01"], len(KIND_SHARES)))


def test_the_folds_keep_each_recording_and_a_fifth_of_the_photographs_aside():
    one, two = SPLITS["fold-1"], SPLITS["fold-2"]
    assert not one & two and {f"op0{number}" for number in range(1, 9)} <= one | two
    assert [sum(source.startswith("photographs") for source in fold) for fold in (one, two)] == [2, 2]
    assert (one | two) & SPLITS["validation"] == {"out-of-body"}


def test_a_network_never_sees_what_its_split_keeps_aside(pictures):
    is_aside = pictures.sources == "op01"
    changed = Pictures(
        np.where(is_aside[:, None, None, None], 255 - pictures.images, pictures.images),
        pictures.kinds,
        pictures.sources,
    )

    def seen(shown, split):
        learner = BodyLearner(BodyNetwork(pretrained=False), shown.for_split(split), 1, 96)
        return learner.draw(0, np.random.default_rng(0))[0]

    assert np.array_equal(seen(pictures, "fold-1"), seen(changed, "fold-1"))
    assert not np.array_equal(seen(pictures, "fold-2"), seen(changed, "fold-2"))


def test_the_exported_network_answers_as_the_trained_one(pictures, tmp_path):
    torch.manual_seed(0)
    learner = BodyLearner(BodyNetwork(pretrained=False), pictures, 3, 8)
    before = learner.network.head.weight.detach().clone()
    train_small(learner, tmp_path / "checkpoint", None)
    assert not torch.equal(learner.network.head.weight, before)
    save_weights(learner.network, tmp_path)
    export_weights(tmp_path)
    thumbnail = thumbnail_of(pictures.images[0])
    expected = learner.network(torch.from_numpy(thumbnail[None])).item()
    assert SmallNetwork(tmp_path / "network.xml")(thumbnail)[0] == pytest.approx(expected, abs=0.02)
