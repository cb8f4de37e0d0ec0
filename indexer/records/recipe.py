"""A recipe: all that decides the rows."""

from typing import Annotated, Literal

from pydantic import Field, PlainValidator

from indexer.tomlfile import Section

LEAST_FPS, MOST_FPS = 0.01, 1000


def parse_rate(value: object) -> float | Literal["all"]:
    text = str(value).strip().lower()
    if text == "all":
        return "all"
    try:
        if LEAST_FPS <= float(text) <= MOST_FPS:
            return float(text)
    except ValueError:
        pass
    raise ValueError(f'{value!r} is neither "all" nor a number from {LEAST_FPS} to {MOST_FPS}')


Rate = Annotated[float | Literal["all"], PlainValidator(parse_rate)]
Score = Annotated[float, Field(gt=0, lt=1)]


def rate_text(rate: Rate) -> str:
    return str(rate).removesuffix(".0")


class ModelSpec(Section):
    """A model folder's `model.json`."""

    name: str
    architecture: Literal["tip-mask-1"] = "tip-mask-1"
    sha256: str = Field(pattern="^[0-9a-f]{64}$")  # of the weights
    types: tuple[str, ...]
    free_standing: tuple[str, ...] = ()  # types that are not the tip of an instrument, such as a bag
    min_score: Score
    min_type_score: Score  # an instrument whose tip scores less is Other


class Tuning(Section):
    """The part of a recipe that configuration can change."""

    fps: Rate = 5.0
    min_score: Score | None = None  # the model's own, unless given
    recovery: bool = True
    coast_seconds: float = Field(1.5, gt=0, le=10)
    bridge_seconds: float = Field(2.0, ge=0, le=3600)
    blip_seconds: float = Field(1.0, ge=0, le=3600)


class Recipe(Tuning):
    model: ModelSpec

    @property
    def threshold(self) -> float:
        return self.min_score or self.model.min_score
