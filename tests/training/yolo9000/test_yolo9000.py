import numpy as np
import pytest
import torch
from torchvision.models import resnet18

from indexer.detection.architectures import Model
from indexer.detection.model_folder import WEIGHTS
from indexer.detection.weights import save_weights
from indexer.detection.yolo9000.detector import YoloDetector
from indexer.detection.yolo9000.network import Yolo
from indexer.pipeline.stills import detect_in_frames, read_image
from indexer.structures.geometry import Size
from indexer.structures.recipe import InputSpec, ModelSpec
from indexer.training.plan import YoloPlan
from indexer.training.yolo9000.anchors import cluster_anchors
from indexer.training.yolo9000.learner import YoloLearner
from indexer.training.yolo9000.loss import Tip, region_loss, targets_for
from tests.support.training import losses_of, planned

ANCHORS = np.float32([[0.05, 0.05], [0.1, 0.3], [0.4, 0.1], [0.3, 0.3], [0.8, 0.7]])


def test_anchors_are_the_centres_of_the_clusters_of_sizes():
    sizes = ANCHORS.repeat(40, axis=0) * np.random.default_rng(0).uniform(0.95, 1.05, (200, 2)).astype(np.float32)
    assert cluster_anchors(sizes) == pytest.approx(ANCHORS, rel=0.02)


def test_a_wide_input_keeps_its_shape_at_every_scale(drawn):
    model_input = InputSpec(width=256, height=96, keep_aspect=True)
    learner = YoloLearner(*planned(drawn, input=model_input, yolo9000=YoloPlan(sides=(224, 448), side=448)), None)
    batches = [learner.draw(step, np.random.default_rng(step)) for step in range(0, 100, 10)]
    shapes = {(images.shape[1:3], targets.types.shape[1:3]) for images, targets in batches}
    assert shapes == {((64, 128), (2, 4)), ((96, 256), (3, 8))}


def test_the_outputs_that_minimise_the_loss_give_each_image_s_labelled_tips():
    network = Yolo("resnet18", 2, torch.from_numpy(ANCHORS), 96)
    right, left = np.float32([[0.62, 0.1, 0.82, 0.4], [0.05, 0.5, 0.45, 0.9]])
    images_tips = [[Tip(right, 1), Tip(left, 0)], [], [Tip(left, 1)]]
    targets = targets_for(images_tips, ANCHORS, Size(8, 3))
    outputs = torch.zeros(3, 3, 8, 5, 7, requires_grad=True)
    optimiser = torch.optim.Adam([outputs], 0.1)
    for _ in range(150):
        optimiser.zero_grad()
        region_loss(outputs, network.boxes(outputs), targets).backward()
        optimiser.step()
    for output, boxes, tips in zip(outputs.detach(), network.boxes(outputs.detach()), images_tips, strict=True):
        found = output[..., 4].sigmoid() > 0.9
        assert output[found][:, 5:].argmax(dim=1).tolist() == [tip.type_index for tip in tips]
        assert boxes[found].numpy() == pytest.approx(np.reshape([tip.box for tip in tips], (-1, 4)), abs=0.01)


def test_it_learns_and_finds_the_block(drawn):
    learner = YoloLearner(*planned(drawn, steps=60, yolo9000=YoloPlan(sides=(64, 96), side=96)), None)
    losses = losses_of(learner, drawn)
    assert np.mean(losses[-10:]) < 0.6 * np.mean(losses[:5])
    save_weights(learner.network, drawn / WEIGHTS)
    spec = ModelSpec(name="a", sha256="0" * 64, types=("Hook", "Specimen-Bag"), input=learner.input)
    detector = YoloDetector(Model(spec, drawn / WEIGHTS, "cpu"))
    example = planned(drawn)[1][0].examples[0]
    best = detect_in_frames(detector, [read_image(example.image)], 0.01)[0][0]
    assert best.type_scores[0] > 0.9 and best.tip_box.iou(example.things[0].tip) > 0.3


def test_the_backbone_starts_from_imagenet_and_its_frozen_stages_stay_so(drawn, monkeypatch):
    imagenet = resnet18()
    monkeypatch.setattr("timm.create_model", lambda name, pretrained: {"resnet18.tv_in1k": imagenet}[name])
    options = YoloPlan(sides=(64,), side=64, frozen_stages=2)
    learner = YoloLearner(*planned(drawn, steps=1, pretrained=True, yolo9000=options), None)
    losses_of(learner, drawn)
    resnet = learner.network.resnet
    assert resnet.layer1[1].conv2.weight.equal(imagenet.layer1[1].conv2.weight)
    assert 0 < (resnet.layer2[0].conv1.weight - imagenet.layer2[0].conv1.weight).abs().max() < 0.01


@pytest.mark.parametrize(("backbone", "tensors"), [("darknet19", 136), ("resnet50", 346)])
def test_saved_weights_load_and_train_further_with_their_own_backbone(drawn, backbone, tensors):
    """Released models have Darknet-19, and their files hold exactly these tensors."""
    network = Yolo(backbone, 2, torch.from_numpy(ANCHORS), 64)
    assert len(network.state_dict()) == tensors
    save_weights(network, drawn / WEIGHTS)
    assert Yolo.load(drawn / WEIGHTS).eval()(torch.zeros(1, 64, 96, 3)).shape == (1, 2, 3, 5, 7)
    further = YoloLearner(*planned(drawn), drawn).network
    assert further.backbone == backbone and further.region.weight.half().equal(network.region.weight.half())
