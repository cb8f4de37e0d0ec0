"""The plan of an encoder's training: its sets, the folds that it is checked on, and the size of the network."""

import re
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from indexer.structures.recipe import TypeName
from indexer.training.plan import Names
from indexer.utils.tomlfile import AnyCase, OneOrMore, Section, read_toml

# "shapes": tip boxes or masks, in a format that detectors are trained on.
# "folders": each image is in a folder that names its most prominent instrument.
# "none": images or videos without labels, or with prompts only.
Labels = Literal["shapes", "folders", "none"]


class EncoderSet(Section):
    """One set of images or videos."""

    folder: Path
    labels: Annotated[Labels, AnyCase] = "shapes"
    files: str = "*"  # a pattern for the names of the files to use
    max_files: int | None = Field(None, gt=0)  # of more than this many, evenly spaced ones are used
    source: str | None = None  # sets with one source show the same devices. By default, each set is a source.
    operation: re.Pattern[str] | None = None  # finds the operation in a file's path
    prompts: Annotated[tuple[Path, ...], OneOrMore] = ()  # relative to the plan. Each names instruments by points.
    credit: str = "Not stated."


class EncoderPlan(Section):
    """The content of an encoder's plan file."""

    name: str = "encoder"
    architecture: Annotated[Literal["encoder"], AnyCase] = "encoder"
    notes: str = ""  # for the card
    blocks: int = Field(12, ge=1, le=12)  # how many of DINOv2's twelve are kept
    frozen_blocks: int = Field(6, ge=0, le=11)  # so many of the first ones are not changed
    steps: int = Field(200, gt=0)  # of each encoder
    minutes: float | None = Field(None, gt=0)  # trains each encoder for this long, instead of for `steps`
    batch_images: int = Field(10, ge=8, le=1024)  # instruments; each is seen in two views
    learning_rate: float = Field(1e-4, gt=0)
    seed: int = 0
    aliases: dict[str, TypeName] = Field(default_factory=dict)  # a set's own name for a type
    # For each fold, patterns of operations. A further encoder is trained without them, for calibration and scores.
    # The final encoder goes on from the last fold's.
    folds: dict[Annotated[str, Field(pattern=r"^[\w-]+$")], Names] = Field(default_factory=dict)
    calibrate_on: Names = ("*",)  # patterns of the folds' operations that the calibration may use
    sets: dict[str, EncoderSet]

    @model_validator(mode="after")
    def _leaves_a_block_to_train(self) -> Self:
        if self.frozen_blocks >= self.blocks:
            raise ValueError("frozen_blocks must be less than blocks")
        return self

    @classmethod
    def read(cls, path: Path) -> "EncoderPlan":
        return read_toml(path, cls)


class PlanKind(Section):
    """The one key that tells an encoder's plan from a detector's."""

    model_config = ConfigDict(extra="ignore")

    architecture: Annotated[str, AnyCase] = ""


def is_encoder_plan(path: Path) -> bool:
    return read_toml(path, PlanKind).architecture == "encoder"


def matches(operation: str, patterns: tuple[str, ...]) -> bool:
    """Tells whether the operation's name fits one of the patterns, in which * and ? are wildcards."""
    return any(fnmatchcase(operation, pattern) for pattern in patterns)
