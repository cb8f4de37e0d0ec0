import json

import numpy as np
import pytest
import tomli_w
import torch

from indexer.detection.model_folder import WEIGHTS, identity_of, read_spec, write_model
from indexer.detection.tipmask.network import Design, Network
from indexer.detection.weights import save_weights
from indexer.errors import IndexerError
from indexer.structures.geometry import Size
from indexer.structures.recipe import InputSpec, ModelSpec
from indexer.training import fit
from indexer.training.datasets import read_sets
from indexer.training.evaluation.measures import coco_curves, presence_rates, ranking_curve
from indexer.training.inputs import load_input
from indexer.training.plan import Plan, TipMaskPlan
from indexer.training.tipmask.learner import MaskLearner, WholeLearner, continued
from indexer.training.tipmask.views import DEFAULT_INPUT_SPEC, mask_box, random_view
from indexer.utils.packaged import DEFAULT_MODEL
from tests.support.training import CPU, losses_of, planned


@pytest.mark.parametrize(("keep_aspect", "block"), [(True, (280, 260, 440, 340)), (False, (280, 240, 440, 360))])
def test_training_images_and_their_labels_have_the_stated_size_and_shape(drawn, keep_aspect, block):
    model_input = InputSpec(width=800, height=600, keep_aspect=keep_aspect)
    with_tip, with_mask = (load_input(item.examples[0], model_input, model_input.size) for item in planned(drawn)[1])
    assert Size.of(with_tip.pixels) == (800, 600)
    assert with_tip.tips[0] == pytest.approx(block, abs=1)
    assert mask_box(with_mask.owners) == pytest.approx(block, abs=1)
    assert mask_box(np.uint8(with_mask.pixels[..., 2] > 150)) == pytest.approx(block, abs=1)


def test_a_plan_can_add_levels_to_the_model_that_it_starts_from(drawn, tmp_path):
    plan, _ = planned(drawn)
    old = Network([len(plan.types)], Design())
    save_weights(old, tmp_path / WEIGHTS)
    weights = (tmp_path / WEIGHTS).read_bytes()
    write_model(tmp_path, ModelSpec(**identity_of("old", weights), types=plan.types), weights)
    assert continued(tmp_path, plan).design == Design()
    network = continued(tmp_path, plan.model_copy(update={"tip_mask": TipMaskPlan(levels=True)}))
    assert network.design == Design(levels=True)
    torch.testing.assert_close(network.masks.logits.bias, old.masks.logits.bias)


@pytest.mark.parametrize("model_input", [DEFAULT_INPUT_SPEC, InputSpec(width=512, height=512, keep_aspect=True)])
def test_labels_move_with_the_picture(drawn, model_input):
    _, (tips, masks) = planned(drawn)
    random, whole_blocks = np.random.default_rng(0), 0
    for _ in range(30):
        view = random_view(masks.examples[0], masks, (), random, model_input)
        mask = view.sightings[0].mask
        assert ((view.image[..., 2] > 150) != mask).sum() < 0.1 * mask.sum()
        view = random_view(tips.examples[0], tips, (), random, model_input)
        (rows, columns), tip = np.nonzero(view.image[..., 2] > 150), view.sightings[0].tip
        height, width, _ = view.image.shape
        if rows.min() > 0 and rows.max() < height - 1 and columns.min() > 0 and columns.max() < width - 1:
            whole_blocks += 1
            assert (tip[:2] + tip[2:]) / 2 == pytest.approx((columns.mean() + 0.5, rows.mean() + 0.5), abs=1)
    assert whole_blocks >= 20


def test_an_interrupted_training_ends_with_the_same_weights(drawn, monkeypatch):
    monkeypatch.setattr(fit, "CHECKPOINT_SECONDS", 0)
    steps = []

    def trained(name, report, identity=""):
        torch.manual_seed(0)
        fit.fit(learner := WholeLearner(*planned(drawn), None), 0, drawn / name, identity, report, CPU)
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


def test_training_the_masks_alone_changes_no_other_weight(drawn):
    plan, sets = planned(drawn, steps=2, types=read_spec(DEFAULT_MODEL).types)
    learner = MaskLearner(plan, sets, DEFAULT_MODEL)
    losses_of(learner, drawn)
    learner.calibrate()
    before, after = Network.load(DEFAULT_MODEL / WEIGHTS).state_dict(), learner.network.state_dict()
    changed = [name for name in before if not torch.allclose(before[name], after[name])]
    assert {"masks.logits.weight", "detector.fuse_8.0.weight"} <= set(changed)
    assert all(name.startswith(("masks.", "detector.fuse_8.")) for name in changed)
    with pytest.raises(IndexerError, match="needs --start"):
        MaskLearner(plan, sets, None)


def test_train_writes_a_model_that_index_and_evaluate_take(site, drawn):
    site.add("a.mp4")
    site.run("index")
    stated = {"width": 256, "height": 192, "keep_aspect": True}
    (drawn / "plan.toml").write_text((drawn / "plan.toml").read_text() + tomli_w.dumps({"input": stated}))
    site.run(
        "train", drawn, "--plan", drawn / "plan.toml", "--start", DEFAULT_MODEL, "--out", mine := site.folder / "mine"
    )
    assert json.loads((mine / "model.json").read_text())["input"] == stated
    assert (mine / WEIGHTS).stat().st_mode == (mine / "model.json").stat().st_mode  # a service's account can read both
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


@pytest.mark.parametrize("name", ["first-stage", "teacher", "two-cores", "masks", "recovery"])
def test_the_other_plans_hold_out_what_the_default_plan_holds_out(name):
    default = Plan.read(DEFAULT_MODEL / "training.toml")
    sets = Plan.read(DEFAULT_MODEL / f"{name}.toml").sets
    for set_name, other in sets.items():
        if set_name not in default.sets:  # the default model never learns from it
            assert other.folder not in [labelled.folder for labelled in default.sets.values()]
            continue
        assert other.test == default.sets[set_name].test
        assert set(other.val) >= set(default.sets[set_name].val)
