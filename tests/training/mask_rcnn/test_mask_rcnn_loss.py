"""The batched loss against torchvision's own code, which works on one image at a time."""

import pytest
import torch
from torchvision.ops import MultiScaleRoIAlign, masks_to_boxes, nms

from indexer.detection.mask_rcnn.network import build, set_input_size
from indexer.structures.geometry import Size
from indexer.training.mask_rcnn import loss
from indexer.training.mask_rcnn.regions import Pyramid, sample, survives_nms
from tests.support.devices import CUDA


def random_boxes(shape, width, height):
    corners = (torch.rand(*shape, 2, 2) * 1.2 - 0.1).clamp(0, 1) * torch.tensor([width, height])
    return torch.cat([corners.amin(dim=-2), corners.amax(dim=-2)], dim=-1)


def three_images():
    """They have two instruments, none, and one. The height needs padding."""
    owners = torch.zeros(3, 56, 96, dtype=torch.uint8)
    owners[0, 5:40, :30], owners[0, 30:56, 20:90] = 1, 2
    owners[2, 10:50, 40:96] = torch.ones(40, 56).triu()
    masks = [image == torch.arange(1, image.max() + 1)[:, None, None] for image in owners]
    boxes, classes = torch.zeros(3, 2, 4), torch.zeros(3, 2, 2, dtype=torch.bool)
    for index, of_image in enumerate(masks):
        boxes[index, : len(of_image)] = masks_to_boxes(of_image) + torch.tensor([0, 0, 1, 1])
        classes[index, : len(of_image), 1] = True
    return loss.Batch(torch.randint(256, (3, 56, 96, 3), dtype=torch.uint8), owners, boxes, classes), masks


@pytest.mark.parametrize("device", ["cpu", CUDA])
def test_when_every_box_is_sampled_the_losses_are_torchvision_s(device, monkeypatch):
    torch.manual_seed(0)
    monkeypatch.setattr(torch.backends.cudnn, "allow_tf32", False)
    network = build("resnet18", 0, 56, frozen_norms=False).to(device)
    set_input_size(network, Size(96, 56))
    network.rpn.fg_bg_sampler.batch_size_per_image = network.roi_heads.fg_bg_sampler.batch_size_per_image = 10_000
    batch, masks = three_images()
    batch = loss.Batch(*(field.to(device) for field in batch))
    targets = [
        {"boxes": boxes[: len(own)], "labels": torch.ones(len(own), device=device).long(), "masks": own.to(device)}
        for boxes, own in zip(batch.boxes, masks, strict=True)
    ]
    with torch.no_grad():
        images, _ = network.transform(list(batch.images.permute(0, 3, 1, 2) / 255))
        torch.testing.assert_close(loss.normalised(network, batch.images), images.tensors)
        features = network.backbone(images.tensors)
        anchors = loss.run_rpn(network, images.tensors, list(features.values()))
        _, expected = network.rpn(images, features, targets)
        assert loss.rpn_loss(network, anchors, batch.boxes).item() == pytest.approx(sum(expected.values()).item(), 1e-4)

        proposals, is_used = loss.proposals_of(network, anchors, batch)
        network.eval()
        best_boxes = torch.stack([boxes[0] for boxes in network.rpn(images, features)[0]])
        torch.testing.assert_close(proposals[:, 0], best_boxes)
        network.train()

        last = slice(-40, None)  # the labelled boxes come last, and torchvision adds them itself
        proposals, is_used = proposals[:, last], is_used[:, last]
        own = [boxes[:-2][used[:-2]] for boxes, used in zip(proposals, is_used, strict=True)]
        _, expected = network.roi_heads(features, own, images.image_sizes, targets)
        regions = loss.sample_regions(network, proposals, is_used, batch.boxes)
        pyramid = Pyramid(list(features.values())[:4])
        box_loss = expected["loss_classifier"] + expected["loss_box_reg"]
        assert loss.box_head_loss(network, pyramid, regions, batch).item() == pytest.approx(box_loss.item(), 1e-4)
        mask_loss = expected["loss_mask"]
        assert loss.mask_head_loss(network, pyramid, regions, batch).item() == pytest.approx(mask_loss.item(), 1e-4)


def test_pooling_from_the_stacked_pyramid_equals_torchvision_s_on_every_level_and_at_the_edges():
    torch.manual_seed(0)
    levels = {str(level): torch.randn(2, 3, 160 >> level, 256 >> level) for level in range(4)}
    boxes = random_boxes((2, 300), 1024, 640)
    boxes = [own[(own[:, 2:] - own[:, :2]).amin(dim=1) > 16] for own in boxes]
    expected = MultiScaleRoIAlign(list(levels), 7, 2)(levels, boxes, [(640, 1024)] * 2)
    images = torch.cat([torch.full((len(own),), index) for index, own in enumerate(boxes)])
    pooled = Pyramid(list(levels.values())).pool(images, torch.cat(boxes), 7)
    torch.testing.assert_close(pooled, expected, atol=1e-3, rtol=0)


def test_suppression_keeps_the_boxes_that_torchvision_keeps():
    torch.manual_seed(0)
    boxes = random_boxes((3, 300), 100, 100)
    for own, kept in zip(boxes, survives_nms(boxes, 0.7), strict=True):
        assert kept.nonzero()[:, 0].tolist() == nms(own, -torch.arange(300.0), 0.7).tolist()
        assert not kept.all()


@pytest.mark.parametrize(
    ("positives", "negatives", "expected"), [(30, 50, (5, 15)), (2, 50, (2, 18)), (30, 4, (5, 4)), (0, 0, (0, 0))]
)
def test_a_sample_has_at_most_its_share_of_positives_and_no_ignored_box(positives, negatives, expected):
    positions = torch.arange(100)[None]
    is_positive, is_negative = positions < positives, positions >= 100 - negatives
    indexes, is_used = sample(is_positive, is_negative, 20, 0.25)
    chosen = indexes[is_used]
    assert (is_positive[0, chosen].sum(), is_negative[0, chosen].sum()) == expected
    assert len(set(chosen.tolist())) == sum(expected)
