"""Labels as the tools export them. Unless a case says otherwise, it holds one Hook at 70, 40, 110, 60 of 200x100."""

import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image
from pycocotools import mask as coco_mask

from indexer.errors import IndexerError
from indexer.structures.geometry import Size
from indexer.training.datasets import read_set, read_sets
from indexer.training.formats import names
from indexer.training.plan import Plan, SetPlan

SIZE = Size(200, 100)
HOOK = ("Hook", (70, 40, 110, 60))
TURNED_HOOK = ("Hook", (80, 30, 100, 70))
YOLO_BOX = "1 0.45 0.5 0.2 0.2"
YOLO_POLYGON = "1 0.35 0.4 0.55 0.4 0.55 0.6 0.35 0.6"
CLASSES = "x\nHook"
POLYGON = [[70, 40, 110, 40, 110, 60, 70, 60]]
RUNS = {"size": [100, 200], "counts": [7040, *[20, 80] * 39, 20, 9040]}
VOC_BOX = "<bndbox><xmin>70.0</xmin><ymin>40</ymin><xmax>110</xmax><ymax>60</ymax></bndbox>"


def image(width=200, height=100, orientation=None):
    """Returns a function that writes a black image of that stored size."""

    def write(path):
        exif = Image.Exif()
        if orientation:
            exif[ExifTags.Base.Orientation] = orientation
        Image.new("RGB", (width, height)).save(path, exif=exif)

    return write


IMAGE = image()


def voc(shape=VOC_BOX, width=200, height=100, head=""):
    item = f"<object><name>Hook</name>{shape}</object>" if shape else ""
    return f"<annotation>{head}<size><width>{width}</width><height>{height}</height></size>{item}</annotation>"


def coco(file_name="op_12.jpg", *, size=SIZE, more_images=(), more_categories=(), more=(), **annotation):
    hook = {"id": 0, "image_id": 0, "category_id": 0, "bbox": [70, 40, 40, 20]}
    document = {
        "images": [{"id": 0, "file_name": file_name, "width": size[0], "height": size[1]}, *more_images],
        "categories": [{"id": 0, "name": "Hook"}, *more_categories],
        "annotations": [hook | changes for changes in (annotation, *more)],
    }
    return "\ufeff" + json.dumps(document)


def with_coco(**changes):
    return {"op_12.jpg": IMAGE, "a.json": coco(**changes)}


def with_yolo(rows, yaml=""):
    return {"images/op_12.jpg": IMAGE, "labels/op_12.txt": rows, "data.yaml": f"names: [x, Hook]\n{yaml}"}


def read(folder, files, **plan):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if callable(content):
            content(folder / name)
        else:
            (folder / name).write_text(content, newline="")
    return read_set("a", SetPlan(folder=".", **plan), folder)


def instruments(example):
    """Returns each instrument's name, and the pixels of its tip box or of the box around its mask."""
    found = []
    for thing in example.things:
        if thing.rle:
            assert thing.rle["size"] == [SIZE.height, SIZE.width]
            x, y, width, height = coco_mask.toBbox(thing.rle)
            found.append((thing.name, (x, y, x + width, y + height)))
        else:
            found.append((thing.name, thing.tip.in_pixels(SIZE)))
    return found


TIP_LAYOUTS = {
    "voc": {"JPEGImages/op_12.jpg": IMAGE, "Annotations/op_12.xml": voc()},
    "labelimg without a size": {"op-frame12.PNG": IMAGE, "op-frame12.XML": voc(width=0)},
    "voc beside its masks": {
        "JPEGImages/op_12.png": IMAGE,
        "SegmentationClass/op_12.png": IMAGE,
        "SegmentationObject/op_12.png": IMAGE,
        "Annotations/op_12.xml": voc(),
    },
    "voc beside masks in any folder": {
        "a/op_12.jpg": IMAGE,
        "b/op_12.png": IMAGE,
        "c/op_12.xml": voc(head="<filename>op_12.jpg</filename>"),
    },
    "voc with an old name inside": {"op_12.jpg": IMAGE, "op_12.xml": voc(head="<filename>old.jpg</filename>")},
    "voc with a name of its own": {"op_12.jpg": IMAGE, "1.xml": voc(head="<filename>op_12.jpg</filename>")},
    "voc with a part": {
        "op_12.jpg": IMAGE,
        "op_12.xml": voc(f"<part><name>jaw</name>{VOC_BOX.replace('110', '80')}</part>{VOC_BOX}"),
    },
    "ultralytics": {
        "images/train/op_12.jpg": IMAGE,
        "labels/train/op_12.txt": f"{YOLO_BOX}\r\n\r\n",
        "data.yaml": "names: {0: x, 1: Hook}",
    },
    "darknet": {"op/frame_000012.png": IMAGE, "op/frame_000012.txt": YOLO_BOX, "cfg/obj.names": "x\r\nHook\r\n"},
    "cvat yolo": {
        "op/obj_train_data/frame_000012.png": IMAGE,
        "op/obj_train_data/frame_000012.txt": YOLO_BOX,
        "op/obj.names": CLASSES,
        "op/train.txt": "data/obj_train_data/frame_000012.png",
    },
    "label studio yolo": {
        "images/0a1b2c3d-op_12.jpg": IMAGE,
        "labels/0a1b2c3d-op_12.txt": YOLO_POLYGON,
        "classes.txt": CLASSES,
        "notes.json": "{}",
    },
    "label studio yolo, with the images added by hand": {
        "images/op_12.jpg": IMAGE,
        "labels/0a1b2c3d__op_12.txt": YOLO_BOX,
        "classes.txt": CLASSES,
    },
    "yolo beside masks and frames without labels": with_yolo(YOLO_BOX)
    | {"masks/op_12.png": IMAGE, "previews/op_13.jpg": IMAGE, "images/.ipynb_checkpoints/op_12.jpg": IMAGE},
    "yolo with a confidence": with_yolo(f"{YOLO_BOX} 0.9"),
    "yolo polygon with a confidence": with_yolo(f"{YOLO_POLYGON} 0.9"),
    "yolo rotated box": with_yolo("1 0.35 0.5 0.45 0.4 0.55 0.5 0.45 0.6"),
    "yolo row twice": with_yolo(f"{YOLO_BOX}\n{YOLO_BOX}"),
    "yolo pose": with_yolo(f"{YOLO_BOX} 0.4 0.5 2 0 0 0", "kpt_shape: [2, 3]"),
    "yolo pose without flags": with_yolo(f"{YOLO_BOX} 0.4 0.5 0.5 0.5", "kpt_shape: [2, 2]"),
    "yolo pose with confidences": with_yolo(f"{YOLO_BOX} 0.4 0.5 0.8 0.9", "kpt_shape: [1, 3]"),
    "yolo pose that is not declared": with_yolo(f"{YOLO_BOX} 0.4 0.5 2 0.5 0.5 1"),
    "yolo pose with hidden keypoints only": with_yolo(f"{YOLO_BOX} 0.4 0.5 1 0 0 0"),
    "roboflow": {"train/op_12_jpg.rf.9f8e.jpg": IMAGE, "train/_annotations.coco.json": coco("op_12_jpg.rf.9f8e.jpg")},
    "coco image id as text": with_coco(image_id="0"),
    "coco category id as text": with_coco(category_id="0", image_id=0.0),
    "coco numbers as text": with_coco(bbox=["70", "40", "40", "20"], size=("200", "100")),
    "coco with a url": with_coco(file_name="/data/local-files/?d=op%5F12.jpg"),
    "coco with half a turn": with_coco(attributes={"rotation": 180.0}),
    "coco of an image that was scaled": with_coco(size=(400, 200), bbox=[140, 80, 80, 40]),
    "coco of an image with an exif orientation": with_coco() | {"op_12.jpg": image(100, 200, orientation=6)},
    "coco in two documents": with_coco() | {"all.json": coco()},
    "coco beside captions": with_coco() | {"b.json": '{"annotations": [{"image_id": 0, "caption": "A hook"}]}'},
    "all three formats": with_coco() | {"op_12.xml": voc(), "op_12.txt": YOLO_BOX},
}
MASK_LAYOUTS = {
    "cvat": {
        "images/default/op_12.jpg": IMAGE,
        "annotations/instances_default.json": coco(segmentation=RUNS, iscrowd=1),
    },
    "label studio": {"images/op_12.jpg": IMAGE, "result.json": coco("..\\upload\\op_12.jpg", segmentation=POLYGON)},
    "a polygon alone": with_coco(segmentation=POLYGON[0]),
    "a polygon as points": with_coco(segmentation=[[70, 40], [110, 40], [110, 60], [70, 60]]),
    "a polygon of an image that was scaled": with_coco(size=(100, 50), segmentation=[[n / 2 for n in POLYGON[0]]]),
    "a mask of an image that was scaled": with_coco(
        size=(100, 50), segmentation={"size": [50, 100], "counts": [1770, *[10, 40] * 19, 10, 2270]}
    ),
    "a rectangle and its polygon": with_coco(more=[{"segmentation": POLYGON}]),
    "a rectangle and its polygon in yolo": with_yolo(f"{YOLO_BOX}\n{YOLO_POLYGON}"),
}


@pytest.mark.parametrize("layout", [*TIP_LAYOUTS, *MASK_LAYOUTS])
def test_each_export_gives_the_same_hook(tmp_path, layout):
    files = (TIP_LAYOUTS | MASK_LAYOUTS)[layout]
    labelled = read(tmp_path, files)
    (example,) = labelled.examples
    assert (example.image, example.operation, example.frame) == (tmp_path / next(iter(files)), "op", 12)
    assert instruments(example) == [HOOK]
    assert labelled.has_masks == (layout in MASK_LAYOUTS)


CVAT_ROTATION = "<attributes><attribute><name>rotation</name><value>270.0</value></attribute></attributes>"
ROTATED_VOC_BOX = "<robndbox><cx>90</cx><cy>50</cy><w>40</w><h>20</h><angle>1.5708</angle></robndbox>"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (with_coco(attributes={"rotation": 90.0}), TURNED_HOOK),
        (with_coco(attributes={"rotation": 30.0}), ("Hook", (68, 31, 112, 69))),
        ({"op_12.jpg": IMAGE, "op_12.xml": voc(VOC_BOX + CVAT_ROTATION)}, TURNED_HOOK),
        ({"op_12.jpg": IMAGE, "op_12.xml": voc(ROTATED_VOC_BOX)}, TURNED_HOOK),
    ],
)
def test_a_rotated_box_becomes_the_upright_box_around_it(tmp_path, files, expected):
    assert instruments(read(tmp_path, files).examples[0]) == [expected]


def test_yolo_polygons_can_be_masks(tmp_path):
    (example,) = read(tmp_path, with_yolo(YOLO_POLYGON), labels="Masks").examples
    assert coco_mask.area(example.things[0].rle) == 800


def test_a_polygon_on_the_edge_of_the_image_is_no_pose(tmp_path):
    in_the_corner = "1 0.5 0.5 0.6 0.4 0.9 0.4 1 0.8 0.9 1"
    (example,) = read(tmp_path, with_yolo(f"{YOLO_POLYGON}\n{in_the_corner}")).examples
    assert instruments(example) == [HOOK, ("Hook", (100, 40, 200, 100))]


def test_tips_come_from_the_tip_boxes_of_our_own_export(tmp_path):
    files = with_coco(segmentation=RUNS, tip_bbox=[70, 40, 10, 20], more=[{"segmentation": POLYGON, "tip_bbox": None}])
    assert instruments(read(tmp_path, files, labels="tips").examples[0]) == [("Hook", (70, 40, 80, 60))]


def test_exports_in_one_folder_keep_their_own_formats_classes_and_images(tmp_path):
    files = {
        "a/images/frame_1.jpg": IMAGE,
        "a/images/frame_2.jpg": IMAGE,
        "a/labels/frame_1.txt": YOLO_BOX,
        "a/classes.txt": "Stapler\nHook",
        "b/images/frame_1.jpg": IMAGE,
        "b/labels/frame_1.txt": YOLO_BOX,
        "b/labels/frame_2.txt": YOLO_BOX,  # its image was deleted
        "b/data.yaml": "names: [Hook, Stapler]",
        "c/images/frame_1.jpg": IMAGE,
        "c/result.json": coco("frame_1.jpg"),
        "d/JPEGImages/frame_1.jpg": IMAGE,
        "d/Annotations/frame_1.xml": voc(),
    }
    found = {(item.operation, item.frame): instruments(item) for item in read(tmp_path, files).examples}
    stapler = ("Stapler", HOOK[1])
    assert found == {("a", 1): [HOOK], ("a", 2): [], ("b", 1): [stapler], ("c", 1): [HOOK], ("d", 1): [HOOK]}


FAULTS = {
    "op_12.txt: there is no class 7": with_yolo("7 0.5 0.5 0.1 0.1"),
    "in shares of the image": with_yolo("0 70 40 110 60"),
    "an angle or a track number": with_yolo(f"{YOLO_BOX} 45"),
    "does not fit the kpt_shape": with_yolo(f"{YOLO_BOX} 0.4 0.5 2", "kpt_shape: [2, 3]"),
    "not a row of numbers": with_yolo("1 0,45 0,5 0,2 0,2"),
    "a coordinate is not a number": with_yolo("1 0.5 nan 0.2 0.2"),
    "YOLO needs its list of classes": {"op_12.jpg": IMAGE, "op_12.txt": YOLO_BOX},
    "data.yaml or of .*classes.txt": with_yolo(YOLO_BOX) | {"classes.txt": "Hook\nx"},
    "holds no COCO": {"op_12.jpg": IMAGE, "classes.txt": CLASSES},
    "no image called absent": with_coco(file_name="absent.jpg"),
    "op_12.jpg is not a readable image": with_coco() | {"op_12.jpg": "text"},
    "op_12.jpg as 100x200, but it is 200x100.*swapped": with_coco(size=(100, 200)),
    "op_12.jpg as 200x200, but it is 200x100": {"op_12.jpg": IMAGE, "op_12.xml": voc(height=200)},
    "op_12.jpg as 200x100.*EXIF": with_coco() | {"op_12.jpg": image(orientation=8)},
    "op_12.jpg.*as 100x200": with_coco(segmentation=RUNS | {"size": [200, 100]}),
    "runs do not add up": with_coco(segmentation=RUNS | {"counts": [7040, 20]}),
    "op_12.jpg and op_13.jpg have the same id": with_coco(more_images=[{"id": "0", "file_name": "op_13.jpg"}]),
    "Hook and Clipper have the same id": with_coco(more_categories=[{"id": 0, "name": "Clipper"}]),
    "id 5, and there is no such image": with_coco(image_id=5),
    "op_12.jpg, there is no category with the id 5": with_coco(category_id=5),
    "op_12.jpg is labelled twice.*a.json and in .*b.json": with_coco() | {"b.json": coco(bbox=[1, 2, 3, 4])},
    "op_12.jpg, a box marks a crowd": with_coco(iscrowd=1),
    "wholly outside": with_coco(bbox=[300, 40, 40, 20]),
    "where this format has pixels": with_coco(bbox=[0.35, 0.4, 0.2, 0.2]),
    "is not x, y, width and height": with_coco(bbox=[90, 50, 40, 20, 0.5]),
    "op_12.jpg has a box without a mask": with_coco(segmentation=POLYGON, more=[{"bbox": [0, 0, 9, 9]}]),
    "op_12.xml": {"op_12.jpg": IMAGE, "op_12.xml": "<annotation>"},
    "only in a mask image": {"op_12.jpg": IMAGE, "op_12.xml": voc("", head="<segmented>1</segmented>")},
    "it could mean": {"a/op_12.jpg": IMAGE, "b/op_12.jpg": IMAGE, "op_12.xml": voc()},
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_refusal_names_its_cause(tmp_path, message):
    with pytest.raises(IndexerError, match=message):
        read(tmp_path, FAULTS[message])


def test_the_faulty_sets_of_the_public_data(data):
    def found(name):
        examples = read_set(name, SetPlan(folder=name), data / "faults/labels").examples
        return [(thing.name, thing.tip.in_pixels(Size(320, 180))) for item in examples for thing in item.things]

    assert [name for name, _ in found("two_class_lists")] == ["Hook", "Stapler"]
    assert found("id_as_text") == found("voc_with_masks") == [("Hook", (100, 80, 220, 100))]
    assert found("turned_box") == [("Hook", (150, 30, 170, 150))]
    for name, cause in (("swapped_size", "swapped"), ("one_id_twice", "same id")):
        with pytest.raises(IndexerError, match=f"a_1.jpg.*{cause}"):
            found(name)


@pytest.mark.parametrize(
    ("stems", "operations"),
    [
        (["0a1b2c3d__9f8e7d6c-a_1", "12345678__a_2", "b_1_PNG.rf.0f"], ["a", "a", "b"]),
        (["a_1 (1)", "a_2 - Copy", "a_3_aug2", "a (4)"], ["a", "a", "a", "a"]),
        (["video52_frame_8_endo", "video52_frame_9_endo", "case7_left"], ["video52", "video52", "case7"]),
        (["20240313-OR1_1", "20240314-OR1_1"], ["20240313-OR1", "20240314-OR1"]),
        (["3fa2b1c9-1", "3fa2b1c9-2"], ["3fa2b1c9", "3fa2b1c9"]),
        (["op-0123456789ab-1_000005", "op-0123456789ab-2_000005"], ["op-0123456789ab", "op-0123456789ab"]),
    ],
)
def test_frames_of_one_operation_stay_together(tmp_path, stems, operations):
    files = {"classes.txt": CLASSES}
    for stem in stems:
        files |= {f"{stem}.png": IMAGE, f"{stem}.txt": YOLO_BOX}
    found = {example.image.stem: example.operation for example in read(tmp_path, files).examples}
    assert [found[stem] for stem in stems] == operations


@pytest.mark.parametrize(
    ("stem", "frame"), [("video25_frame_177_endo", 177), ("case7_012_left", 12), ("case7_left", None)]
)
def test_a_frame_number_may_be_followed_by_a_word(stem, frame):
    assert names.frame_number(stem) == frame


def test_a_pattern_does_not_see_what_tools_add_to_a_name(tmp_path):
    files = {"0a1b2c3d__op_12.png": IMAGE, "0a1b2c3d__op_12.xml": voc()}
    assert read(tmp_path, files, operation=r"(\w+)_\d+\.png").examples[0].operation == "op"


@settings(derandomize=True, deadline=None)
@given(
    operation=st.sampled_from(["a", "case 7", "video-0a1b2c3d", "20240313-OR1", "Müller_2"]),
    frame=st.integers(0, 10**6),
    tools=st.lists(st.sampled_from(["{hex}-{name}", "{hex}__{name}", "{name}_jpg.rf.{hex}"]), max_size=4),
    seed=st.integers(0, 1000),
)
def test_no_chain_of_tools_changes_the_operation_or_the_frame(operation, frame, tools, seed):
    random = np.random.default_rng(seed)
    stem = f"{operation}_{frame:06}"
    for tool in tools:
        stem = tool.format(name=stem, hex=random.bytes(4).hex())
    original = names.without_additions(stem)
    assert (names.operation_in_name(original), names.frame_number(original)) == (operation, frame)


def test_the_split_is_by_operation_and_a_misspelt_one_is_refused(drawn):
    tips, _ = read_sets(Plan.read(drawn / "plan.toml"), drawn)
    assert {example.operation for example in tips.split("train")} == {"a"} and tips.names() == {"Hook"}
    (drawn / "plan.toml").write_text((drawn / "plan.toml").read_text().replace('["c"]', '["C"]'))
    with pytest.raises(IndexerError, match="no operation called C"):
        read_sets(Plan.read(drawn / "plan.toml"), drawn)
