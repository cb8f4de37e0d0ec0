"""A training plan: the labelled sets, how they are split, the architecture, and the length of the training."""

import re
from pathlib import Path
from typing import Annotated, Literal

import tomli_w
from pydantic import Field

from indexer.errors import IndexerError
from indexer.structures.recipe import InputSpec, Score, TypeName, is_none
from indexer.utils.tomlfile import AnyCase, OneOrMore, Section, read_toml

Architecture = Literal["tip-mask", "yolo9000", "mask-rcnn"]  # those that `train` can train
Split = Literal["train", "val", "test"]
Names = Annotated[tuple[str, ...], OneOrMore]
Augmentation = Literal["rotate", "scale", "translate", "mirror", "blur", "distort", "paste"]
FrozenStages = Annotated[int, Field(ge=0, le=5)]  # a pretrained ResNet's first stages are not trained; the stem is one


class SetPlan(Section):
    """One labelled set. An operation is used for training unless `val` or `test` names them."""

    folder: Path
    credit: str = "Not stated."
    # By default, masks if it is COCO and has any. A set with "none" gets all its labels from the plan's `outlines`.
    labels: Annotated[Literal["tips", "masks", "none"] | None, AnyCase] = None
    operation: re.Pattern[str] | None = None  # finds the operation in an image's path
    frames_per_second: float | None = Field(None, gt=0)  # of the frame numbers that end its images' names
    val: Names = ()
    test: Names = ()
    share: float = Field(1.0, gt=0)  # how often it is sampled, relative to the other sets of its kind
    box_weight: float = Field(1.0, ge=0)  # below 1 for a set that draws tip boxes by another convention
    wrong_frames: tuple[tuple[int, int], ...] = ()  # ranges of frame numbers whose labels are not used
    lacks: Names = ()  # types that its untyped instruments are known not to be

    def split_of(self, operation: str) -> Split:
        """Returns the split that the operation belongs to."""
        if operation in self.test:
            return "test"
        if operation in self.val:
            return "val"
        return "train"


class YoloPlan(Section):
    """Training switches between square inputs of these `sides`, and the model then detects at `side`.

    If the plan states an `input`, the model detects at that size, and training scales it by each of `sides` / `side`.
    """

    # By default, the backbone is that of the model that training starts from, or else ResNet-18.
    backbone: Annotated[Literal["resnet18", "resnet50", "darknet19"] | None, AnyCase] = Field(None, exclude_if=is_none)
    frozen_stages: FrozenStages = 0
    sides: tuple[Annotated[int, Field(ge=64, le=1024, multiple_of=32)], ...] = Field(
        tuple(range(320, 609, 32)), min_length=1
    )
    side: int = Field(416, ge=64, le=1024, multiple_of=32)


class MaskRcnnPlan(Section):
    """The settings of Mask R-CNN. The defaults are those of the segmentation paper."""

    backbone: Annotated[Literal["resnet101", "resnet50", "resnet18"], AnyCase] = "resnet101"
    channels: int = Field(256, ge=16, le=512)  # of the feature pyramid and the heads
    binary: bool = False  # instrument or background, without types
    # "distort" and "paste" are the default model's augmentations. "distort" takes the place of the paper's five.
    augment: Annotated[tuple[Augmentation, ...], OneOrMore] = ("rotate", "scale", "translate", "mirror", "blur")
    optimiser: Annotated[Literal["sgd", "adamw"], AnyCase] = "sgd"  # SGD's rate is constant, and AdamW's falls
    frozen_stages: FrozenStages = 0
    epochs: int = Field(50, gt=0)
    regions: int = Field(512, ge=8, le=4096)  # of each image, on which the second stage is trained
    height: int = Field(360, ge=64, le=2048)  # of a 16:9 input that keeps the aspect, if the plan states no `input`


class TipMaskPlan(Section):
    """The settings of the default architecture."""

    levels: bool = False  # adds the evening out of brightness to a --start model without it. A new model always has it.
    transformer: bool = False  # adds DINOv2. Such a model is too slow to index with on a CPU, but labels better.
    int8_backbone: bool = False  # indexes a quarter faster on a CPU, but needs a long training
    masks_only: bool = False  # trains only the layers of a --start model that draw the masks
    train_stem: bool = False  # the first layers. On a CPU, training them takes a third of the time.


class SuturePlan(Section):
    """The settings of the default architecture's suture finder."""

    types: Names = ()  # those that are more likely when a thread or a needle is in view
    backgrounds: Names = ()  # the sets over whose frames sutures are drawn
    steps: int = Field(2000, gt=0)


class Plan(Section):
    """The content of a plan file. A value that is None takes the architecture's default."""

    based_on: Path | None = Field(None, exclude=True)  # a plan, beside this one, that gives the keys not stated here
    name: str = "own"
    architecture: Annotated[Architecture, AnyCase] = "tip-mask"
    input: InputSpec | None = Field(None, exclude_if=is_none)
    notes: str = ""  # for the card
    types: Annotated[tuple[TypeName, ...], OneOrMore] = ()
    free_standing: Names = ()
    strict_types: dict[str, Score] = Field(default_factory=dict)
    left_out: Names = ()  # frames that show these labels are not used for training
    steps: int | None = Field(None, gt=0)
    minutes: float | None = Field(None, gt=0, exclude_if=is_none)  # trains for this long, instead of for `steps`
    batch_images: int | None = Field(None, ge=2, le=1024)
    learning_rate: float | None = Field(None, gt=0)
    seed: int = 0
    pretrained: bool = True  # start the backbone from ImageNet
    aliases: dict[str, str] = Field(default_factory=dict)  # a set's own name for a type
    sets: dict[str, SetPlan] = Field(default_factory=dict)
    outlines: Path | None = None  # below the data folder: a file from `indexer outline`
    tip_mask: TipMaskPlan = Field(default_factory=TipMaskPlan)
    sutures: SuturePlan = Field(default_factory=SuturePlan)
    yolo9000: YoloPlan = Field(default_factory=YoloPlan)
    mask_rcnn: MaskRcnnPlan = Field(default_factory=MaskRcnnPlan)

    @classmethod
    def read(cls, path: Path) -> "Plan":
        """Returns the plan in a TOML file. A plan for a binary Mask R-CNN loses its types."""
        plan = read_toml(path, cls)
        if plan.based_on:
            base = read_toml(path.parent / plan.based_on, cls)
            if base.based_on:
                raise IndexerError(f"{path} is based on a plan that is itself based on another. Name that other one.")
            plan = base.model_copy(update={key: getattr(plan, key) for key in plan.model_fields_set - {"based_on"}})
        if not plan.sets:
            raise IndexerError(f"{path} names no labelled sets. Add a table [sets.NAME] for each.")
        if plan.architecture == "mask-rcnn" and plan.mask_rcnn.binary:
            return plan.model_copy(update={"types": ()})
        return plan

    def write(self, path: Path) -> None:
        """Writes the values that differ from their defaults as TOML."""
        path.write_text(tomli_w.dumps(self.model_dump(mode="json", exclude_defaults=True)))
