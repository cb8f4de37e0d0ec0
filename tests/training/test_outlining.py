from pathlib import Path

import cv2
import numpy as np
import pytest
from pycocotools import mask as coco_mask

from indexer.errors import IndexerError
from indexer.structures.geometry import Box
from indexer.training.datasets import Example, Thing, read_sets
from indexer.training.drawn_set import write_drawn_set
from indexer.training.labelling.free_standing import add_free_standing
from indexer.training.outlining import (
    FrameOutlines,
    Outline,
    as_mask_set,
    frames_without_masks,
    outlined,
    read_outlines,
    with_outlines,
    write_outlines,
)
from indexer.training.plan import Plan, SetPlan
from indexer.utils.packaged import DEFAULT_MODEL

LEFT, RIGHT = Box(0.1, 0.1, 0.3, 0.3), Box(0.6, 0.6, 0.9, 0.9)
BAG = "Specimen-Bag"


def found(name, score, tip):
    return Outline(score=score, tip=tip, rle={"name": name})


@pytest.mark.parametrize(
    ("instruments", "masks", "is_outlined"),
    [
        ([found("a", 0.9, LEFT)], ["a", "bag"], True),
        ([found("a", 0.9, RIGHT), found("b", 0.5, LEFT)], ["b", "bag", "a"], True),
        ([found("a", 0.9, LEFT), found("doubtful", 0.5, None)], ["a", "bag"], False),
        ([found("elsewhere", 0.9, RIGHT)], [None, "bag"], False),
    ],
)
def test_a_frame_shows_what_is_tissue_only_if_the_model_found_each_tip_and_has_no_doubt(
    instruments, masks, is_outlined
):
    example = Example(Path("a.jpg"), "a", 1, (Thing("Hook", LEFT), Thing(BAG, RIGHT)))
    result = outlined(example, FrameOutlines(instruments=instruments, free_standing={1: {"name": "bag"}}), (BAG,))
    assert [thing.rle and thing.rle["name"] for thing in result.things] == masks
    assert result.is_outlined == is_outlined


def test_unlabelled_frames_are_used_only_once_outlined_and_held_out_frames_never_are(drawn):
    plain = SetPlan(folder="tips/images", labels="none", test=["c"])
    (labelled,) = read_sets(Plan(sets={"plain": plain}), drawn)
    assert labelled.split("train") == []
    keys = list(frames_without_masks([labelled]))
    assert len(keys) == 6
    sure, doubtful = (FrameOutlines(instruments=[found("a", score, None)]) for score in (0.9, 0.5))
    write_outlines(drawn / "outlines.json", {keys[0]: sure, keys[1]: doubtful, "plain/c/c_0.png": sure})
    labelled = with_outlines(labelled, read_outlines(drawn / "outlines.json"), ())
    assert [(item.image.name, len(item.things)) for item in labelled.split("train")] == [("a_0.png", 1)]
    assert labelled.split("test") == []


def test_tip_boxes_give_mask_r_cnn_the_types_of_the_frames_that_are_wholly_outlined(drawn):
    (tips,) = read_sets(Plan(types=["Hook"], sets={"tips": SetPlan(folder="tips", test=["c"])}), drawn)
    (first, example), (second, _), *_ = frames_without_masks([tips]).items()
    (thing,) = example.things
    outlines = {first: FrameOutlines(instruments=[found("a", 0.9, thing.tip)]), second: FrameOutlines()}
    masks = as_mask_set(with_outlines(tips, outlines, ()))
    assert masks.has_masks and masks.split("test") == []
    assert [item.things for item in masks.split("train")] == [(thing._replace(rle={"name": "a"}),)]


def test_a_missing_or_wrong_file_of_outlines_is_named(drawn):
    with pytest.raises(IndexerError, match="`indexer outline` makes that file"):
        read_outlines(drawn / "none.json")
    with pytest.raises(IndexerError, match="is not a file from"):
        read_outlines(drawn / "masks/all.json")


@pytest.mark.parametrize(("radius", "is_kept"), [(1, True), (0.4, False)])
def test_a_mask_that_does_not_fill_the_bag_s_box_is_refused(drawn, radius, is_kept):
    class Ellipses:
        def follow(self, prompts, frames):
            start, end = np.array(prompts[0].corners)
            shape = ((start + end) / 2).tolist(), ((end - start) * radius).tolist(), 0
            yield cv2.ellipse(np.zeros(frames[0].shape[:2], np.uint8), shape, 1, -1)

    frames = {"a": Example(drawn / "tips/images/a_0.png", "a", 0, (Thing("Hook", LEFT), Thing(BAG, RIGHT)))}
    outlines = {}
    add_free_standing(outlines, frames, (BAG,), Ellipses(), lambda _: None)
    assert {key: list(item.free_standing) for key, item in outlines.items()} == ({"a": [1]} if is_kept else {})


def test_outline_gives_the_drawn_set_s_tip_boxes_about_the_masks_that_were_drawn(site, tmp_path):
    write_drawn_set(tmp_path / "drawn", frames=4)
    plan, out = tmp_path / "plan.toml", tmp_path / "outlines.json"
    plan.write_text(
        'types = ["Grasper", "Hook"]\n'
        'sets = {tips = {folder = "drawn", labels = "tips"}, masks = {folder = "drawn", labels = "masks"}}'
    )
    site.run("outline", tmp_path, "--plan", plan, "--model", DEFAULT_MODEL, "--out", out)
    tips, masks = read_sets(Plan.read(plan), tmp_path)
    tips = with_outlines(tips, read_outlines(out), ())
    made, drawn = ([thing.rle for item in each.examples for thing in item.things] for each in (tips, masks))
    assert len(drawn) == 4
    assert coco_mask.iou(made, drawn, [0] * 4).diagonal().min() > 0.7
