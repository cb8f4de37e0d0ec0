"""Labels as the tools export them. Each layout holds one Hook, at the same place, in frame 12 of the operation "op"."""

import json

import cv2
import numpy as np
import pytest
from pycocotools import mask as coco_mask

from indexer.errors import IndexerError
from indexer.training.datasets import read_set, read_sets
from indexer.training.plan import Plan, SetPlan

BOX = (0.35, 0.4, 0.55, 0.6)
YOLO_BOX, YOLO_POLYGON = "1 0.45 0.5 0.2 0.2\r\n\r\n", "1 0.35 0.4 0.55 0.4 0.55 0.6 0.35 0.6"
VOC = """<annotation><size><width>{}</width><height>100</height></size><object><name>Hook</name>
<bndbox><xmin>70.0</xmin><ymin>40</ymin><xmax>110</xmax><ymax>60</ymax></bndbox></object></annotation>"""
POLYGON = [[70, 40, 110, 40, 110, 60, 70, 60]]
RUNS = {"size": [100, 200], "counts": [7040, *[20, 80] * 39, 20, 9040]}


def coco(file_name, segmentation):
    item = {"id": 0, "image_id": 0, "category_id": 0, "bbox": [70, 40, 40, 20], "segmentation": segmentation}
    images = [{"id": 0, "file_name": file_name, "width": 200, "height": 100}]
    return "\ufeff" + json.dumps({"images": images, "categories": [{"id": 0, "name": "Hook"}], "annotations": [item]})


LAYOUTS = {
    "voc": ("JPEGImages/op_12.jpg", {"Annotations/op_12.xml": VOC.format(200)}, False),
    "labelimg": ("op-frame12.PNG", {"op-frame12.xml": VOC.format(0)}, False),
    "ultralytics": (
        "images/train/op_12.jpg",
        {"labels/train/op_12.txt": YOLO_BOX, "data.yaml": "names: {0: x, 1: Hook}"},
        False,
    ),
    "darknet": ("op/frame_000012.png", {"op/frame_000012.txt": YOLO_BOX, "obj.names": "x\r\nHook\r\n"}, False),
    "label studio yolo": (
        "images/0a1b2c3d-op_12.jpg",
        {"labels/0a1b2c3d-op_12.txt": YOLO_POLYGON, "classes.txt": "x\nHook", "notes.json": "{}"},
        False,
    ),
    "roboflow": (
        "train/op_12_jpg.rf.9f8e.jpg",
        {"train/_annotations.coco.json": coco("op_12_jpg.rf.9f8e.jpg", [])},
        False,
    ),
    "cvat": ("images/default/op_12.jpg", {"annotations/instances_default.json": coco("op_12.jpg", RUNS)}, True),
    "label studio": ("images/op_12.jpg", {"result.json": coco("..\\media\\upload\\op_12.jpg", POLYGON)}, True),
}


def lay_out(folder, image, files):
    for name in (image, *files):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
    cv2.imwrite(str(folder / image), np.zeros((100, 200), np.uint8))
    for name, text in files.items():
        (folder / name).write_text(text, newline="")


@pytest.mark.parametrize("tool", LAYOUTS)
def test_each_tool_s_export_reads_alike(tmp_path, tool):
    image, files, has_masks = LAYOUTS[tool]
    lay_out(tmp_path, image, files)
    ((path, operation, frame, (thing,)),) = (
        vars(item).values() for item in read_set("a", SetPlan(folder="."), tmp_path).examples
    )
    assert (path, operation, frame, thing.name) == (tmp_path / image, "op", 12, "Hook")
    assert coco_mask.toBbox(thing.rle).tolist() == [70, 40, 40, 20] if has_masks else thing.tip == pytest.approx(BOX)


def test_yolo_polygons_can_be_masks(tmp_path):
    lay_out(tmp_path, *LAYOUTS["label studio yolo"][:2])
    (example,) = read_set("a", SetPlan(folder=".", labels="Masks"), tmp_path).examples
    assert coco_mask.area(example.things[0].rle) == 800


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"op_12.txt": "7 0.5 0.5 0.1 0.1", "classes.txt": "Hook"}, "op_12.txt: there is no class 7"),
        ({"op_12.txt": "0 70 40 110 60", "classes.txt": "Hook"}, "in shares of the image"),
        ({"op_12.txt": YOLO_BOX}, "YOLO needs its list of classes"),
        ({"a.json": coco("absent.jpg", [])}, "no image called absent"),
        ({"op_12.xml": "<annotation>"}, "op_12.xml"),
    ],
)
def test_a_fault_is_named(tmp_path, files, message):
    lay_out(tmp_path, "op_12.jpg", files)
    with pytest.raises(IndexerError, match=message):
        read_set("a", SetPlan(folder="."), tmp_path)


def test_the_split_is_by_operation_and_a_misspelt_one_is_refused(drawn):
    tips, _ = read_sets(Plan.read(drawn / "plan.toml"), drawn)
    assert {example.operation for example in tips.split("train")} == {"a"} and tips.names() == {"Hook"}
    (drawn / "plan.toml").write_text((drawn / "plan.toml").read_text().replace('["c"]', '["C"]'))
    with pytest.raises(IndexerError, match="no operation called C"):
        read_sets(Plan.read(drawn / "plan.toml"), drawn)
