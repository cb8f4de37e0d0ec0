import json

import cv2
import numpy as np
import pytest
import torch
from pycocotools import mask as coco_mask

from indexer.errors import IndexerError
from indexer.packaged import DEFAULT_MODEL
from indexer.training import fit
from indexer.training.augment import random_view
from indexer.training.datasets import read_sets
from indexer.training.plan import Plan
from indexer.training.scoring import ap50, ranking_ap

PLAN = """
types = ["Hook", "Specimen-Bag"]
steps = 40
images_per_kind = 2
pretrained = false
sets.tips = {folder = "tips", format = "yolo", credit = "Drawn.", val = ["b"], test = ["c"]}
sets.masks = {folder = "masks", format = "coco", credit = "Drawn.", val = ["b"], test = ["c"]}
"""


@pytest.fixture
def drawn(tmp_path):
    """Three operations, in each of which a white block is both the tip and the instrument."""
    for folder in ("tips/images", "tips/labels", "masks"):
        (tmp_path / folder).mkdir(parents=True)
    mask = np.zeros((100, 200), np.uint8)
    mask[40:60, 70:110] = 1
    rle = coco_mask.encode(np.asfortranarray(mask))
    document = {"images": [], "annotations": [], "categories": [{"id": 1, "name": "Instrument"}]}
    for number, (operation, line) in enumerate(
        {"a": "1 0.45 0.5 0.2 0.2", "b": "0 0.35 0.4 0.55 0.4 0.55 0.6\n\n", "c": "1 0.45 0.5 0.2 0.2"}.items()
    ):
        cv2.imwrite(str(tmp_path / f"tips/images/{operation}_1.png"), mask * 255)
        (tmp_path / f"tips/labels/{operation}_1.txt").write_text(line)
        document["images"].append({"id": number, "file_name": f"../tips/images/{operation}_1.png", "video": operation})
        segmentation = {"size": rle["size"], "counts": rle["counts"].decode()}
        document["annotations"].append({"image_id": number, "category_id": 1, "segmentation": segmentation})
    (tmp_path / "tips/data.yaml").write_text("names: [specimen bag, HOOK]")
    (tmp_path / "masks/all.json").write_text(json.dumps(document))
    (tmp_path / "plan.toml").write_text(PLAN)
    return tmp_path


def test_boxes_polygons_and_spellings_are_read_alike(drawn):
    tips, _ = read_sets(Plan.read(drawn / "plan.toml"), drawn)
    assert [example.tips[0].name for example in tips.examples] == ["Hook", "Specimen-Bag", "Hook"]
    assert all(example.tips[0].box == pytest.approx((0.35, 0.4, 0.55, 0.6)) for example in tips.examples)
    assert [example.operation for example in tips.split("train")] == ["a"]


def test_a_misspelt_test_operation_is_refused(drawn):
    (drawn / "plan.toml").write_text(PLAN.replace('["c"]', '["C"]'))
    with pytest.raises(IndexerError, match="no operation called C"):
        read_sets(Plan.read(drawn / "plan.toml"), drawn)


def test_labels_move_with_the_picture(drawn):
    tips, masks = read_sets(Plan.read(drawn / "plan.toml"), drawn)
    random = np.random.default_rng(0)
    for _ in range(30):
        view = random_view(masks.examples[0], random)
        assert ((view.image[..., 0] > 127) != (view.owners > 0)).sum() < 0.06 * view.owners.sum()
        view = random_view(tips.examples[0], random)
        rows, columns = np.nonzero(view.image[..., 0] > 127)
        if rows.min() > 0 and rows.max() < 191:
            centre = (view.tip_boxes[0, :2] + view.tip_boxes[0, 2:]) / 2
            assert centre == pytest.approx((columns.mean() + 0.5, rows.mean() + 0.5), abs=1)


def test_an_interrupted_training_ends_with_the_same_weights(drawn, monkeypatch):
    monkeypatch.setattr(fit, "CHECKPOINT_STEPS", 2)
    plan = Plan.read(drawn / "plan.toml").model_copy(update={"steps": 4})
    sets, steps = read_sets(plan, drawn), []

    def interrupt(done, *_):
        if done == 3:
            raise KeyboardInterrupt

    whole = fit.fit(plan, sets, drawn / "whole.pt", lambda *_: None)
    with pytest.raises(KeyboardInterrupt):
        fit.fit(plan, sets, drawn / "broken.pt", interrupt)
    resumed = fit.fit(plan, sets, drawn / "broken.pt", lambda done, *_: steps.append(done))
    assert steps == [3, 4]
    torch.testing.assert_close(fit.floats_of(resumed), fit.floats_of(whole))


def test_train_writes_a_model_that_index_takes_as_a_new_recipe(site, drawn):
    site.add("a.mp4")
    site.run("index")
    site.run("train", drawn, "--plan", drawn / "plan.toml", "--out", site.folder / "mine")
    assert "research only" in (site.folder / "mine/README.md").read_text()
    site.configure('recipe.model = "./mine"')
    site.run("index")
    site.run("promote", 2)
    known = site.sql("SELECT instrument FROM archive.instruments WHERE recognisable")
    assert known == [("Hook",), ("Specimen-Bag",), ("Other",)]


def test_the_measures_give_known_answers():
    assert ranking_ap([0.9, 0.8, 0.7], [True, False, True]) == pytest.approx((1 + 2 / 3) / 2)
    box = {"category_id": 1, "bbox": [0, 0, 10, 10]}
    found = [[box | {"score": 0.5}], [box | {"score": 0.9, "bbox": [6, 0, 10, 10]}]]
    assert ap50([[box], []], found, "bbox") == {1: pytest.approx(0.5)}


def test_the_shipped_model_meets_its_targets_and_its_card_is_true(site, data):
    scores = json.loads(site.run("evaluate", data).stdout)
    masks = {name: scores[name]["mask_ap50"] for name in ("cholecseg8k", "endoscapes", "robustmis")}
    assert scores["m2cai16"]["tip_ap50"]["mean"] >= 0.80 and np.mean(list(masks.values())) >= 0.77
    rows = [line.strip("| ").split(" | ") for line in (DEFAULT_MODEL / "README.md").read_text().splitlines()]
    assert {row[0]: float(row[1]) for row in rows if len(row) == 2 and row[0] in masks} == pytest.approx(
        masks, abs=0.02
    )
    assert (DEFAULT_MODEL / "weights.safetensors").stat().st_size < 10e6


def test_the_plan_holds_out_what_the_data_sets_hold_out(data):
    for labelled in read_sets(Plan.read(DEFAULT_MODEL / "training.toml"), data):
        folder, ours = data / labelled.plan.folder, {example.image.stem for example in labelled.split("test")}
        if labelled.name == "m2cai16":
            assert ours == set((folder / "ImageSets/Main/by_video_test.txt").read_text().split())
        elif (folder / "test.json").exists():
            images = json.loads((folder / "test.json").read_text())["images"]
            assert ours == {(folder / image["file_name"]).stem for image in images}
