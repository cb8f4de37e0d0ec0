"""A training plan: which labelled sets, split how, for which architecture and for how long."""

import re
from pathlib import Path
from typing import Annotated, Literal

import tomli_w
from pydantic import Field

from indexer.structures.recipe import Architecture, Score, TypeName
from indexer.utils.tomlfile import AnyCase, OneOrMore, Section, read_toml

Split = Literal["train", "val", "test"]
Names = Annotated[tuple[str, ...], OneOrMore]
Augmentation = Literal["rotate", "scale", "translate", "mirror", "blur"]


class SetPlan(Section):
    """One labelled set. Its operations train unless `val` or `test` names them."""

    folder: Path
    credit: str = "Not stated."
    labels: Annotated[Literal["tips", "masks"] | None, AnyCase] = None  # by default, masks if it is COCO with some
    operation: re.Pattern[str] | None = None  # finds the operation in an image's path
    frames_per_second: float | None = Field(None, gt=0)  # of the frame numbers that end its images' names
    val: Names = ()
    test: Names = ()
    share: float = Field(1.0, gt=0)  # how often it is drawn, against the other sets of its kind
    box_weight: float = Field(1.0, ge=0)  # below 1 for a set that draws tip boxes by another convention
    wrong_frames: tuple[tuple[int, int], ...] = ()  # ranges of frame numbers whose labels are not used
    lacks: Names = ()  # types that its untyped instruments are known not to be

    def split_of(self, operation: str) -> Split:
        return "test" if operation in self.test else "val" if operation in self.val else "train"


class YoloPlan(Section):
    sides: tuple[Annotated[int, Field(ge=64, le=1024, multiple_of=32)], ...] = Field(
        tuple(range(320, 609, 32)), min_length=1
    )
    side: int = Field(416, ge=64, le=1024, multiple_of=32)  # when it detects


class MaskRcnnPlan(Section):
    """The defaults are the segmentation paper's."""

    backbone: Annotated[Literal["resnet101", "resnet50"], AnyCase] = "resnet101"
    binary: bool = False  # instrument or background, without types
    augment: Annotated[tuple[Augmentation, ...], OneOrMore] = ("rotate", "scale", "translate", "mirror", "blur")
    epochs: int = Field(50, gt=0)
    regions: int = Field(512, ge=8, le=4096)  # that each image teaches the second stage
    height: int = Field(360, ge=64, le=2048)


class SuturePlan(Section):
    types: Names = ()  # those that a thread or a needle in view speaks for
    backgrounds: Names = ()  # the sets over whose frames sutures are drawn
    steps: int = Field(2000, gt=0)


class Plan(Section):
    """What is left as None comes from the architecture's own recipe."""

    name: str = "own"
    architecture: Annotated[Architecture, AnyCase] = "tip-mask"
    notes: str = ""  # for the card
    types: Annotated[tuple[TypeName, ...], OneOrMore] = ()
    free_standing: Names = ()
    strict_types: dict[str, Score] = Field(default_factory=dict)
    left_out: Names = ()  # frames that show these labels do not train
    steps: int | None = Field(None, gt=0)
    batch_images: int | None = Field(None, ge=2, le=1024)
    learning_rate: float | None = Field(None, gt=0)
    seed: int = 0
    pretrained: bool = True  # start the backbone from ImageNet
    aliases: dict[str, str] = Field(default_factory=dict)  # a set's own name for a type
    sets: dict[str, SetPlan]
    sutures: SuturePlan = Field(default_factory=SuturePlan)
    yolo9000: YoloPlan = Field(default_factory=YoloPlan)
    mask_rcnn: MaskRcnnPlan = Field(default_factory=MaskRcnnPlan)

    @classmethod
    def read(cls, path: Path) -> "Plan":
        plan = read_toml(path, cls)
        is_binary = plan.architecture == "mask-rcnn" and plan.mask_rcnn.binary
        return plan.model_copy(update={"types": ()}) if is_binary else plan

    def write(self, path: Path) -> None:
        path.write_text(tomli_w.dumps(self.model_dump(mode="json", exclude_defaults=True)))
