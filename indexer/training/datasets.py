"""Reads labelled sets: tip boxes from Pascal VOC or YOLO, whole-instrument masks from COCO."""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

import numpy as np
import yaml

from indexer.errors import IndexerError
from indexer.records.names import OTHER, name_key
from indexer.training.plan import Plan, SetPlan, Split

UNTYPED = "Instrument"


class Tip(NamedTuple):
    name: str
    box: tuple[float, ...]  # in shares of the image's width and height


class Outline(NamedTuple):
    name: str  # UNTYPED where the set does not say
    rle: dict[str, Any]


@dataclass(frozen=True, eq=False)
class Example:
    image: Path
    operation: str
    tips: tuple[Tip, ...] = ()
    outlines: tuple[Outline, ...] = ()


@dataclass(frozen=True)
class LabelledSet:
    name: str
    plan: SetPlan
    examples: list[Example]

    @property
    def has_masks(self) -> bool:
        return self.plan.format == "coco"

    def split(self, split: Split) -> list[Example]:
        return [example for example in self.examples if self.plan.split_of(example.operation) == split]


class Vocabulary:
    """Turns a set's spelling of a type into the plan's."""

    def __init__(self, plan: Plan) -> None:
        spellings = {name: name for name in (*plan.types, UNTYPED)} | plan.aliases
        self._names = {name_key(spelling): name for spelling, name in spellings.items()}

    def __call__(self, label: str) -> str:
        return self._names.get(name_key(label), OTHER)


def operation_of(image: Path) -> str:
    return image.stem.rpartition("_")[0]


def read_voc(folder: Path, named: Vocabulary) -> Iterator[Example]:
    for labels in sorted((folder / "Annotations").glob("*.xml")):
        root = ElementTree.parse(labels)
        size = [float(root.findtext(f"size/{side}", "")) for side in ("width", "height")] * 2
        tips = []
        for item in root.iter("object"):
            corners = [float(item.findtext(f"bndbox/{edge}", "")) for edge in ("xmin", "ymin", "xmax", "ymax")]
            tips.append(Tip(named(item.findtext("name", "")), tuple(np.divide(corners, size).clip(0, 1))))
        yield Example(folder / "JPEGImages" / f"{labels.stem}.jpg", operation_of(labels), tips=tuple(tips))


def read_yolo(folder: Path, named: Vocabulary) -> Iterator[Example]:
    classes = yaml.safe_load((folder / "data.yaml").read_bytes())["names"]
    for image in sorted((folder / "images").iterdir()):
        tips = []
        for line in filter(str.strip, (folder / "labels" / f"{image.stem}.txt").read_text().splitlines()):
            number, *values = line.split()
            points = np.array(values, float).reshape(-1, 2)
            if len(points) == 2:  # a centre and a size; more points are a polygon
                points = points[0] + points[1] * [[-0.5], [0.5]]
            box = np.concatenate([points.min(axis=0), points.max(axis=0)]).clip(0, 1)
            tips.append(Tip(named(classes[int(number)]), tuple(box)))
        yield Example(image, operation_of(image), tips=tuple(tips))


def read_coco(folder: Path, named: Vocabulary) -> Iterator[Example]:
    for labels in sorted(folder.glob("*.json")):
        document = json.loads(labels.read_bytes())
        names = {category["id"]: named(category["name"]) for category in document["categories"]}
        outlines = defaultdict(list)
        for item in document["annotations"]:
            outlines[item["image_id"]].append(Outline(names[item["category_id"]], item["segmentation"]))
        for image in document["images"]:
            yield Example(folder / image["file_name"], image["video"], outlines=tuple(outlines[image["id"]]))


def read_sets(plan: Plan, data: Path) -> list[LabelledSet]:
    readers = {"voc": read_voc, "yolo": read_yolo, "coco": read_coco}
    sets = []
    for name, entry in plan.sets.items():
        folder = data / entry.folder
        try:
            examples = list(readers[entry.format](folder, Vocabulary(plan)))
        except (OSError, ValueError, LookupError, SyntaxError, yaml.YAMLError) as error:
            raise IndexerError(f"Cannot read {folder} as {entry.format} labels: {error!r}") from error
        if not examples:
            raise IndexerError(f"{folder} holds no {entry.format} labels for the set {name}.")
        # A misspelt operation would train on what was meant to be held out.
        if unknown := {*entry.val, *entry.test} - {example.operation for example in examples}:
            raise IndexerError(f"The set {name} has no operation called {', '.join(sorted(unknown))}.")
        sets.append(LabelledSet(name, entry, examples))
    return sets
