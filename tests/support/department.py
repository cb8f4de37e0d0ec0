"""A department's server: TLS, local accounts and single sign-on, driven as its users would."""

import re
import ssl
from datetime import timedelta
from functools import cache
from itertools import count

import httpx
import trustme

from indexer.context import Context, open_database
from indexer.db import accounts
from indexer.db.accounts import Account
from indexer.jobs.accounts import hashed
from indexer.settings import Settings
from indexer.structures.users import Permission, Role, User
from tests.support.identity_provider import CLIENT_ID, CLIENT_SECRET, IdentityProvider

PATIENT = "Erika_Mustermann"
PASSWORD = "correct horse battery"
password_hash = cache(lambda: hashed(PASSWORD))


def address_of(server):
    """Waits until `indexer serve` listens, and returns its address."""
    found = re.search(r"(http.*)/$", server.stdout.readline())
    assert found, server.communicate()[1]
    return found[1]


class Department:
    def __init__(self, site):
        self.site, self._numbers = site, count(1)
        self.context = Context(Settings(), site.home, open_database(site.home, None))
        self.operation = site.one("SELECT operation FROM archive.operations")
        authority = trustme.CA()
        authority.cert_pem.write_to_path(site.folder / "authority.pem")
        certificate = authority.issue_cert("127.0.0.1", "localhost")
        certificate.private_key_and_cert_chain_pem.write_to_path(site.folder / "server.pem")
        authority.configure_trust(trust := ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
        certificate.configure_cert(tls := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER))
        self._trust, self.provider = trust, IdentityProvider(tls)
        (site.folder / "secret").write_text(CLIENT_SECRET + "\n")
        site.configure(
            'server.tls_certificate = "server.pem"',
            'server.proxies = "127.0.0.1"',  # so that each client can have an address of its own
            f'single_sign_on.issuer = "{self.provider.issuer}"',
            f'single_sign_on.client_id = "{CLIENT_ID}"',
            'single_sign_on.client_secret_file = "secret"',
            'single_sign_on.viewer_groups = "theatre"',
            'single_sign_on.reviewer_groups = ["surgeons", "registrars"]',
            'single_sign_on.paths_groups = "consultants"',
        )
        environment = site.env | {"SSL_CERT_FILE": str(site.folder / "authority.pem"), "no_proxy": "*"}
        self.address = address_of(site.start("serve", "--port", "0", env=environment))
        self.provider.register(self.address)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.provider.stop()

    def add(self, name, role="viewer", *grants):
        """Adds a local account with the PASSWORD, and spares the time of hashing it again."""
        with self.context.database.transaction() as connection:
            user = User(name, Role(role), frozenset(map(Permission, grants)))
            assert accounts.add(connection, Account(user, password_hash()))
        return user

    def client(self, name=None):
        """Returns a client at a new address, which is logged in if a name is given."""
        headers = {"X-Forwarded-For": f"192.0.2.{next(self._numbers)}"}
        client = httpx.Client(base_url=self.address, verify=self._trust, headers=headers, trust_env=False, timeout=90)
        if name:
            with self.context.database.transaction() as connection:
                token = accounts.begin_login(connection, name, timedelta(hours=1))
            client.cookies.set(f"__Host-indexer-{client.base_url.port}", token, domain="127.0.0.1")
        return client

    def log_of(self, name):
        sql = "SELECT action, what, operation FROM store.access_log WHERE user_name = %s ORDER BY entry_id"
        return self.site.sql(sql, name)
