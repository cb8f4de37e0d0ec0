"""Serves the review page on loopback, to whoever has the token."""

import secrets
import socket
from collections.abc import Callable
from pathlib import Path

import uvicorn
from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, PlainTextResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from indexer.context import Context
from indexer.errors import ForbiddenError, IndexerError, TransientError
from indexer.structures.users import local_user
from indexer.utils.atomic import make_private_folder, replacing
from indexer.web import answers, logins, pictures, player, searching, status, teaching
from indexer.web.permissions import closed_unless_opened

ROUTERS = (
    answers.router,
    logins.router,
    pictures.router,
    player.router,
    searching.router,
    status.router,
    teaching.router,
)
HOST = "127.0.0.1"
MAX_BODY_BYTES = 2_000_000
REFUSAL = "Open the link that `indexer serve` printed. After that, links to a moment work in this browser."
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",  # no patient's picture stays in the browser's cache
}


def stored_token(home: Path) -> str:
    """Returns the page's token. It is kept in a file so that links stay valid, and deleting the file revokes it."""
    make_private_folder(folder := home / "serve")
    if not (folder / "token").exists():
        with replacing(folder / "token") as unfinished:
            unfinished.write_text(secrets.token_urlsafe(24))
    if not (token := (folder / "token").read_text().strip()):
        raise IndexerError(f"{folder / 'token'} is empty. Delete it to get a new token.")
    return token


class Gate:
    """Refuses every request without the token. The first visit exchanges the token for a cookie."""

    def __init__(self, app: ASGIApp, token: str, cookie: str) -> None:
        self._app, self._token, self._cookie = app, token, cookie

    def _is_token(self, given: str | None) -> bool:
        return secrets.compare_digest((given or "").encode(errors="replace"), self._token.encode())

    def _handler_for(self, request: Request) -> ASGIApp:
        if self._is_token(request.query_params.get("token")):
            welcome = RedirectResponse("/", 303)
            welcome.set_cookie(self._cookie, self._token, httponly=True, samesite="lax")
            return welcome
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if not (self._is_token(request.cookies.get(self._cookie)) or self._is_token(bearer)):
            return PlainTextResponse(REFUSAL, 401)
        if request.method != "GET":
            # A cookie also goes along from a page on another port of this machine.
            if request.headers.get("sec-fetch-site", "same-origin") != "same-origin":
                return PlainTextResponse("Only the review page may do that.", 403)
            if not 0 < int(request.headers.get("content-length", 0)) <= MAX_BODY_BYTES:
                return PlainTextResponse(f"A request may have up to {MAX_BODY_BYTES:,} bytes.", 413)
        request.state.user = local_user()
        return self._app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        await self._handler_for(Request(scope))(scope, receive, with_headers)


async def explained(_request: Request, error: Exception) -> JSONResponse:
    """Turns an error into a JSON response with its message."""
    if isinstance(error, RequestValidationError):
        return JSONResponse({"error": "; ".join(f"{item['loc'][-1]}: {item['msg']}" for item in error.errors())}, 400)
    if isinstance(error, ForbiddenError):
        return JSONResponse({"error": str(error)}, 403)
    return JSONResponse({"error": str(error)}, 503 if isinstance(error, TransientError) else 400)


def make_app(context: Context) -> FastAPI:
    app = FastAPI(
        openapi_url=None,
        dependencies=[Depends(closed_unless_opened)],
        exception_handlers={IndexerError: explained, RequestValidationError: explained},
    )
    app.state.context = context
    app.state.teaching_progress = 0
    for router in ROUTERS:
        app.include_router(router, prefix="/api")
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app


def run_server(context: Context, port: int, announce: Callable[[str], None]) -> None:
    """Serves the page until it is interrupted. `announce` is given the link that opens it."""
    token = stored_token(context.home)
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        raise IndexerError(f"Cannot listen on port {port}: {error.strerror}. Give another with --port.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    port = listener.getsockname()[1]
    gate = Gate(make_app(context), token, f"indexer-{port}")
    # An access log would hold the token.
    options = uvicorn.Config(
        gate, access_log=False, log_level="warning", lifespan="off", ws="none", timeout_graceful_shutdown=1
    )
    announce(f"http://{HOST}:{port}/?token={token}")
    uvicorn.Server(options).run([listener])
