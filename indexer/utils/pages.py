"""Fills the templates of the self-contained pages. Every value is escaped."""

from functools import cache
from pathlib import Path

import jinja2

from indexer.utils.atomic import output


@cache
def templates() -> jinja2.Environment:
    loader = jinja2.PackageLoader("indexer", "templates")
    return jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )


def render(template: str, **values: object) -> str:
    """Returns the page that a template in indexer/templates makes from these values."""
    return templates().get_template(template).render(values)


def save(path: Path, text: str) -> None:
    """Writes the page, so that it appears whole or not at all."""
    with output(path) as file:
        file.write(text)
