"""From prompts to a model that knows one more instrument. SAM 2 comes from the hub."""

import json

import pytest
import torch
from pycocotools import mask as coco_mask
from pycocotools.coco import COCO
from safetensors.torch import load_file

from indexer.errors import IndexerError
from indexer.structures.names import NAMES
from indexer.training.labelling.prompts import read_prompts
from indexer.utils.packaged import DEFAULT_MODEL


def prompts_in(tmp_path, text):
    (tmp_path / "a.mp4").touch()
    (tmp_path / "prompts.csv").write_text(text)
    return read_prompts(tmp_path / "prompts.csv", tmp_path, NAMES)[tmp_path / "a.mp4"]


def test_prompts_as_people_type_them(tmp_path):
    text = "Prompts\nVideo;Time;Instrument;X;Y;x2;y2\na.mp4;1:02,5;needle holder;9;8,5;1;2\n"
    text += ";;\na.mp4;62,5;NEEDLE-HOLDER;4;5"
    ((time_ms, (prompt,)),) = prompts_in(tmp_path, text).items()
    assert (time_ms, prompt.name, prompt.corners, prompt.points) == (
        62_500,
        "Needle-Holder",
        [(1, 2), (9, 8.5)],
        [(4, 5)],
    )


@pytest.mark.parametrize(
    ("row", "message"),
    [("b.mp4,1,x,1,1", "no video"), ("a.mp4,soon,x,1,1", "not a time"), ("a.mp4,1,x,1,-1", "y is '-1'")],
)
def test_a_faulty_prompt_is_named_with_its_row(tmp_path, row, message):
    with pytest.raises(IndexerError, match=f"row 2: .*{message}"):
        prompts_in(tmp_path, f"video,time,instrument,x,y\n{row}")


def test_a_prompt_becomes_masks_and_a_lesson_adds_its_type_and_keeps_the_rest(site):
    video, labels, model = site.add("Jane Doe.mp4", seconds=16), site.folder / "labels", site.folder / "model"
    site.run("index")
    before = site.rows()
    x0, y0, x1, y1 = site.sql(
        "SELECT x0, y0, x1, y1 FROM archive.instances WHERE instrument = 'Hook' AND time_ms = 7000"
    )[0]
    (site.folder / "prompts.csv").write_text(f"video,time,instrument,x,y,x2,y2\n{video},7,Stapler,{x0},{y0},{x1},{y1}")
    site.run("label", site.folder / "prompts.csv", "--out", labels, "--fps", "1", "--seconds", "4")

    coco = COCO(labels / "annotations/instances_default.json")
    assert len(coco.imgs) == 4 and "Jane" not in json.dumps(coco.dataset) + str(list(labels.rglob("*")))
    for image, second in zip(coco.imgs, range(7, 11), strict=True):
        found = {coco.cats[item["category_id"]]["name"]: item for item in coco.imgToAnns[image]}
        rle = site.one("SELECT rle FROM archive.masks WHERE instrument = 'Hook' AND frame_index = %s", second * 25)
        assert (
            set(found) & {"Stapler", "Grasper", "Hook"} == {"Stapler", "Grasper"}
            and coco_mask.iou([coco.annToRLE(found["Stapler"])], [rle], [0]) > 0.75
        )
        assert (
            isinstance(found["Stapler"]["segmentation"], list)
            and (labels / "images" / coco.imgs[image]["file_name"]).exists()
        )

    (site.folder / "lesson.toml").write_text('types = "Stapler"\nsteps = 60\nbatch_images = 6\nsets.own.folder = "."')
    site.run("train", labels, "--teach", "--plan", site.folder / "lesson.toml", "--out", model)
    old, new = (load_file(folder / "weights.safetensors") for folder in (DEFAULT_MODEL, model))
    assert all(torch.equal(new[name], value) for name, value in old.items())
    site.configure('recipe.model = "./model"')
    site.run("index")
    site.run("promote", 2)
    renamed = [
        (name, {"Hook": "Stapler"}.get(instrument, instrument), *span) for name, instrument, *span in before["usage"]
    ]
    assert [row[:2] for row in site.rows()["usage"]] == [row[:2] for row in renamed]
    assert "Stapler" in site.run("search", "stapler").stdout
