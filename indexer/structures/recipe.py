"""A recipe: all that decides the rows."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field, PlainValidator

from indexer.structures.geometry import PICTURE, Size
from indexer.structures.names import OTHER, TYPE_NAME
from indexer.utils.tomlfile import Section

MIN_FPS, MAX_FPS = 0.01, 1000


def parse_rate(value: object) -> float | Literal["all"]:
    text = str(value).strip().lower()
    if text == "all":
        return "all"
    try:
        if MIN_FPS <= float(text) <= MAX_FPS:
            return float(text)
    except ValueError:
        pass
    raise ValueError(f'{value!r} is neither "all" nor a number from {MIN_FPS} to {MAX_FPS}')


Rate = Annotated[float | Literal["all"], PlainValidator(parse_rate)]
Score = Annotated[float, Field(gt=0, lt=1)]
TypeName = Annotated[str, Field(pattern=TYPE_NAME)]
Architecture = Literal["tip-mask", "yolo9000", "mask-rcnn"]


def rate_text(rate: Rate) -> str:
    return str(rate).removesuffix(".0")


class ModelSpec(Section):
    """A model folder's `model.json`."""

    name: str
    architecture: Architecture = "tip-mask"
    sha256: str = Field(pattern="^[0-9a-f]{64}$")  # of the weights
    types: tuple[TypeName, ...]
    free_standing: tuple[str, ...] = ()  # types that are not the tip of an instrument, such as a bag
    tipless: tuple[str, ...] = ()  # types that were learnt from masks alone
    suturing: tuple[str, ...] = ()  # types that a thread or a needle in view speaks for
    min_score: Score = 0.5
    min_recovery_score: Score = 0.5  # in a crop, where a track says that an instrument should be
    min_type_score: Score = 0.5  # an instrument whose likeliest type has a smaller chance is Other
    strict_types: dict[str, Score] = Field(default_factory=dict)  # types with a threshold of their own

    def type_of(self, probabilities: Sequence[float]) -> int | None:
        """The type that these probabilities, one for each type, are sure enough of."""
        best = max(range(len(probabilities)), key=probabilities.__getitem__, default=None)
        if best is None or probabilities[best] < self.strict_types.get(self.types[best], self.min_type_score):
            return None
        return best

    def name_of(self, probabilities: Sequence[float]) -> str:
        kind = self.type_of(probabilities)
        return OTHER if kind is None else self.types[kind]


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
    segmenter: ModelSpec | None = None  # a second model, whose masks replace the first one's
    methods: dict[str, int] = Field(default_factory=dict)  # the version of each pipeline stage

    @property
    def models(self) -> dict[str, ModelSpec]:
        """The recipe's models, by the fields that hold them."""
        return {field: value for field, value in self if isinstance(value, ModelSpec)}

    @property
    def picture_size(self) -> Size:
        """The size to which the decoder draws each sample's field."""
        return PICTURE

    @property
    def threshold(self) -> float:
        return self.min_score or self.model.min_score

    @property
    def recovery_threshold(self) -> float:
        return min(self.threshold, self.model.min_recovery_score)
