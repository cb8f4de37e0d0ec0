import numpy as np
import pytest
import torch

from indexer.detection.mask_rcnn.network import build
from indexer.detection.model_folder import WEIGHTS
from indexer.detection.weights import save_weights
from indexer.structures.names import UNTYPED
from indexer.structures.recipe import InputSpec
from indexer.training.mask_rcnn.augmentation import augmented
from indexer.training.mask_rcnn.learner import MaskRcnnLearner
from indexer.training.mask_rcnn.loss import batch_loss
from indexer.training.pictures import load
from indexer.training.plan import MaskRcnnPlan, SetPlan
from indexer.training.tipmask.views import mask_box
from tests.support.training import losses_of, planned

SMALL = MaskRcnnPlan(backbone="resnet50", height=64, regions=16)


def fixed_batch_loss(learner):
    """Returns the loss of one batch. The batch and the sampled regions are the same each time."""
    torch.manual_seed(0)
    with torch.no_grad():
        return batch_loss(learner.network, learner.draw(0, np.random.default_rng(0))).item()


@pytest.mark.parametrize("augmentation", MaskRcnnPlan().augment)
def test_each_of_the_paper_s_augmentations_works_alone_and_keeps_the_mask_on_the_instrument(drawn, augmentation):
    picture, random = load(planned(drawn)[1][1].examples[0]), np.random.default_rng(0)
    views = [augmented(picture, [augmentation], random) for _ in range(8)]
    assert any(not np.array_equal(pixels, picture.pixels) for pixels, _ in views)
    assert all(((pixels[..., 2] > 150) != owners).sum() < 0.1 * owners.sum() for pixels, owners in views)
    assert np.array_equal(augmented(picture, [], random)[0], picture.pixels)


def test_it_learns_with_the_paper_s_settings_from_weights_of_other_classes(drawn):
    torch.manual_seed(0)
    coco_like = build("resnet50", 89, 800, frozen_norms=False).state_dict()
    for name, value in coco_like.items():
        if name.endswith("bn3.weight"):  # with random residual branches, a deep network's gradients are only noise
            value.zero_()
    torch.save(coco_like, drawn / "coco.pth")
    learner = MaskRcnnLearner(*planned(drawn, steps=6, batch_images=2, mask_rcnn=SMALL), drawn / "coco.pth")
    assert learner.network.state_dict()["rpn.head.cls_logits.weight"].equal(coco_like["rpn.head.cls_logits.weight"])
    assert learner.input == InputSpec(width=114, height=64, keep_aspect=True)
    assert learner.network.height == 64 and learner.make_optimiser().defaults["lr"] == 0.001
    before = fixed_batch_loss(learner)
    losses_of(learner, drawn)
    assert fixed_batch_loss(learner.train()) < 0.9 * before


def test_a_typed_model_starts_with_the_binary_model_s_loss_on_untyped_instruments(drawn):
    torch.manual_seed(0)
    options = {"batch_images": 2, "aliases": {"hook": UNTYPED}, "mask_rcnn": SMALL}
    binary = MaskRcnnLearner(*planned(drawn, types=(), **options), None).half().float()  # as it is saved
    save_weights(binary.network, drawn / WEIGHTS)
    typed = MaskRcnnLearner(*planned(drawn, **options), drawn)
    assert fixed_batch_loss(typed) == pytest.approx(fixed_batch_loss(binary), abs=1e-4)


@pytest.mark.parametrize(
    ("name", "right_classes"),
    [("Hook", [0, 1, 0, 0]), ("Stapler", [0, 0, 0, 1]), (UNTYPED, [0, 1, 0, 1])],
)
def test_pasted_instruments_have_their_own_boxes_and_the_right_classes(drawn, name, right_classes):
    options = SMALL.model_copy(update={"height": 256, "augment": ("distort", "paste")})
    sets = {"masks": SetPlan(folder="masks", lacks=("Specimen-Bag",))}
    plan, labelled = planned(drawn, batch_images=24, aliases={"hook": name}, sets=sets, mask_rcnn=options)
    batch = MaskRcnnLearner(plan, labelled, None).draw(0, np.random.default_rng(0))
    assert batch.owners.max() == 2
    for owners, boxes, classes in zip(*batch[1:], strict=True):
        for number in owners.unique()[1:].tolist():
            assert boxes[number - 1].tolist() == mask_box(np.uint8(owners.numpy() == number)).tolist()
            assert classes[number - 1].tolist() == right_classes
