"""A form for rating skill: its items, its scale, and what the scores mean."""

import hashlib
from collections.abc import Mapping
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from indexer.errors import IndexerError
from indexer.structures.names import name_key
from indexer.utils.tomlfile import Section

MAX_ITEMS, MAX_SCORE = 100, 10
MAX_NAME_CHARACTERS, MAX_TEXT_CHARACTERS = 200, 2000


def one_line(text: str) -> str:
    """Returns the text with single spaces, so that typing it another way does not make another form."""
    if "\0" in text:
        raise ValueError("it cannot have a null character")
    return " ".join(text.split())


def with_a_letter(name: str) -> str:
    if not name_key(name):
        raise ValueError("it needs a letter or a digit")
    return name


Name = Annotated[str, Field(max_length=MAX_NAME_CHARACTERS), AfterValidator(one_line), AfterValidator(with_a_letter)]
Text = Annotated[str, Field(max_length=MAX_TEXT_CHARACTERS), AfterValidator(one_line)]
Anchors = Annotated[dict[int, Text], AfterValidator(lambda anchors: dict(sorted(anchors.items())))]


class Item(Section):
    name: Name
    description: Text = ""
    optional: bool = False  # whether a rater may answer that they cannot judge it
    anchors: Anchors = Field(default_factory=dict)  # what some of the scores mean


class Form(Section):
    """Each item gets a whole number from `lowest` to `highest`. Higher is better."""

    name: Name
    title: Text = ""
    source: Text = ""
    lowest: int = Field(1, ge=0)
    highest: int = Field(5, le=MAX_SCORE)
    items: tuple[Item, ...]

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.lowest >= self.highest:
            raise ValueError("highest must be greater than lowest")
        if not 0 < len(self.items) <= MAX_ITEMS:
            raise ValueError(f"a form needs 1 to {MAX_ITEMS} items")
        keys = [name_key(item.name) for item in self.items]
        for key, item in zip(keys, self.items, strict=True):
            if keys.count(key) > 1:
                raise ValueError(f"two items are called {item.name!r}")
            if outside := set(item.anchors) - set(self.scale):
                raise ValueError(f"{item.name!r} has an anchor for {min(outside)}, outside {self.scale_in_words}")
        return self

    @property
    def scale(self) -> range:
        return range(self.lowest, self.highest + 1)

    @property
    def scale_in_words(self) -> str:
        return f"{self.lowest} to {self.highest}"

    @property
    def sha256(self) -> str:
        """Identifies this wording of the form."""
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()

    def checked(self, scores: Mapping[str, object]) -> list[int | None]:
        """Returns the scores in the order of the items, or raises IndexerError if they do not fill in this form.

        `scores` are by the item's name. An optional item may be missing or None.
        """
        keys = [name_key(item.name) for item in self.items]
        given = {name_key(name): score for name, score in scores.items()}
        for name in scores:
            if name_key(name) not in keys:
                known = ", ".join(item.name for item in self.items)
                raise IndexerError(f"{self.name} has no item {name!r}. It has: {known}.")
        if len(given) < len(scores):
            raise IndexerError("An item is given twice, in two spellings.")
        ordered: list[int | None] = []
        for key, item in zip(keys, self.items, strict=True):
            score = given.get(key)
            if score is None and item.optional:
                ordered.append(None)
            elif score in self.scale and not isinstance(score, bool):
                ordered.append(next(value for value in self.scale if value == score))  # 3.0 becomes the int 3
            else:
                raise IndexerError(f"{item.name} needs a whole score from {self.scale_in_words}.")
        if all(score is None for score in ordered):
            raise IndexerError("A rating needs at least one score.")
        return ordered
