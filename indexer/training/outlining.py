"""Adds a model's masks to the frames that have only tip boxes, or no labels at all.

Training can then learn whole instruments from those frames too, and paste them over other frames.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from indexer.errors import IndexerError
from indexer.pipeline.stills import detect_in_stills
from indexer.structures.detections import Detector
from indexer.structures.geometry import Box
from indexer.structures.names import UNTYPED
from indexer.training.datasets import Example, LabelledSet, Thing
from indexer.utils.atomic import replacing
from indexer.utils.matching import match_greedily

SAME_TIP_IOU = 0.3
# A detection between these scores may or may not be an instrument, so its frame cannot show what is tissue.
DOUBTFUL_SCORE, SURE_SCORE = 0.4, 0.7


class Outline(BaseModel):
    """One instrument that a model found."""

    score: float
    tip: Box | None
    rle: dict[str, Any]


class FrameOutlines(BaseModel):
    """The model-labelled masks of one frame."""

    instruments: list[Outline] = []
    free_standing: dict[int, dict[str, Any]] = {}  # by the position of the labelled thing, such as a bag


Outlines = dict[str, FrameOutlines]  # by `key_of`
OUTLINES_FILE = TypeAdapter(Outlines)


def key_of(labelled: LabelledSet, example: Example) -> str:
    """Returns a name for the frame that does not depend on where the data folder is."""
    return f"{labelled.name}/{example.operation}/{example.image.name}"


def lacks_masks(labelled: LabelledSet) -> bool:
    return not labelled.has_masks or labelled.plan.labels == "none"


def frames_without_masks(sets: Iterable[LabelledSet]) -> dict[str, Example]:
    """Returns the training frames whose labels have no masks, by `key_of`."""
    return {key_of(item, example): example for item in filter(lacks_masks, sets) for example in item.frames_of("train")}


def find_outlines(frames: dict[str, Example], detector: Detector, report: Callable[[int], None]) -> Outlines:
    """Returns the instruments that the detector finds in each frame."""
    keys = {example.image: key for key, example in frames.items()}
    outlines: Outlines = {}
    for path, size, detections in detect_in_stills(detector, list(keys), DOUBTFUL_SCORE):
        found = []
        for detection in detections:
            is_only_a_tip = detection.tip_box == detection.box
            is_free_standing = detector.spec.name_of(detection.type_scores) in detector.spec.free_standing
            if not is_only_a_tip and not is_free_standing and (rle := detection.mask.encode(size)):
                found.append(Outline(score=detection.score, tip=detection.tip_box, rle=rle.as_coco()))
        outlines[keys[path]] = FrameOutlines(instruments=found)
        report(len(outlines))
    return outlines


def read_outlines(path: Path) -> Outlines:
    try:
        return OUTLINES_FILE.validate_json(path.read_bytes())
    except OSError as error:
        raise IndexerError(f"Cannot read the outlines {path}. `indexer outline` makes that file.") from error
    except ValidationError as error:
        raise IndexerError(f"{path} is not a file from `indexer outline`.") from error


def write_outlines(path: Path, outlines: Outlines) -> None:
    with replacing(path) as unfinished:
        unfinished.write_bytes(OUTLINES_FILE.dump_json(outlines))


def outlined(example: Example, found: FrameOutlines, free_standing: tuple[str, ...]) -> Example:
    """Returns the example with a mask for each labelled tip that the model found.

    If the model found them all and has no doubt about anything else, its other instruments are added too.
    """
    tips = {number: thing.tip for number, thing in enumerate(example.things) if thing.name not in free_standing}
    candidates = [
        (tip.iou(outline.tip), number, index)
        for number, tip in tips.items()
        for index, outline in enumerate(found.instruments)
        if tip and outline.tip
    ]
    matches = match_greedily(candidates, SAME_TIP_IOU)
    masks = found.free_standing | {number: found.instruments[index].rle for number, index in matches.items()}
    things = tuple(thing._replace(rle=masks.get(number)) for number, thing in enumerate(example.things))
    others = [outline for index, outline in enumerate(found.instruments) if index not in matches.values()]
    if len(matches) < len(tips) or any(outline.score < SURE_SCORE for outline in others):
        return replace(example, things=things)
    return replace(example, things=things + tuple(Thing(UNTYPED, rle=item.rle) for item in others), is_outlined=True)


def with_outlines(labelled: LabelledSet, outlines: Outlines, free_standing: tuple[str, ...]) -> LabelledSet:
    """Returns the set with the outlines on its training examples, unless it has masks of its own."""
    if not lacks_masks(labelled):
        return labelled
    examples = []
    for example in labelled.examples:
        found = outlines.get(key_of(labelled, example))
        is_for_training = labelled.plan.split_of(example.operation) == "train"
        examples.append(outlined(example, found, free_standing) if found and is_for_training else example)
    return replace(labelled, examples=examples)


def as_mask_set(labelled: LabelledSet) -> LabelledSet:
    """Returns a set of tip boxes as a set of model-labelled masks. Only its wholly outlined frames are then used."""
    if labelled.has_masks:
        return labelled
    return replace(labelled, has_masks=True, plan=labelled.plan.model_copy(update={"labels": "none"}))
