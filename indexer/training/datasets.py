"""Labelled sets as a training plan sees them: with its names for the types, and its split by operation."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from indexer.errors import IndexerError
from indexer.pipeline.stills import images_below
from indexer.structures.geometry import Box
from indexer.structures.names import OTHER, UNTYPED, name_key
from indexer.training.formats import names
from indexer.training.formats.reader import read_labels
from indexer.training.formats.shapes import CocoRle, LabelledImage
from indexer.training.plan import Plan, SetPlan, Split


class Thing(NamedTuple):
    """One instrument in a labelled image. COCO calls such a countable object a thing."""

    name: str
    tip: Box | None = None  # in shares of the image
    rle: CocoRle | None = None  # the mask of the whole instrument, at the image's size


@dataclass(frozen=True, eq=False)
class Example:
    """One labelled image."""

    image: Path
    operation: str
    frame: int | None  # the number that ends its name
    things: tuple[Thing, ...]
    is_outlined: bool = False  # a model has given a mask to every instrument, although the set has none


@dataclass(frozen=True)
class LabelledSet:
    """The examples in one folder of a plan."""

    name: str
    plan: SetPlan
    has_masks: bool  # if so, every instrument has a mask. Otherwise every instrument has a tip box.
    examples: list[Example]

    def split(self, split: Split) -> list[Example]:
        """Returns the labelled examples whose operations the plan puts in that split."""
        return [example for example in self.frames_of(split) if self.plan.labels != "none" or example.is_outlined]

    def frames_of(self, split: Split) -> list[Example]:
        """Returns all the examples of that split, including those that have no labels yet."""
        return [example for example in self.examples if self.plan.split_of(example.operation) == split]

    def names(self) -> set[str]:
        """Returns the names of all its instruments."""
        return {thing.name for example in self.examples for thing in example.things}


def operation_of(labelled: LabelledImage, stem: str, root: Path, pattern: re.Pattern[str] | None) -> str:
    """Returns the operation that an image shows. `stem` is its name without what labelling tools have added."""
    if pattern is not None:
        original_path = labelled.image.with_name(stem + labelled.image.suffix)
        match = pattern.search(str(original_path)) or pattern.search(str(labelled.image))
        if not match:
            raise IndexerError(f"The pattern {pattern.pattern!r} finds no operation in {labelled.image}.")
        return match[match.lastindex or 0]
    if labelled.operation:
        return labelled.operation
    return names.operation_in_name(stem) or names.operation_in_folders(labelled.image, root)


def unlabelled_images(root: Path) -> list[LabelledImage]:
    """Returns the images below a folder, without any shapes."""
    if not (paths := images_below(root)):
        raise IndexerError(f"There are no images below {root}.")
    return [LabelledImage(path, [], path) for path in paths]


def read_set(name: str, plan: SetPlan, data: Path) -> LabelledSet:
    """Reads one set below the data folder. The instruments' names stay as the labels spell them."""
    root = data / plan.folder
    if plan.labels == "none":
        images, has_masks = unlabelled_images(root), True
    else:
        images, has_masks = read_labels(root, plan.labels)
    real_prefixes = names.shared_prefixes(labelled.image.stem for labelled in images)
    examples = []
    for labelled in images:
        stem = names.without_additions(labelled.image.stem, real_prefixes)
        frame = names.frame_number(stem)
        if frame is not None and any(first <= frame <= last for first, last in plan.wrong_frames):
            continue
        if has_masks:
            things = tuple(Thing(shape.label.strip(), rle=shape.rle) for shape in labelled.shapes)
        else:
            things = tuple(Thing(shape.label.strip(), tip=shape.box) for shape in labelled.shapes)
        operation = operation_of(labelled, stem, root, plan.operation)
        examples.append(Example(labelled.image, operation, frame, things))

    # If a held-out operation is misspelt, the real one would be trained on.
    if unknown := {*plan.val, *plan.test} - {example.operation for example in examples}:
        raise IndexerError(f"The set {name} has no operation called {', '.join(sorted(unknown))}.")
    return LabelledSet(name, plan, has_masks, examples)


def with_plan_names(plan: Plan, labelled: LabelledSet) -> LabelledSet:
    """Returns the set with the plan's names for the types, and without the training frames that it leaves out.

    A label that is neither a type nor an alias becomes Other.
    """
    plan_names = {name_key(name): name for name in (*plan.types, *plan.left_out, UNTYPED)}
    plan_names |= {name_key(alias): name for alias, name in plan.aliases.items()}
    examples = []
    for example in labelled.examples:
        things = tuple(thing._replace(name=plan_names.get(name_key(thing.name), OTHER)) for thing in example.things)
        is_for_training = labelled.plan.split_of(example.operation) == "train"
        shows_left_out_type = any(thing.name in plan.left_out for thing in things)
        if not (is_for_training and shows_left_out_type):
            examples.append(replace(example, things=things))
    return replace(labelled, examples=examples)


def read_sets(plan: Plan, data: Path, having: Iterable[Split] = ()) -> list[LabelledSet]:
    """Reads the plan's sets. With `having`, it reads only those that hold operations out for one of these splits."""
    splits = list(having)
    sets = []
    for name, set_plan in plan.sets.items():
        if not splits or any(getattr(set_plan, split) for split in splits):
            sets.append(with_plan_names(plan, read_set(name, set_plan, data)))
    return sets
