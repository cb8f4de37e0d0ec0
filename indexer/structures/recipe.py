"""A recipe: the models and the settings that decide which rows a video gets."""

import operator
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field, JsonValue, PlainValidator

from indexer.structures.geometry import PICTURE, WHOLE, Box, Size
from indexer.structures.names import OTHER, TYPE_NAME
from indexer.utils.tomlfile import Section

MIN_FPS, MAX_FPS = 0.01, 1000
# Each decoder process holds 48 pictures in memory, which take 600 MB at the largest size.
MIN_INPUT_SIDE, MAX_INPUT_SIDE = 64, 2048


def parse_rate(value: object) -> float | Literal["all"]:
    """Returns a sampling rate in frames per second, or "all" for every frame."""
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
InputSide = Annotated[int, Field(ge=MIN_INPUT_SIDE, le=MAX_INPUT_SIDE)]


def rate_text(rate: Rate) -> str:
    """Returns the rate as it is stored and shown: "5", "0.5" or "all"."""
    return str(rate).removesuffix(".0")


def is_none(value: object) -> bool:
    return value is None


class InputSpec(Section):
    """The size of the images that a network is given, and how the endoscope's field is placed in them."""

    width: InputSide
    height: InputSide
    keep_aspect: bool = False  # centre the field in its true shape between black bars, instead of stretching it

    @property
    def size(self) -> Size:
        return Size(self.width, self.height)

    @property
    def picture_size(self) -> Size:
        """The smallest picture that has all the detail that the network can use. The decoder needs even sides."""
        width = max(self.width + self.width % 2, PICTURE.width)
        height = max(self.height + self.height % 2, PICTURE.height)
        return Size(width, height)

    def field_box(self, aspect: float) -> Box:
        """Returns where a field with that ratio of width to height lies in the input, in fractions of the input."""
        if not self.keep_aspect:
            return WHOLE
        width = min(self.height * aspect / self.width, 1)
        height = min(self.width / aspect / self.height, 1)
        return Box((1 - width) / 2, (1 - height) / 2, (1 + width) / 2, (1 + height) / 2)


class ModelSpec(Section):
    """A model folder's `model.json`."""

    name: str
    architecture: str = "tip-mask"  # a built-in one, or one that an installed plug-in registers
    sha256: str = Field(pattern="^[0-9a-f]{64}$")  # of the weights
    # Without it, a built-in architecture has the size that goes with its weights. It is then left out of the JSON,
    # because the database compares recipes by their JSON, and a changed recipe would index every video again.
    input: InputSpec | None = Field(None, exclude_if=is_none)
    types: tuple[TypeName, ...]
    free_standing: tuple[str, ...] = ()  # types that are not the tip of an instrument, such as a bag
    # Whether the mask branch was trained on free-standing types. If not, their masks are ellipses.
    outlines_free_standing: bool = Field(False, exclude_if=operator.not_)
    tipless: tuple[str, ...] = ()  # types that were learned from masks only, without tip boxes
    suturing: tuple[str, ...] = ()  # types that are more likely when a thread or a needle is in view
    min_score: Score = 0.5
    min_recovery_score: Score = 0.5  # at the place where a track says that an instrument should be
    min_type_score: Score = 0.5  # an instrument whose most likely type has a lower probability is Other
    strict_types: dict[str, Score] = Field(default_factory=dict)  # types with a threshold of their own

    @property
    def picture_size(self) -> Size:
        """The size of the pictures from which this model's inputs and recovery crops are made."""
        return self.input.picture_size if self.input else PICTURE

    def type_of(self, probabilities: Sequence[float]) -> int | None:
        """Returns the index of the most likely type, or None if its probability is below its threshold."""
        best = max(range(len(probabilities)), key=probabilities.__getitem__, default=None)
        if best is None or probabilities[best] < self.strict_types.get(self.types[best], self.min_type_score):
            return None
        return best

    def name_of(self, probabilities: Sequence[float]) -> str:
        """Returns the name of the most likely type, or Other if its probability is below its threshold."""
        index = self.type_of(probabilities)
        return OTHER if index is None else self.types[index]


class RecipeEncoder(Section):
    """The appearance encoder of a recipe."""

    name: str
    sha256: str = Field(pattern="^[0-9a-f]{64}$")  # of the weights
    calibration: dict[str, JsonValue] | None = None  # how it names tracks together with the recipe's detector


class Tuning(Section):
    """The part of a recipe that configuration can change."""

    fps: Rate = 5.0
    min_score: Score | None = None  # the model's own, unless given
    recovery: bool = True
    coast_seconds: float = Field(1.5, gt=0, le=10)
    bridge_seconds: float = Field(2.0, ge=0, le=3600)
    blip_seconds: float = Field(1.0, ge=0, le=3600)


class Recipe(Tuning):
    """Everything that decides a video's rows. It is stored as JSON."""

    model: ModelSpec
    segmenter: ModelSpec | None = None  # a second model, whose masks replace the first one's
    encoder: RecipeEncoder | None = Field(None, exclude_if=is_none)  # without one, nothing is embedded
    methods: dict[str, int] = Field(default_factory=dict)  # the version of each pipeline stage

    @property
    def predates_embedding(self) -> bool:
        """Whether it is from a release that had no encoder. Such a recipe gains one with the newer methods."""
        return "embed" not in self.methods

    @property
    def models(self) -> dict[str, ModelSpec]:
        """The recipe's detectors, by the fields that hold them."""
        return {field: value for field, value in self if isinstance(value, ModelSpec)}

    @property
    def picture_size(self) -> Size:
        """The size to which the decoder draws each sample's field. It is large enough for each of the models."""
        sizes = [model.picture_size for model in self.models.values()]
        return Size(max(size.width for size in sizes), max(size.height for size in sizes))

    @property
    def threshold(self) -> float:
        """The score that a detection needs in the first pass."""
        return self.min_score or self.model.min_score

    @property
    def recovery_threshold(self) -> float:
        """The score that a detection needs to be recovered."""
        return min(self.threshold, self.model.min_recovery_score)
