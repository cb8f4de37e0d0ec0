"""Finds out who makes each request, and turns away those who have not logged in."""

import secrets
import time
from abc import ABC, abstractmethod
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import PlainTextResponse, RedirectResponse
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from indexer.errors import IndexerError
from indexer.jobs import logins
from indexer.structures.users import User, local_user
from indexer.utils.atomic import make_private_folder, replacing
from indexer.web.errors import error_response, explained
from indexer.web.permissions import paths_without_login

MAX_BODY_BYTES = 2_000_000
RECHECK_SECONDS = 5  # how often the login is checked again while video is streamed
LOGIN_FILES = {"/login.html", "/login.js", "/common.js", "/server.js", "/style.css", "/user.css", "/icon.svg"}
TOKEN_REFUSAL = "Open the link that `indexer serve` printed. After that, links to a moment work in this browser."
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",  # no patient's picture stays in the browser's cache
}


class LoginEndedError(Exception):
    """Stops a stream whose user was logged out, or whose rights have changed."""


def refusal_to_write(request: Request) -> Response | None:
    """Returns the refusal for a request that another site has sent, or that is too large."""
    if request.method == "GET":
        return None
    # A cookie also goes along from a page on another port of this machine.
    if request.headers.get("sec-fetch-site", "same-origin") != "same-origin":
        return PlainTextResponse("Only the review page may do that.", 403)
    if "transfer-encoding" in request.headers or int(request.headers.get("content-length", 0)) > MAX_BODY_BYTES:
        return PlainTextResponse(f"A request must state its length, and may have up to {MAX_BODY_BYTES:,} bytes.", 413)
    return None


class Gate(ABC):
    """Stands before the application. It puts the user into `request.state`, and adds the headers to every response."""

    def __init__(self, app: FastAPI) -> None:
        self._app = app

    @abstractmethod
    async def _user_of(self, request: Request) -> User | None:
        """Returns who makes the request, or None."""

    @abstractmethod
    def _answer_at_gate(self, request: Request) -> Response | None:
        """Returns the response for a request that must not reach the application."""

    async def _handler_for(self, request: Request) -> ASGIApp:
        try:
            request.state.user = await self._user_of(request)
        except IndexerError as error:
            return await explained(request, error)
        return self._answer_at_gate(request) or refusal_to_write(request) or self._app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, checked_at, is_stream = Request(scope), time.monotonic(), False

        async def guarded_send(message: Message) -> None:
            nonlocal checked_at, is_stream
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                is_stream = "content-length" not in headers
            elif is_stream and time.monotonic() - checked_at > RECHECK_SECONDS:
                checked_at = time.monotonic()
                if await self._user_of(request) != request.state.user:
                    raise LoginEndedError
            await send(message)

        try:
            await (await self._handler_for(request))(scope, receive, guarded_send)
        except* LoginEndedError:
            await send({"type": "http.response.body"})


def stored_token(home: Path) -> str:
    """Returns the page's token. It is kept in a file so that links stay valid, and deleting the file revokes it."""
    make_private_folder(folder := home / "serve")
    if not (folder / "token").exists():
        with replacing(folder / "token") as unfinished:
            unfinished.write_text(secrets.token_urlsafe(24))
    if not (token := (folder / "token").read_text().strip()):
        raise IndexerError(f"{folder / 'token'} is empty. Delete it to get a new token.")
    return token


class TokenGate(Gate):
    """For one person without accounts. The first visit exchanges the link's token for a cookie."""

    def __init__(self, app: FastAPI, token: str) -> None:
        super().__init__(app)
        self._token, self._user = token, local_user()

    def _is_token(self, given: str | None) -> bool:
        return secrets.compare_digest((given or "").encode(errors="replace"), self._token.encode())

    async def _user_of(self, request: Request) -> User | None:
        cookie = request.cookies.get(self._app.state.cookie)
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        return self._user if self._is_token(cookie) or self._is_token(bearer) else None

    def _answer_at_gate(self, request: Request) -> Response | None:
        if self._is_token(request.query_params.get("token")):
            welcome = RedirectResponse("/", 303)
            set_cookie(self._app, welcome, self._token)
            return welcome
        return None if request.state.user else PlainTextResponse(TOKEN_REFUSAL, 401)


class LoginGate(Gate):
    """For a server with accounts. Without a login, only what is needed to log in can be reached."""

    def __init__(self, app: FastAPI) -> None:
        super().__init__(app)
        self._open_paths = LOGIN_FILES | paths_without_login(app)

    async def _user_of(self, request: Request) -> User | None:
        token = request.cookies.get(self._app.state.cookie)
        return await run_in_threadpool(logins.current_user, self._app.state.context, token) if token else None

    def _answer_at_gate(self, request: Request) -> Response | None:
        path = request.scope["path"]
        if self._app.state.context.settings.server.uses_tls and request.scope["scheme"] != "https":
            return PlainTextResponse("This server answers only over HTTPS, through a proxy in server.proxies.", 403)
        if request.state.user or path in self._open_paths:
            return None
        if path in ("/", "/index.html"):
            return RedirectResponse("login.html", 303)  # the browser keeps the link's #fragment
        return error_response(request, "Please log in.", 401)


def set_cookie(app: FastAPI, response: Response, token: str) -> None:
    """Gives the browser its token, until the browser is closed."""
    is_secure = app.state.context.settings.server.uses_tls
    response.set_cookie(app.state.cookie, token, httponly=True, samesite="lax", secure=is_secure)
