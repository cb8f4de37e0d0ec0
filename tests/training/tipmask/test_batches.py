import numpy as np
import pytest
import torch
from torchvision.ops import generalized_box_iou_loss

from indexer.detection.tipmask.inlets import Levels
from indexer.detection.tipmask.int8 import int8_layers, quantised_forward, round_weights
from indexer.detection.tipmask.network import Design, Network, cell_boxes
from indexer.errors import IndexerError
from indexer.training.datasets import read_sets
from indexer.training.plan import Plan
from indexer.training.tipmask import batches, losses
from indexer.training.tipmask.conditions import add_overlay
from indexer.training.tipmask.learner import WholeLearner
from indexer.training.tipmask.views import View, random_view


@pytest.fixture
def planned(drawn):
    plan = Plan.read(drawn / "plan.toml")
    return plan, read_sets(plan, drawn)


def test_after_pasting_the_foreground_is_still_exactly_the_white_blocks(planned, monkeypatch):
    monkeypatch.setattr(batches, "change_conditions", lambda view, random: None)
    monkeypatch.setattr(batches, "PASTE_TISSUE_PROBABILITY", 0.7)
    batch = batches.Batches(*planned, 40).draw(np.random.default_rng(0))
    _, known, _, _ = batch.tools
    has_all_masks = known[:, 0, 0] > 0
    assert has_all_masks.tolist() == [True] * 22 + [False] * 18
    white = torch.nn.functional.avg_pool2d((batch.images[..., 2] > 170).float(), 8)
    errors = (white - batch.foreground).abs().sum((1, 2)) / batch.foreground.sum((1, 2)).clamp(min=10)
    assert errors[has_all_masks].max() < 0.2
    assert len(batch.regions) == 50 and batch.masks.mean() > 0.4


def test_a_panel_takes_what_it_hides_out_of_the_mask(planned):
    masks, random, hidden = planned[1][1], np.random.default_rng(0), 0
    for _ in range(150):
        plain = random_view(masks.examples[0], masks, (), random)
        view = View(plain.image.copy(), list(plain.sightings), True)
        add_overlay(view, random)
        for before, after in zip(plain.sightings, view.sightings, strict=True):
            lost = before.mask > after.mask
            hidden += lost.any()
            assert lost.sum() < 0.3 * before.mask.sum()
            assert not lost.any() or (view.image[lost] != plain.image[lost]).any()
    assert hidden


def test_darkness_and_haze_do_not_change_the_network_s_input():
    image = torch.randint(0, 256, (1, 64, 64, 3), generator=torch.Generator().manual_seed(0)).float()
    clear, dark, hazy = Levels()(torch.cat([image, image / 3, image / 3 + 130]))
    torch.testing.assert_close(dark, clear, atol=0.03, rtol=0)
    torch.testing.assert_close(hazy, clear, atol=0.03, rtol=0)
    assert not Levels()(torch.full_like(image, 90)).any()


def test_the_backbone_trains_with_the_weights_that_it_runs_with():
    torch.manual_seed(0)
    network = Network([2], Design(levels=True))
    layer = int8_layers(network)[1][0]
    features = torch.randint(0, 256, (1, layer.in_channels, 8, 8)).float()
    exact, at_run_time = layer(features), quantised_forward(layer, 0, 255, features)
    round_weights(network)
    in_training = layer(features)
    assert (in_training - at_run_time).abs().max() < (exact - at_run_time).abs().max() / 100
    in_training.sum().backward()
    assert layer.weight.grad.any()


def test_the_box_loss_is_torchvision_s():
    torch.manual_seed(0)
    distances, boxes = torch.randn(2, 4, 3, 5), cell_boxes(torch.randn(2, 4, 3, 5)).flip(1)
    expected = generalized_box_iou_loss(cell_boxes(distances), boxes)
    torch.testing.assert_close(losses.box_errors(distances, boxes), expected)


def test_a_whole_model_needs_masks_but_no_tip_boxes(planned):
    plan, (tips, masks) = planned
    learner, random = WholeLearner(plan, [masks], None), np.random.default_rng(0)
    assert learner.loss(learner.draw(0, random), 0, random, torch.device("cpu")).isfinite()
    with pytest.raises(IndexerError, match="a set with masks"):
        WholeLearner(plan, [tips], None)


def test_a_plan_takes_the_keys_that_it_does_not_state_from_its_base(drawn):
    (drawn / "longer.toml").write_text('based_on = "plan.toml"\nsteps = 9')
    assert Plan.read(drawn / "longer.toml") == Plan.read(drawn / "plan.toml").model_copy(update={"steps": 9})
    (drawn / "circle.toml").write_text('based_on = "circle.toml"')
    with pytest.raises(IndexerError, match="itself based on another"):
        Plan.read(drawn / "circle.toml")
