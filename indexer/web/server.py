"""Puts the review page's application together, and serves it."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import uvicorn
from fastapi import Depends, FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.middleware.sessions import SessionMiddleware

from indexer.context import Context
from indexer.errors import IndexerError
from indexer.jobs import serving
from indexer.utils.atomic import make_private_folder
from indexer.web import (
    answers,
    audit,
    cases,
    listening,
    logins,
    marks,
    pictures,
    player,
    playlist,
    progress,
    ratings,
    searching,
    single_sign_on,
    status,
    teaching,
    users,
)
from indexer.web.decoders import DecoderPool
from indexer.web.errors import explained
from indexer.web.gate import Gate, LoginGate, TokenGate, stored_token
from indexer.web.permissions import closed_unless_opened

ROUTERS = (
    answers.router,
    cases.router,
    progress.router,
    audit.router,
    logins.router,
    marks.router,
    pictures.router,
    player.router,
    ratings.router,
    playlist.router,
    searching.router,
    single_sign_on.router,
    status.router,
    teaching.router,
    users.router,
)
KEPT_CONNECTIONS = 4  # a new one must read the definitions of all the views again
SINGLE_SIGN_ON_SECONDS = 900  # how long a person may take at the provider


def make_app(context: Context, port: int = 0, *, has_accounts: bool = False) -> FastAPI:
    """Returns the application. Only a `Gate` may pass requests to it."""
    app = FastAPI(
        openapi_url=None,
        dependencies=[Depends(closed_unless_opened)],
        exception_handlers={IndexerError: explained, RequestValidationError: explained},
    )
    uses_tls = context.settings.server.uses_tls
    app.state.context = context
    app.state.has_accounts = has_accounts
    # A browser shares cookies between ports. With the prefix, it takes them only from this host, over TLS.
    app.state.cookie = f"{'__Host-' if uses_tls else ''}indexer-{port}"
    app.state.single_sign_on = single_sign_on.client_for(context.settings.single_sign_on)
    app.state.teaching_progress = 0
    app.state.decoders = DecoderPool(context.settings)
    # This second cookie holds only the state of a single sign-on that is under way.
    app.add_middleware(
        SessionMiddleware,
        secret_key=secrets.token_urlsafe(32),
        session_cookie=f"{app.state.cookie}-sso",
        max_age=SINGLE_SIGN_ON_SECONDS,
        https_only=uses_tls,
    )
    for router in ROUTERS:
        app.include_router(router, prefix="/api")
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app


def run_server(context: Context, port: int | None, announce: Callable[[str], None]) -> None:
    """Serves the page until it is interrupted. `announce` is given the link that opens it."""
    context = serving.as_server(context)
    with context.database.reusing(KEPT_CONNECTIONS) as database:
        serve(replace(context, database=database), port, announce)


def serve(context: Context, port: int | None, announce: Callable[[str], None]) -> None:
    settings, has_accounts = context.settings.server, serving.has_accounts(context)
    listening.check_protection(settings, has_accounts=has_accounts)
    listening.check_certificate(settings)
    make_private_folder(context.home / "serve")
    listener = listening.listen(settings.host, settings.port if port is None else port)
    port = listener.getsockname()[1]
    app, link = make_app(context, port, has_accounts=has_accounts), listening.address_of(settings, port)
    gate: Gate
    if has_accounts:
        gate = LoginGate(app)
    else:
        token = stored_token(context.home)
        gate, link = TokenGate(app, token), f"{link}?token={token}"
    options = uvicorn.Config(
        gate,
        access_log=False,  # uvicorn's own would hold the token
        log_level="warning",
        lifespan="off",
        ws="none",
        timeout_graceful_shutdown=1,
        forwarded_allow_ips=list(settings.proxies),
        ssl_certfile=settings.tls_certificate,
        ssl_keyfile=settings.tls_key,
    )
    announce(link)
    with app.state.decoders:
        uvicorn.Server(options).run([listener])
