"""Reads a set's images, and samples of its videos, as the pictures that indexing would make of them."""

import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from indexer.detection.inputs import field_aspect
from indexer.errors import IndexerError, UnreadableVideoError
from indexer.pipeline.stills import images_below, read_image
from indexer.playback.seeking import frames_at
from indexer.scene.field import picture_of
from indexer.structures.geometry import Box, Pixels, Size
from indexer.training.appearance.plan import EncoderSet
from indexer.training.datasets import Example, Thing, read_set
from indexer.training.plan import SetPlan
from indexer.video.container import probe

VIDEO_EXTENSIONS = (".mp4", ".mov", ".mkv", ".avi", ".webm")
SAMPLE_MS = 200
MAX_SAMPLES = 300  # of one video; a longer one is sampled more sparsely


@dataclass(frozen=True, eq=False)
class Still:
    """One image, or one sample of a video."""

    file: Path
    time_ms: int
    operation: str
    things: tuple[Thing, ...]  # its labels. A thing without a tip and a mask is the most prominent instrument.
    picture: Pixels
    field: Box
    frame_size: Size

    @property
    def aspect(self) -> float:
        return field_aspect(self.field, self.frame_size)


def still_of(example: Example, frame: Pixels, time_ms: int = 0) -> Still:
    picture, field = picture_of(frame)
    return Still(example.image, time_ms, example.operation, example.things, picture, field, Size.of(frame))


def stills_in(example: Example) -> Iterator[Still]:
    """Yields the one still of an image, or the samples of a video."""
    if example.image.suffix.lower() not in VIDEO_EXTENSIONS:
        yield still_of(example, read_image(example.image))
        return
    try:
        with example.image.open("rb") as file:
            duration_ms = probe(file).duration_ms
            for frame in frames_at(file, range(0, duration_ms + 1, max(SAMPLE_MS, duration_ms // MAX_SAMPLES))):
                yield still_of(example, frame.handle, frame.time_ms)
    except UnreadableVideoError as error:
        raise IndexerError(f"{example.image}: {error}.") from error


def plain_example(plan: EncoderSet, file: Path) -> Example:
    """Returns the example for a file of a set without boxes or masks. By default, each file is an operation."""
    operation = file.stem
    if plan.operation:
        if not (match := plan.operation.search(str(file))):
            raise IndexerError(f"The pattern {plan.operation.pattern!r} finds no operation in {file}.")
        operation = match[match.lastindex or 0]
    return Example(file, operation, None, (Thing(file.parent.name),) if plan.labels == "folders" else ())


def examples_of(name: str, plan: EncoderSet, data: Path) -> list[Example]:
    """Returns one example for each of the set's files."""
    root = data / plan.folder
    if plan.labels == "shapes":
        examples = read_set(name, SetPlan(folder=plan.folder, operation=plan.operation), data).examples
        examples = [example for example in examples if example.image.match(plan.files)]
    else:
        videos = sorted(path for path in root.rglob("*") if path.suffix.lower() in VIDEO_EXTENSIONS)
        examples = [plain_example(plan, file) for file in [*images_below(root), *videos] if file.match(plan.files)]
    if not examples:
        raise IndexerError(f"The set {name} has no image or video like {plan.files!r} in {root}.")
    return examples[:: math.ceil(len(examples) / (plan.max_files or len(examples)))]


def read_stills(name: str, plan: EncoderSet, data: Path, cores: int) -> list[Still]:
    """Returns the set's stills. Those of one video follow each other in time."""
    with ThreadPoolExecutor(cores) as pool:
        by_file = pool.map(lambda example: list(stills_in(example)), examples_of(name, plan, data))
        return [still for stills in by_file for still in stills]
