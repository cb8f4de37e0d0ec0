import json

import cv2
import numpy as np
import pytest
from pycocotools import mask as coco_mask

from indexer.video.drawn_clip import tissue

PLAN = """
types = ["Hook", "Specimen-Bag"]
steps = 4
batch_images = 4
pretrained = false
sets.tips = {folder = "tips", val = "b", test = ["c"], frames_per_second = 1}
sets.masks = {folder = "masks", val = ["b"], test = ["c"]}
"""


@pytest.fixture
def drawn(tmp_path):
    """Three operations, in each of which a white block is both the tip and the instrument."""
    for folder in ("tips/images", "tips/labels", "masks"):
        (tmp_path / folder).mkdir(parents=True)
    mask = np.zeros((100, 200), np.uint8)
    mask[40:60, 70:110] = 1
    image = np.maximum(
        cv2.resize(tissue(np.random.default_rng(0)), (200, 100))[..., ::-1] // 2 + 20, mask[..., None] * 255
    )
    rle = coco_mask.encode(np.asfortranarray(mask))
    document = {"images": [], "annotations": [], "categories": [{"id": 1, "name": "hook"}]}
    for number, name in enumerate(f"{operation}_{frame}" for operation in "abc" for frame in range(3)):
        cv2.imwrite(str(tmp_path / f"tips/images/{name}.png"), image)
        (tmp_path / f"tips/labels/{name}.txt").write_text("1 0.45 0.5 0.2 0.2")
        document["images"].append({"id": number, "file_name": f"../tips/images/{name}.png"})
        segmentation = {"size": rle["size"], "counts": rle["counts"].decode()}
        document["annotations"].append({"image_id": number, "category_id": 1, "segmentation": segmentation})
    (tmp_path / "tips/data.yaml").write_text("names: [specimen bag, HOOK]")
    (tmp_path / "masks/all.json").write_text(json.dumps(document))
    (tmp_path / "plan.toml").write_text(PLAN)
    return tmp_path
