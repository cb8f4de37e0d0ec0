"""From prompts to labelled frames. SAM 2 comes from the hub."""

import json
from datetime import time

import openpyxl
import pytest
from pycocotools import mask as coco_mask
from pycocotools.coco import COCO

from indexer.errors import IndexerError
from indexer.structures.names import NAMES
from indexer.training.labelling.prompts import operation_of, read_prompts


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
    [
        ("b.mp4,1,x,1,1", "no video"),
        ("a.mp4,soon,x,1,1", "not a time"),
        ("a.mp4,1,x,1,-1", "y is '-1'"),
        ('a.mp4,1,x,"1,080",1', "thousands or decimals"),
    ],
)
def test_a_faulty_prompt_is_named_with_its_row(tmp_path, row, message):
    with pytest.raises(IndexerError, match=f"row 2: .*{message}"):
        prompts_in(tmp_path, f"video,time,instrument,x,y\n{row}")


def test_any_row_can_name_the_operation_and_two_rows_must_agree(tmp_path):
    text = "video,time,instrument,x,y,operation\na.mp4,1,x,1,1,\na.mp4,2,x,1,1,case 7\n"
    assert operation_of(prompts_in(tmp_path, text)) == "case 7"
    with pytest.raises(IndexerError, match="row 4: an earlier row puts this video in the operation case 7"):
        prompts_in(tmp_path, text + "a.mp4,3,x,1,1,case 8")


def test_a_time_that_a_spreadsheet_may_have_taken_for_hours_is_refused(tmp_path):
    def times_ms(*times):
        workbook = openpyxl.Workbook()
        workbook.active.append(["video", "time", "instrument", "x", "y"])
        for value in times:
            workbook.active.append(["a.mp4", value, "x", 1, 1])
        workbook.save(tmp_path / "prompts.xlsx")
        return list(read_prompts(tmp_path / "prompts.xlsx", tmp_path, NAMES)[tmp_path / "a.mp4"])

    (tmp_path / "a.mp4").touch()
    assert times_ms(time(0, 3), time(0, 3, 5)) == [180_000, 185_000]
    with pytest.raises(IndexerError, match="row 2: the time 0:03 could be m:ss or h:mm"):
        times_ms(time(0, 3), time(0, 3, 5, 500_000))


def test_a_prompt_becomes_masks_and_the_model_labels_the_other_instruments(site):
    video, labels = site.add("Jane Doe.mp4", seconds=16), site.folder / "labels"
    site.run("index")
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
