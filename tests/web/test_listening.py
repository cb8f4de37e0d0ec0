"""What the server needs before other machines may reach it."""

import httpx
import pytest

from tests.support.department import PASSWORD, address_of

SINGLE_SIGN_ON = 'single_sign_on = { issuer = "https://localhost", client_id = "a", viewer_groups = "b" }'


@pytest.fixture(scope="module")
def without_accounts(new_site):
    with new_site() as site:
        yield site


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        (['server.host = "0.0.0.0"'], "[single_sign_on]) and TLS"),
        (['server.host = "::"', 'server.tls_certificate = "a.pem"'], "it needs accounts"),
        (['server.proxies = "127.0.0.1"'], "it needs accounts"),
        (['server.host = "0.0.0.0"', SINGLE_SIGN_ON], "it needs TLS"),
        (['server.tls_certificate = "indexer.toml"'], "matching pair of PEM files"),
        (['server.proxies = "0.0.0.0/0"'], "name the proxy itself"),
        (['server.url = "http://video.example"'], "must start with https://"),
        ([SINGLE_SIGN_ON.replace("https://localhost", "http://login.example")], "must start with https://"),
        (['single_sign_on.issuer = "https://localhost"'], "it needs issuer, client_id"),
    ],
)
def test_it_refuses_to_start(without_accounts, invoke, monkeypatch, settings, message):
    monkeypatch.setattr("indexer.web.listening.listen", lambda *_: pytest.fail("it would have listened"))
    without_accounts.configure(*settings)
    assert message in invoke("serve", env=without_accounts.env, fails=True).stderr


def test_behind_a_proxy_only_its_word_counts(department):
    department.add("remy")
    (configuration := department.site.folder / "proxied.toml").write_text('server.proxies = "127.0.0.2"')
    environment = department.site.env | {"INDEXER_CONFIG": str(configuration)}
    server = department.site.start("serve", "--port", "0", env=environment)
    address = address_of(server)

    def log_in(source, protocol):
        headers = {"X-Forwarded-Proto": protocol, "X-Forwarded-For": "198.51.100.1, 198.51.100.7"}
        with httpx.Client(transport=httpx.HTTPTransport(local_address=source), trust_env=False, timeout=90) as client:
            return client.post(f"{address}/api/login", json={"name": "remy", "password": PASSWORD}, headers=headers)

    assert "only over HTTPS" in log_in("127.0.0.1", "https").text
    assert "only over HTTPS" in log_in("127.0.0.2", "http").text
    assert "Secure" in log_in("127.0.0.2", "https").headers["set-cookie"]
    assert department.site.sql("SELECT address FROM store.access_log WHERE user_name = 'remy'") == [("198.51.100.7",)]
    server.terminate()
