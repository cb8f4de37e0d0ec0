"""The round trip in docs/models.md, with Label Studio's own converter: `label`, import, correct, export and train."""

import json
import socket
import sys

import cv2
import numpy as np
import pytest
from label_studio_sdk.converter import Converter
from label_studio_sdk.converter.main import main as run_converter
from pycocotools import mask as coco_mask

from indexer.errors import IndexerError
from indexer.structures.names import NAMES
from indexer.training.datasets import read_set
from indexer.training.labelling.labels import write_labels
from indexer.training.labelling.prompts import read_prompts
from indexer.training.plan import SetPlan

PROMPTS = """video,time,instrument,x,y,object,operation
a.mp4,7,Stapler,1,1,left,
a.mp4,7,Stapler,1,1,right,case 7
b.mp4,7,Stapler,1,1,left,Case 7
b.mp4,7,Stapler,1,1,right,
c.mp4,7,Stapler,1,1,left,
c.mp4,7,Stapler,1,1,right,
"""
FORMATS = ["COCO_WITH_IMAGES", "YOLO_WITH_IMAGES", "YOLO_OBB_WITH_IMAGES"]


class KnownMasks:
    """Takes the place of SAM 2, to give two instruments of one type side by side. Tissue cuts the first in two."""

    def follow(self, prompts, frames):
        for frame in frames:
            owners = np.zeros(frame.shape[:2], np.uint8)
            cv2.ellipse(owners, (100, 40), (90, 20), 10, 0, 360, 1, -1)
            owners[:, 120:135] = 0
            cv2.ellipse(owners, (220, 40), (50, 15), -20, 0, 360, 2, -1)
            yield owners


@pytest.fixture(autouse=True)
def no_network(monkeypatch, tmp_path):
    """The converter hides a failed download, so any attempt is noted and fails the test afterwards."""
    attempts = []

    def refuse(*arguments, **options):
        attempts.append(arguments)
        raise OSError("no network in this test")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data-home"))
    yield
    assert attempts == []


@pytest.fixture(scope="module")
def labels(tmp_path_factory, detector, clips):
    """Returns the folder that `label` writes for three videos of two operations."""
    folder = tmp_path_factory.mktemp("label-studio")
    for seed, name in enumerate("abc"):
        clips(seed, 9, folder / f"{name}.mp4")
    (folder / "prompts.csv").write_text(PROMPTS)
    (folder / "labels").mkdir()
    prompts = read_prompts(folder / "prompts.csv", folder, NAMES)
    options = {"seconds": 2, "fps": 1, "keep_names": True, "report": lambda done: None}
    write_labels(prompts, [], folder / "labels", detector, KnownMasks(), **options)
    return folder / "labels"


@pytest.fixture
def tasks(labels, tmp_path, monkeypatch):
    """Returns Label Studio's tasks, one for each frame."""
    command = ["label-studio-converter", "import", "coco", "-i", str(labels / "annotations/instances_default.json")]
    command += ["-o", str(tmp_path / "tasks.json"), "--image-root-url", "/data/local-files/?d=labels/images"]
    monkeypatch.setattr(sys, "argv", command)
    run_converter()
    imported = json.loads((tmp_path / "tasks.json").read_text())
    return [task | {"id": number} for number, task in enumerate(imported, start=1)]


@pytest.fixture
def exported(labels, tasks, tmp_path):
    """Returns a function that exports the tasks as they then are, and reads the export as `train` does."""

    def export(export_format):
        (tmp_path / "corrected.json").write_text(json.dumps(tasks))
        converter = Converter(
            str(tmp_path / "tasks.label_config.xml"),
            project_dir=str(tmp_path),
            local_files_resolver=lambda path: str(labels.parent / path),
        )
        converter.convert(str(tmp_path / "corrected.json"), str(tmp_path / "export"), export_format, is_dir=False)
        return in_frame_order(tmp_path / "export")

    return export


def in_frame_order(folder):
    labelled = read_set("own", SetPlan(folder="."), folder)
    assert labelled.has_masks
    return sorted(labelled.examples, key=lambda example: example.frame)


def regions(task):
    return task["annotations"][0]["result"]


def regions_of_last_stapler(task):
    """Returns its rectangle and its polygon."""
    *_, rectangle, polygon = regions(task)
    assert rectangle["value"]["rectanglelabels"] == polygon["value"]["polygonlabels"] == ["Stapler"]
    return rectangle, polygon


def assert_same_instruments(found, expected):
    assert [thing.name for thing in found] == [thing.name for thing in expected]
    for thing, other in zip(found, expected, strict=True):
        assert coco_mask.iou([thing.rle], [other.rle], [0])[0, 0] > 0.99


@pytest.mark.parametrize("export_format", FORMATS)
def test_a_corrected_export_has_each_instrument_once_and_the_same_operations(labels, tasks, exported, export_format):
    before = in_frame_order(labels)
    assert [example.operation for example in before[:4]] == ["case 7"] * 4 and before[4].operation.startswith("video-")
    assert all(len(example.things) > 2 for example in before)  # the detector has added its own instruments
    assert len(regions(tasks[0])) > 2 * len(before[0].things)  # one instrument has two polygons

    # Frame 0: an instrument is renamed.
    rectangle, polygon = regions_of_last_stapler(tasks[0])
    rectangle["value"]["rectanglelabels"] = polygon["value"]["polygonlabels"] = ["Scissors"]
    # Frame 1: a polygon is moved, and its rectangle stays.
    _, polygon = regions_of_last_stapler(tasks[1])
    step = 100 * 20 / polygon["original_width"]
    polygon["value"]["points"] = [[x + step, y] for x, y in polygon["value"]["points"]]
    # Frame 2: an instrument is deleted.
    for region in regions_of_last_stapler(tasks[2]):
        regions(tasks[2]).remove(region)
    # Frame 3: an instrument is added, as a polygon alone.
    _, polygon = regions_of_last_stapler(tasks[3])
    regions(tasks[3]).append(polygon | {"value": {"points": [[5, 95], [9, 80], [30, 90]], "polygonlabels": ["Hook"]}})
    # Frame 4: a rectangle is deleted, and its polygon stays.
    regions(tasks[4]).remove(regions_of_last_stapler(tasks[4])[0])

    after = exported(export_format)
    assert [(item.operation, item.frame) for item in after] == [(item.operation, item.frame) for item in before]
    expected = [list(example.things) for example in before]
    expected[0][-1] = expected[0][-1]._replace(name="Scissors")
    moved = np.roll(coco_mask.decode(expected[1][-1].rle), 20, axis=1)
    expected[1][-1] = expected[1][-1]._replace(rle=coco_mask.encode(np.asfortranarray(moved)))
    expected[2].pop()
    assert after[3].things[-1].name == "Hook"
    expected[3].append(after[3].things[-1])
    for example, things in zip(after, expected, strict=True):
        assert_same_instruments(example.things, things)


def test_polygons_without_any_rectangles_are_still_masks_in_yolo(tasks, exported):
    for task in tasks:
        regions(task)[:] = [regions_of_last_stapler(task)[1]]
    assert [len(example.things) for example in exported("YOLO_WITH_IMAGES")] == [1] * len(tasks)


@pytest.mark.parametrize("export_format", FORMATS[:2])
def test_a_half_finished_correction_is_refused_with_its_frame(tasks, exported, export_format):
    _, polygon = regions_of_last_stapler(tasks[1])
    polygon["value"]["polygonlabels"] = ["Scissors"]
    with pytest.raises(IndexerError, match=r"7_000002\.jpg.* Stapler by its rectangle and Scissors by its polygon"):
        exported(export_format)
    regions(tasks[1]).remove(polygon)
    with pytest.raises(IndexerError, match=r"7_000002\.jpg has a box without a mask"):
        exported(export_format)
