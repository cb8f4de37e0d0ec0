"""Checks that hold for the text and path arguments of every command."""

from pathlib import Path
from typing import Any

import click

from indexer.utils.paths import expand_home

EMPTY = "it is empty."  # usually a shell variable that is not set


class Text(click.types.StringParamType):
    """Text that is not blank."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        is_default = param is not None and value == param.default
        if not str(value).strip() and not is_default:
            self.fail(EMPTY, param, ctx)
        return super().convert(value, param, ctx)


class CheckedPath(click.Path):
    """A path in which ~ is expanded, and that is not empty: an empty one would mean the current folder."""

    @classmethod
    def like(cls, plain: click.Path) -> "CheckedPath":
        checked = cls()
        vars(checked).update(vars(plain))
        return checked

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if value == "":
            self.fail(EMPTY, param, ctx)
        # A file may really be called "~lock.mp4".
        if str(value).startswith("~") and not Path(Path(value).parts[0]).exists():
            try:
                value = str(expand_home(Path(value)))
            except ValueError as error:
                self.fail(f"{error}.", param, ctx)
        return super().convert(value, param, ctx)


class NewFile(CheckedPath):
    """A file to write. If its name has an ending, that must be one of `endings`."""

    def __init__(self, *endings: str) -> None:
        super().__init__(dir_okay=False, path_type=Path)
        self._endings = endings

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        path = super().convert(value, param, ctx)
        if path.suffix and path.suffix.lower() not in self._endings:
            self.fail(f"it must end in {' or '.join(self._endings)}, not in {path.suffix}.", param, ctx)
        return path


class CheckedFile(click.File):
    """A file that click opens, whose path is checked first."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if isinstance(value, str):
            value = CheckedPath(dir_okay=False, allow_dash=True).convert(value, param, ctx)
        return super().convert(value, param, ctx)


def add_checks(command: click.Command) -> None:
    """Gives the checks to each plain text or path parameter of a command and of its subcommands."""
    for parameter in command.params:
        if parameter.type is click.STRING:
            parameter.type = Text()
        elif type(parameter.type) is click.Path:
            parameter.type = CheckedPath.like(parameter.type)
        elif type(parameter.type) is click.File:
            parameter.type = CheckedFile(parameter.type.mode, parameter.type.encoding)
    if isinstance(command, click.Group):
        for subcommand in command.commands.values():
            add_checks(subcommand)
