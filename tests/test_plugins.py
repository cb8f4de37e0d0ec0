import json
import re
import subprocess
import sys

import cv2
import numpy as np
import pytest
import torch
from pycocotools import mask as coco_mask
from torchvision.models.detection import fasterrcnn_mobilenet_v3_large_fpn

from indexer.detection.architectures import Model, find_loader
from indexer.detection.model_folder import read_spec, read_weights
from indexer.errors import IndexerError
from indexer.plugins import BaseDetector, Predictions, write_model_folder
from indexer.structures.geometry import Size
from indexer.structures.recipe import InputSpec, ModelSpec
from tests.support.needs import ROOT

SIZE = Size(200, 100)
BOX = [20, 10, 120, 60]


def detections(results, min_score=0.5):
    """What the indexer makes of a plug-in that returns these results for one image."""

    class Fixed(BaseDetector):
        def predict(self, images):
            return results

    stated = InputSpec(width=SIZE.width, height=SIZE.height)
    spec = ModelSpec(name="a", architecture="fixed", sha256="0" * 64, types=("Grasper", "Hook"), input=stated)
    return Fixed(Model(spec, None, "cpu")).detect([np.zeros((336, 480, 3), np.uint8)], min_score)[0]


def register(folder, package, reference):
    """Makes a package in that folder look installed, with an entry point called "mine"."""
    info = folder / f"{package}-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {package}\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[indexer.detectors]\nmine = {reference}\n")


def test_the_example_in_the_docs_installs_and_indexes_a_video(site, monkeypatch):
    blocks = re.findall(r"(?s)```(?:python|toml)\n(.*?)```", (ROOT / "docs/plugins.md").read_text())
    module, project, make_folder, configuration = blocks
    source, installed = site.folder / "source", site.folder / "installed"
    source.mkdir()
    (source / "my_detector.py").write_text(module)
    (source / "pyproject.toml").write_text(project)
    offline = ["--no-index", "--no-build-isolation", "--no-cache-dir", "--disable-pip-version-check"]
    subprocess.run([sys.executable, "-m", "pip", "install", *offline, "--target", installed, source], check=True)

    torch.manual_seed(0)
    network = fasterrcnn_mobilenet_v3_large_fpn(weights_backbone=None, num_classes=3)
    network.roi_heads.box_predictor.cls_score.bias.data[2] = 5  # it sees a Hook everywhere
    torch.save(network.state_dict(), site.folder / "trained.pth")
    monkeypatch.chdir(site.folder)
    exec(make_folder, {})

    site.add("a.mp4")
    site.configure(configuration, "recipe.fps = 1")
    assert "'faster-rcnn' is not installed" in site.run("index", fails=True).stderr
    site.env["PYTHONPATH"] = str(installed)
    site.run("index")

    assert site.one("SELECT model FROM archive.recipes").startswith("my-model-")
    assert site.sql("SELECT instrument FROM archive.usage") == [("Hook",)]
    rows = site.sql("SELECT frame_index, tip_x0 FROM archive.instances")
    assert {frame for frame, _ in rows} == {frame for (frame,) in site.sql("SELECT frame_index FROM archive.frames")}
    assert {tip for _, tip in rows} == {None}
    assert site.one("SELECT count(*) FROM archive.masks") == len(rows)


def test_a_box_without_a_mask_gets_the_ellipse_in_it():
    (found,) = detections([Predictions([BOX], [0.9], [1])])
    rle = found.mask.encode(SIZE)
    assert rle.box == pytest.approx(BOX, abs=1) and rle.area == pytest.approx(np.pi * 50 * 25, rel=0.03)
    assert (found.type_scores, found.tip_box) == ((0, 1), None)


@pytest.mark.parametrize("form", [np.bool_, np.uint8, lambda masks: torch.tensor(masks[:, None] * 0.8 + 0.1)])
def test_a_mask_keeps_its_pixels(form):
    mask = cv2.line(np.zeros((100, 200), np.uint8), (25, 15), (115, 55), 1, 5)
    (found,) = detections([Predictions([BOX], [0.9], masks=form(mask[None]))])
    assert (coco_mask.decode(found.mask.encode(SIZE).as_coco()) != mask).sum() < 0.02 * mask.sum()
    assert found.type_scores == (0, 0)


def test_one_instrument_with_several_labels_becomes_one_detection_and_the_best_comes_first():
    boxes = [BOX, [150, -20, 260, 50], [21, 10, 120, 61], [0, 70, 20, 90], [300, 0, 400, 50]]
    tips = [[0, 0, 0, 0], [150, 30, 170, 50], [0, 0, 0, 0], BOX, BOX]
    first, second = detections([Predictions(boxes, [0.2, 0.9, 0.6, 0.4, 1], [0, 2, 1, 0, 0], tip_boxes=tips)])
    assert (first.box.in_pixels(SIZE), first.tip_box.in_pixels(SIZE)) == ((150, 0, 200, 50), (150, 30, 170, 50))
    assert first.type_scores == (0, 0)
    assert (second.score, *second.type_scores) == pytest.approx((0.6, 0.25, 0.75)) and second.tip_box is None


def test_two_instruments_that_cross_stay_apart_if_they_have_masks():
    rising = cv2.line(np.zeros((100, 200), np.uint8), (20, 60), (120, 10), 1, 6)
    falling = cv2.line(np.zeros((100, 200), np.uint8), (20, 10), (120, 60), 1, 6)
    assert len(detections([Predictions([BOX, BOX], [0.9, 0.8], [0, 0], [rising, falling])])) == 2


def test_an_image_may_have_no_predictions():
    assert detections([Predictions([], [], [], [], [])]) == []
    assert detections([Predictions(torch.zeros(0, 4), torch.zeros(0), masks=torch.zeros(0, 1, 100, 200))]) == []


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"boxes": BOX}, "`boxes` must have the shape (1, 4), but has (4,)"),
        ({"boxes": [[20, 10, 5, 5]]}, "`boxes` must be x0, y0, x1, y1"),
        ({"boxes": [[0, 0, 5, np.nan]]}, "`boxes` has a value that is NaN"),
        ({"scores": [90]}, "`scores` must be from 0 to 1"),
        ({"scores": [[0.9]]}, "`scores` must have the shape (1,)"),
        ({"scores": torch.ones(1, requires_grad=True)}, "`scores` must be an array of numbers"),
        ({"labels": [3]}, "`labels` must be from 0 to 2"),
        ({"labels": [0.5]}, "`labels` must be whole numbers"),
        ({"labels": ["Hook"]}, "`labels` must be an array of numbers"),
        ({"masks": np.ones((1, 28, 28))}, "`masks` must have the shape (1, 100, 200)"),
        ({"masks": np.full((1, 100, 200), 255)}, "`masks` must be from 0 to 1"),
        ({"tip_boxes": []}, "`tip_boxes` must have the shape (1, 4)"),
    ],
)
def test_a_wrong_array_is_named_in_the_error(change, message):
    with pytest.raises(IndexerError, match=re.escape(f"'fixed' gave a wrong result: {message}")):
        detections([Predictions(**{"boxes": [BOX], "scores": [0.9]} | change)])


@pytest.mark.parametrize("results", [None, [], Predictions([], []), [{"boxes": []}]])
def test_predict_must_return_one_result_for_each_image(results):
    with pytest.raises(IndexerError, match="one `Predictions` for each image"):
        detections(results)


@pytest.mark.parametrize(
    ("references", "message"),
    [
        ([], "'mine' is not installed.*mask-rcnn, tip-mask, yolo9000"),
        (["no_such_module:Detector"], "cannot be imported.*No module named 'no_such_module'"),
        (["json:NoSuchClass"], "cannot be imported.*NoSuchClass"),
        (["json"], "must name a class or a function"),
        (["json:loads", "json:dumps"], "Several packages register"),
    ],
)
def test_a_wrong_entry_point_gives_a_clear_error(tmp_path, monkeypatch, references, message):
    for number, reference in enumerate(references):
        register(tmp_path, f"package{number}", reference)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(IndexerError, match=message):
        find_loader("mine")


def test_a_built_in_architecture_does_not_search_the_installed_packages(monkeypatch):
    monkeypatch.delattr("importlib.metadata.entry_points")
    assert find_loader("tip-mask").__module__ == "indexer.detection.tipmask.detector"


def test_a_model_folder_is_checked_when_it_is_written_and_when_it_is_read(tmp_path, monkeypatch):
    register(tmp_path, "package", "json:loads")
    monkeypatch.syspath_prepend(tmp_path)
    folder, values = tmp_path / "model", {"architecture": "mine", "types": ["Hook"], "width": 100, "height": 100}
    for change, message in [
        ({"width": 5000}, "input.width: .* 2048"),
        ({"min_scor": 0.5}, "did you mean min_score"),
        ({"architecture": "tip-mask"}, "multiples of 32"),
    ]:
        with pytest.raises(IndexerError, match=message):
            write_model_folder(folder, b"weights", **values | change)
    assert not folder.exists()

    spec = write_model_folder(folder, b"weights", **values)
    assert (read_spec(folder), read_weights(folder)) == (spec, b"weights")
    (folder / "model.json").write_text(json.dumps(spec.model_dump(exclude={"input"})))
    with pytest.raises(IndexerError, match="must state its `input`"):
        read_spec(folder)
