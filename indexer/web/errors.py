"""Turns errors into responses."""

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from indexer.errors import ForbiddenError, TooManyAttemptsError, TransientError

STATUSES = {ForbiddenError: 403, TooManyAttemptsError: 429, TransientError: 503}


async def explained(_request: Request, error: Exception) -> JSONResponse:
    """Returns a JSON response with the error's message."""
    if isinstance(error, RequestValidationError):
        return JSONResponse({"error": "; ".join(f"{item['loc'][-1]}: {item['msg']}" for item in error.errors())}, 400)
    status = next((status for kind, status in STATUSES.items() if isinstance(error, kind)), 400)
    return JSONResponse({"error": str(error)}, status)
