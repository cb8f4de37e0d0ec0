"""A training plan: which labelled sets, split how, and for how long."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from indexer.tomlfile import Section, read_toml

Split = Literal["train", "val", "test"]


class SetPlan(Section):
    """One labelled set. Its operations train unless `val` or `test` names them."""

    folder: Path
    format: Literal["voc", "yolo", "coco"]
    credit: str
    val: tuple[str, ...] = ()
    test: tuple[str, ...] = ()
    share: float = Field(1.0, gt=0)  # how often it is drawn, against the other sets of its kind
    box_weight: float = Field(1.0, ge=0)  # below 1 for a set that draws tip boxes by another convention

    def split_of(self, operation: str) -> Split:
        return "test" if operation in self.test else "val" if operation in self.val else "train"


class Plan(Section):
    name: str = "own"
    types: tuple[str, ...]
    free_standing: tuple[str, ...] = ()
    steps: int = Field(gt=0)
    images_per_kind: int = Field(12, gt=0)
    learning_rate: float = Field(2e-3, gt=0)
    seed: int = 0
    pretrained: bool = True
    aliases: dict[str, str] = Field(default_factory=dict)  # a set's own name for a type
    sets: dict[str, SetPlan]

    @classmethod
    def read(cls, path: Path) -> "Plan":
        return read_toml(path, cls)
