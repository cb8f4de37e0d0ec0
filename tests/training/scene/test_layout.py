import numpy as np
import pytest
import torch

from indexer.scene.network import SmallNetwork
from indexer.scene.regions import Region
from indexer.structures.geometry import Size
from indexer.training.scene.export import save_small_network
from indexer.training.scene.layout_learners import RegionLearner, TextLearner
from indexer.training.scene.layout_networks import Probabilities, RegionNetwork, TextNetwork
from indexer.training.scene.layout_sources import UNKNOWN, Sources, label_frame, random_words, render_strokes
from indexer.training.scene.layout_text_examples import CROP
from indexer.training.scene.small_learner import train_small
from tests.support.layouts import TISSUE, through_scope, with_text
from tests.support.outside import room


@pytest.fixture(scope="module")
def sources():
    random = np.random.default_rng(0)
    lines = [render_strokes(random_words(random, "abc"), random) for _ in range(5)]
    return Sources([label_frame(through_scope(TISSUE))], [room(TISSUE)], lines, [np.eye(30, dtype=np.uint8) * 255])


def test_a_real_frame_is_labelled_by_its_circle_and_loses_the_caption_in_its_border():
    plain = through_scope(TISSUE)
    frame = label_frame(with_text(plain, (2, 2), 12, text="Doe")[0])
    assert np.array_equal(frame.pixels, plain)
    assert np.mean((frame.labels == Region.SURGERY) == plain.any(axis=2)) > 0.99


def test_composed_frames_show_every_region(sources):
    _, labels = RegionLearner(RegionNetwork(pretrained=False), sources, 1, 100).draw(0, np.random.default_rng(0))
    assert set(np.unique(labels).tolist()) == {*Region, UNKNOWN}


def test_a_step_changes_all_of_the_region_network(sources, tmp_path):
    network = RegionNetwork(pretrained=False)
    before = [weights.clone() for weights in network.parameters()]
    train_small(RegionLearner(network, sources, 2, 5), tmp_path / "checkpoint", None)
    assert not any(map(torch.equal, before, network.parameters()))


@pytest.mark.filterwarnings("ignore::FutureWarning", "ignore::torch.jit.TracerWarning")
def test_the_exported_text_network_answers_as_the_trained_one_at_any_size(sources, tmp_path):
    network = TextNetwork()
    train_small(TextLearner(network, sources, 3, 6), tmp_path / "checkpoint", None)
    save_small_network(Probabilities(network), CROP, tmp_path / "text.xml")
    image = TISSUE[:128, :320].copy()
    expected = Probabilities(network).eval()(torch.from_numpy(image)[None])[0].detach().numpy()
    assert np.abs(SmallNetwork(tmp_path / "text.xml", Size.of(image))(image) - expected).max() < 0.02
