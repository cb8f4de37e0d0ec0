import json

import numpy as np
import pytest
import torch

from indexer.detection.mask_rcnn import network as maskrcnn
from indexer.detection.weights import save_weights
from indexer.detection.yolo9000.network import YoloDetector
from indexer.errors import IndexerError
from indexer.structures.recipe import ModelSpec
from indexer.training import fit
from indexer.training.datasets import read_sets
from indexer.training.evaluation.measures import coco_curves, presence_rates, ranking_curve
from indexer.training.maskrcnn import MaskRcnnLearner, augmented
from indexer.training.pictures import load
from indexer.training.plan import MaskRcnnPlan, Plan, YoloPlan
from indexer.training.tipmask.learner import WholeLearner
from indexer.training.tipmask.views import random_view
from indexer.training.yolo import YoloLearner, cluster_anchors
from indexer.utils.packaged import DEFAULT_MODEL


def planned(drawn, **changes):
    plan = Plan.read(drawn / "plan.toml").model_copy(update=changes)
    return plan, read_sets(plan, drawn)


def losses_of(learner, folder):
    losses = []
    fit.fit(learner, 0, folder / "checkpoint.pt", "", lambda done, steps, loss: losses.append(loss))
    return losses


def test_labels_move_with_the_picture(drawn, monkeypatch):
    monkeypatch.setattr("indexer.training.tipmask.views.recolour", lambda image, random: image)
    _, (tips, masks) = planned(drawn)
    random = np.random.default_rng(0)
    for _ in range(30):
        view = random_view(masks.examples[0], masks, (), random)
        mask = view.sightings[0].mask
        assert ((view.image[..., 2] > 150) != mask).sum() < 0.1 * mask.sum()
        view = random_view(tips.examples[0], tips, (), random)
        (rows, columns), tip = np.nonzero(view.image[..., 2] > 150), view.sightings[0].tip
        if rows.min() > 0 and rows.max() < len(view.image) - 1:
            assert (tip[:2] + tip[2:]) / 2 == pytest.approx((columns.mean() + 0.5, rows.mean() + 0.5), abs=1)


@pytest.mark.parametrize("augmentation", MaskRcnnPlan().augment)
def test_each_of_the_paper_s_augmentations_works_alone_and_keeps_the_mask_on_the_instrument(drawn, augmentation):
    picture, random = load(planned(drawn)[1][1].examples[0]), np.random.default_rng(0)
    views = [augmented(picture, [augmentation], random) for _ in range(8)]
    assert any(not np.array_equal(pixels, picture.pixels) for pixels, _ in views)
    assert all(((pixels[..., 2] > 150) != owners).sum() < 0.1 * owners.sum() for pixels, owners in views)
    assert np.array_equal(augmented(picture, [], random)[0], picture.pixels)


def test_an_interrupted_training_ends_with_the_same_weights(drawn, monkeypatch):
    monkeypatch.setattr(fit, "CHECKPOINT_SECONDS", 0)
    steps = []

    def trained(name, report, identity=""):
        torch.manual_seed(0)
        fit.fit(learner := WholeLearner(*planned(drawn), None), 0, drawn / name, identity, report)
        return fit.floats_of(learner.network)

    def interrupt(done, *_):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        trained("broken.pt", interrupt)
    with pytest.raises(IndexerError, match="comes from another plan"):
        trained("broken.pt", interrupt, "other")
    torch.testing.assert_close(
        trained("broken.pt", lambda done, *_: steps.append(done)), trained("whole.pt", lambda *_: None)
    )
    assert steps == [3, 4]


def test_train_writes_a_model_that_index_and_evaluate_take(site, drawn):
    site.add("a.mp4")
    site.run("index")
    site.run(
        "train", drawn, "--plan", drawn / "plan.toml", "--start", DEFAULT_MODEL, "--out", mine := site.folder / "mine"
    )
    assert "research only" in (mine / "README.md").read_text()
    scores = json.loads(site.run("evaluate", drawn, "--model", mine, "--page", mine / "page.html").stdout)
    assert {"presence_ap", "tip_ap50", "with recovery", "without recovery"} <= set(scores["tips"])
    assert {"mask_ap50", "box_ap50", "any_mask_ap50"} <= set(scores["masks"]) and "<polyline" in (
        mine / "page.html"
    ).read_text()
    site.configure('recipe.model = "./mine"')
    site.run("index")
    site.run("promote", 2)
    known = site.sql("SELECT instrument FROM archive.instruments WHERE recognisable")
    assert known == [("Hook",), ("Specimen-Bag",), ("Other",)]


def test_anchors_are_the_centres_of_the_clusters_of_sizes():
    centres = np.float32([[0.05, 0.05], [0.1, 0.3], [0.4, 0.1], [0.3, 0.3], [0.8, 0.7]])
    sizes = centres.repeat(40, axis=0) * np.random.default_rng(0).uniform(0.95, 1.05, (200, 2)).astype(np.float32)
    assert cluster_anchors(sizes) == pytest.approx(centres, rel=0.02)


def test_yolo9000_learns_and_finds_the_block(drawn):
    learner = YoloLearner(*planned(drawn, steps=40, yolo9000=YoloPlan(sides=(64, 96), side=96)), None)
    losses = losses_of(learner, drawn)
    assert np.mean(losses[-10:]) < 0.6 * np.mean(losses[:5])
    save_weights(learner.network, drawn / "weights")
    detector = YoloDetector(
        ModelSpec(name="a", sha256="0" * 64, types=("Hook", "Specimen-Bag")), drawn / "weights", "cpu"
    )
    example = planned(drawn)[1][0].examples[0]
    best = detector.detect([load(example).pixels], 0.01)[0][0]
    assert best.type_scores[0] > 0.9 and best.tip_box.iou(example.things[0].tip) > 0.3


def test_mask_r_cnn_learns_with_the_paper_s_settings_from_weights_of_other_classes(drawn):
    coco_like = maskrcnn.build("resnet50", 89, 800, frozen_norms=False).state_dict()
    torch.save(coco_like, drawn / "coco.pth")
    plan, sets = planned(drawn, steps=6, batch_images=2, mask_rcnn=MaskRcnnPlan(backbone="resnet50", height=64))
    learner = MaskRcnnLearner(plan, sets, drawn / "coco.pth")
    assert torch.equal(
        learner.network.state_dict()["rpn.head.cls_logits.weight"], coco_like["rpn.head.cls_logits.weight"]
    )
    assert learner.network.height == 64 and learner.make_optimiser().defaults["lr"] == 0.001
    losses = losses_of(learner, drawn)
    assert np.mean(losses[-2:]) < 0.95 * np.mean(losses[:2])


def test_the_measures_give_known_answers():
    assert ranking_curve([0.9, 0.8, 0.7], [True, False, True]).ap == pytest.approx((1 + 2 / 3) / 2)
    assert ranking_curve([0, 0], [True, False]).ap == 0.5
    box = {"category_id": 1, "bbox": [0, 0, 10, 10]}
    found = [[box | {"score": 0.5}], [box | {"score": 0.9, "bbox": [6, 0, 10, 10]}]]
    assert coco_curves([[box], []], found, "bbox")[1].ap == pytest.approx(0.5)
    rates = presence_rates([({"a"}, {"a", "b"}), ({"a", "b"}, {"b"}), ({"a"}, set())])
    assert (
        rates["all"] == pytest.approx({"precision": 2 / 3, "recall": 1 / 2, "f1": 4 / 7}) and rates["b"]["recall"] == 1
    )


def test_the_plan_holds_out_what_the_data_sets_hold_out(data):
    for labelled in read_sets(Plan.read(DEFAULT_MODEL / "training.toml"), data, ["test"]):
        folder, ours = data / labelled.plan.folder, {example.image.stem for example in labelled.split("test")}
        if labelled.name == "m2cai16":
            assert ours == set((folder / "ImageSets/Main/by_video_test.txt").read_text().split())
        elif (folder / "test.json").exists():
            images = json.loads((folder / "test.json").read_text())["images"]
            assert ours == {(folder / image["file_name"]).stem for image in images}
