"""Turns errors into responses."""

from http import HTTPStatus

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse

from indexer.errors import ForbiddenError, TooManyAttemptsError, TransientError
from indexer.utils import pages

STATUSES = {ForbiddenError: 403, TooManyAttemptsError: 429, TransientError: 503}


def error_response(request: Request, message: str, status: int) -> Response:
    """Returns the error as JSON for the page's scripts. A report is opened by itself, so its errors are pages."""
    needs_login = status == HTTPStatus.UNAUTHORIZED
    if request.scope["path"].endswith("/report"):
        label = "Log in, and then open the report again" if needs_login else "Go to the search"
        return HTMLResponse(pages.render("error.html", message=message, label=label), status)
    return JSONResponse({"error": message} | ({"needs_login": True} if needs_login else {}), status)


async def explained(request: Request, error: Exception) -> Response:
    """Returns a response with the error's message."""
    if isinstance(error, RequestValidationError):
        return error_response(request, "; ".join(f"{item['loc'][-1]}: {item['msg']}" for item in error.errors()), 400)
    status = next((status for kind, status in STATUSES.items() if isinstance(error, kind)), 400)
    return error_response(request, str(error), status)
