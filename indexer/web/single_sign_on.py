"""Logging in through the hospital's OpenID Connect provider, with the authorization code flow and PKCE."""

import logging
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urljoin

import httpx2
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.starlette_client import OAuth
from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse

from indexer.errors import IndexerError
from indexer.jobs import logins
from indexer.settings import SingleSignOnSettings
from indexer.web.gate import set_cookie
from indexer.web.parameters import Site
from indexer.web.permissions import WITHOUT_LOGIN

LOGIN_PAGE = "../../login.html"  # it opens the link that was first asked for, or shows why the login failed
router = APIRouter(prefix="/sso", dependencies=WITHOUT_LOGIN)
log = logging.getLogger(__name__)


def client_for(settings: SingleSignOnSettings) -> Any:
    """Returns Authlib's client, or None without a provider. It does not connect until someone logs in."""
    if not settings.issuer:
        return None
    try:
        secret = settings.client_secret_file and settings.client_secret_file.read_text("utf-8-sig").strip()
    except (OSError, UnicodeDecodeError) as error:
        raise IndexerError(f"Cannot read single_sign_on.client_secret_file: {error}") from error
    return OAuth().register(
        "provider",
        client_id=settings.client_id,
        client_secret=secret,
        server_metadata_url=f"{settings.issuer.rstrip('/')}/.well-known/openid-configuration",
        client_kwargs={
            "scope": " ".join(dict.fromkeys(["openid", *settings.scopes])),
            "code_challenge_method": "S256",
            "verify": ssl.create_default_context(),  # the system's certificates, which include a hospital's own
            "timeout": 15,
        },
    )


@contextmanager
def noting_problem(request: Request) -> Iterator[None]:
    """Ends the block at an error, and keeps its message for the login page."""
    try:
        yield
    except IndexerError as error:
        request.session["problem"] = str(error)
    except (AuthlibBaseError, httpx2.HTTPError, ValueError) as error:  # an answer that is not JSON is a ValueError
        # Anyone can put an error's text into the callback's address, so the page does not show it.
        log.warning("Single sign-on failed: %.500r", error)
        request.session["problem"] = "Single sign-on failed. Try again. The server's log has the cause."


def client_of(request: Request) -> Any:
    if not request.app.state.single_sign_on:
        raise IndexerError("Single sign-on is not set up.")
    return request.app.state.single_sign_on


@router.get("/start")
async def start(context: Site, request: Request, ask_again: bool = False) -> Response:
    """Sends the browser to the provider. With `ask_again`, it asks who is there even if it still knows the browser."""
    with noting_problem(request):
        callback = urljoin(context.settings.server.url or str(request.base_url), "api/sso/callback")
        return await client_of(request).authorize_redirect(request, callback, prompt="login" if ask_again else None)
    return RedirectResponse(LOGIN_PAGE, 303)


@router.get("/callback")
async def finish(context: Site, request: Request) -> Response:
    response = RedirectResponse(LOGIN_PAGE, 303)
    with noting_problem(request):
        client, settings = client_of(request), context.settings.single_sign_on
        token = await client.authorize_access_token(request)  # it checks the state, the nonce and the signature
        if "id_token" not in token:
            raise IndexerError("The provider sent no ID token.")
        claims = dict(token["userinfo"])
        # Some providers leave these claims out of the ID token.
        is_missing = any(logins.claim(claims, name) is None for name in (settings.name_claim, settings.groups_claim))
        if is_missing and "userinfo_endpoint" in client.server_metadata:
            claims = dict(await client.userinfo(token=token)) | claims
        set_cookie(request.app, response, await run_in_threadpool(logins.with_claims, context, claims))
    return response
