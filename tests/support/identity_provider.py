"""A real OpenID Connect provider on loopback: Canaille, with its own login page and its data in memory."""

import secrets
import threading
import warnings
from contextlib import contextmanager

CLIENT_ID, CLIENT_SECRET = "surgical-video", "a secret that only the two servers know"
PASSWORD = "the hospital's password"


class IdentityProvider:
    def __init__(self, tls):
        from canaille import create_app
        from joserfc.jwk import RSAKey
        from werkzeug.serving import make_server

        self._server = make_server("127.0.0.1", 0, lambda *request: self._app(*request), True, ssl_context=tls)
        # Another name than the page's makes it another site, as a hospital's provider is.
        host = f"localhost:{self._server.server_port}"
        self.issuer = f"https://{host}"
        configuration = {
            "SECRET_KEY": secrets.token_hex(),
            "SERVER_NAME": host,
            "PREFERRED_URL_SCHEME": "https",
            "CANAILLE": {
                "DATABASE": "memory",
                "JAVASCRIPT": False,
                "ACL": {"DEFAULT": {"PERMISSIONS": ["use_oidc"]}},
                "LOGGING": {"version": 1, "disable_existing_loggers": False},
            },
            "CANAILLE_OIDC": {"ACTIVE_JWKS": [RSAKey.generate_key(2048, auto_kid=True).as_dict(private=True)]},
        }
        with warnings.catch_warnings(record=True):  # Authlib warns about Canaille's code, and overrides any filter
            self._app = create_app(configuration, config_file=False)
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    @contextmanager
    def _records(self):
        from canaille.app import models
        from canaille.backends import Backend

        with self._app.app_context():
            yield Backend.instance, models

    def register(self, address):
        with self._records() as (backend, models):
            client = models.Client(
                client_id=CLIENT_ID,
                client_secret=CLIENT_SECRET,
                client_name="Surgical video review",
                client_uri=address,
                redirect_uris=[f"{address}/api/sso/callback"],
                grant_types=["authorization_code"],
                response_types=["code"],
                token_endpoint_auth_method="client_secret_basic",
                scope=["openid", "profile", "groups"],
            )
            backend.save(client)
            backend.update(client, audience=[client])
            backend.save(client)

    def set_person(self, name, *groups):
        """Adds the person if they are new, and makes these their only groups."""
        with self._records() as (backend, models):

            def saved(record):
                backend.save(record)
                return record

            def person(user_name):
                found = backend.get(models.User, user_name=user_name)
                return found or saved(models.User(user_name=user_name, display_name=user_name, password=PASSWORD))

            def group(title):
                found = backend.get(models.Group, display_name=title)
                # Canaille has no empty groups.
                return found or saved(models.Group(display_name=title, members=[person("founder")]))

            changed = person(name)
            changed.groups = list(map(group, groups))
            saved(changed)
