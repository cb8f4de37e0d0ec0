"""Reads a TOML file into a validated model, with errors that name the key."""

import difflib
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from indexer.errors import IndexerError

OneOrMore = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
AnyCase = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)


class Section(BaseModel):
    """A table of settings. The case of its keys, and hyphens for underscores, do not matter."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _plain_keys(cls, values: Any) -> Any:
        if not isinstance(values, dict):
            return values
        plain = {key.lower().replace("-", "_"): value for key, value in values.items()}
        if len(plain) < len(values):
            raise ValueError("a key is given twice, in two spellings")
        return plain


SectionT = TypeVar("SectionT", bound=Section)


def known_keys(section: type[Section], prefix: str = "") -> Iterator[str]:
    """Yields the dotted name of each table and key."""
    for name, field in section.model_fields.items():
        yield prefix + name
        if isinstance(field.annotation, type) and issubclass(field.annotation, Section):
            yield from known_keys(field.annotation, f"{prefix}{name}.")


def describe(problem: Mapping[str, Any], section: type[Section]) -> str:
    """Returns a message for one validation error. For an unknown key, it suggests the closest known one."""
    key = ".".join(map(str, problem["loc"]))
    if problem["type"] != "extra_forbidden":
        return f"{key}: {problem['msg'].removeprefix('Value error, ')}"
    by_last_part = {known.rpartition(".")[2]: known for known in known_keys(section)}
    close = difflib.get_close_matches(str(problem["loc"][-1]), by_last_part, n=1, cutoff=0.5)
    if close:
        return f"unknown key {key}; did you mean {by_last_part[close[0]]}?"
    return f"unknown key {key}"


def read_toml(path: Path, section: type[SectionT]) -> SectionT:
    """Returns the file's validated settings. Validators get the file's folder as their context."""
    try:
        return section.model_validate(tomllib.loads(path.read_text("utf-8-sig")), context=path.absolute().parent)
    except OSError as error:
        raise IndexerError(f"Cannot read {path}: {error.strerror}.") from error
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise IndexerError(f"{path} is not TOML in UTF-8: {error}") from error
    except ValidationError as error:
        raise IndexerError("\n".join(f"{path}: {describe(item, section)}" for item in error.errors())) from error
