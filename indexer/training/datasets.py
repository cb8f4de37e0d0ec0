"""Labelled sets in the plan's terms: its names for the types, and its split by operation."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from indexer.errors import IndexerError
from indexer.structures.geometry import Box
from indexer.structures.names import OTHER, UNTYPED, name_key
from indexer.training.formats import LabelledImage, Rle, read_labels
from indexer.training.plan import Plan, SetPlan, Split

# What ends an image's name: its frame number, and whatever Roboflow appends.
FRAME_NUMBER = re.compile(r"[\W_]*(?:frame|image|img)?[\W_]*(\d+)(?:_(?:jpe?g|png)\.rf\.\w+)?$", re.IGNORECASE)
UPLOAD_PREFIX = re.compile(r"^[0-9a-f]{8}-")  # Label Studio's


class Thing(NamedTuple):
    """An instrument in a labelled image."""

    name: str
    tip: Box | None = None  # in shares of the image
    rle: Rle | None = None


@dataclass(frozen=True, eq=False)
class Example:
    image: Path
    operation: str
    frame: int | None
    things: tuple[Thing, ...]


@dataclass(frozen=True)
class LabelledSet:
    name: str
    plan: SetPlan
    has_masks: bool  # of all its instruments; otherwise it has all their tips
    examples: list[Example]

    def split(self, split: Split) -> list[Example]:
        return [example for example in self.examples if self.plan.split_of(example.operation) == split]

    def names(self) -> set[str]:
        return {thing.name for example in self.examples for thing in example.things}


def operation_of(labelled: LabelledImage, pattern: re.Pattern[str] | None) -> str:
    if pattern is None:
        stem = FRAME_NUMBER.sub("", UPLOAD_PREFIX.sub("", labelled.image.stem))
        return str(labelled.operation or stem or labelled.image.parent.name)
    if match := pattern.search(str(labelled.image)):
        return match[match.lastindex or 0]
    raise IndexerError(f"The pattern {pattern.pattern!r} finds no operation in {labelled.image}.")


def read_set(name: str, plan: SetPlan, data: Path) -> LabelledSet:
    """The names are as the labels spell them."""
    images = read_labels(data / plan.folder, polygons_are_masks=plan.labels == "masks")
    has_masks = plan.labels == "masks" or (not plan.labels and any(s.rle for image in images for s in image.shapes))
    examples = []
    for labelled in images:
        shapes = [shape for shape in labelled.shapes if shape.box.width and shape.box.height]
        if has_masks and not all(shape.rle for shape in shapes):
            raise IndexerError(f'{labelled.image} has a box without a mask. For tip boxes, set labels = "tips".')
        things = (Thing(s.label.strip(), rle=s.rle) if has_masks else Thing(s.label.strip(), s.box) for s in shapes)
        number = FRAME_NUMBER.search(labelled.image.stem)
        frame = int(number[1]) if number else None
        if frame is None or not any(first <= frame <= last for first, last in plan.wrong_frames):
            examples.append(Example(labelled.image, operation_of(labelled, plan.operation), frame, tuple(things)))
    # A misspelt operation would train on what was meant to be held out.
    if unknown := {*plan.val, *plan.test} - {example.operation for example in examples}:
        raise IndexerError(f"The set {name} has no operation called {', '.join(sorted(unknown))}.")
    return LabelledSet(name, plan, has_masks, examples)


def in_terms_of(plan: Plan, labelled: LabelledSet) -> LabelledSet:
    """A label that is neither a type nor an alias is Other."""
    spellings = {name: name for name in (*plan.types, *plan.left_out, UNTYPED)} | plan.aliases
    names = {name_key(spelling): name for spelling, name in spellings.items()}
    examples = []
    for example in labelled.examples:
        things = tuple(thing._replace(name=names.get(name_key(thing.name), OTHER)) for thing in example.things)
        if labelled.plan.split_of(example.operation) != "train" or all(t.name not in plan.left_out for t in things):
            examples.append(replace(example, things=things))
    return replace(labelled, examples=examples)


def read_sets(plan: Plan, data: Path, having: Iterable[Split] = ()) -> list[LabelledSet]:
    """With `having`, only the sets that hold operations out for one of those splits."""
    wanted = {name: entry for name, entry in plan.sets.items() if not having or any(getattr(entry, s) for s in having)}
    return [in_terms_of(plan, read_set(name, entry, data)) for name, entry in wanted.items()]
