"""Adds to the access log that a route has shown something of an operation."""

from collections.abc import Iterator
from typing import Any

from fastapi import Depends, Request
from pydantic import TypeAdapter

from indexer.db import erasure
from indexer.web.parameters import Site

AS_ID = TypeAdapter(int)  # reads a number as the route has


def logged_as(what: str) -> list[Any]:
    """Returns the `dependencies` that log a watch, for routes with an `operation` or a `video_id` in their path.

    The entry is written when the route has succeeded, and before its response is sent.
    """

    def log(context: Site, request: Request) -> Iterator[None]:
        yield
        operation = request.path_params.get("operation")
        if not operation:
            with context.database.transaction() as connection:
                video_id = AS_ID.validate_python(request.path_params["video_id"])
                (operation,) = erasure.pseudonyms_of(connection, [video_id])
        context.log_watch(what, operation)

    return [Depends(log, scope="function")]
