import os
import threading
import urllib.request
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx
import pytest
import requests

from indexer.services.airflow import Airflow
from indexer.settings import Settings


@contextmanager
def answering(text):
    """Yields the address of a server on loopback that answers every request with the text."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(text.encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def answers(address):
    """Returns who answers each of the libraries that Airflow uses."""
    with urllib.request.build_opener().open(address) as answer:
        return {answer.read().decode(), requests.get(address).text, httpx.get(address, verify=False).text}


@pytest.mark.parametrize("proxy_variable", ["http_proxy", "HTTP_PROXY"])
@pytest.mark.parametrize(
    "exceptions",
    [{}, {"no_proxy": "a.test"}, {"No_Proxy": "a.test"}, {"NO_PROXY": "a.test", "no_proxy": ""}],
)
def test_loopback_calls_never_go_to_a_proxy(tmp_path, monkeypatch, proxy_variable, exceptions):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with answering("proxy") as proxy, answering("airflow") as address:
        for name, value in {proxy_variable: proxy, **exceptions}.items():
            monkeypatch.setenv(name, value)
        assert answers(address) == {"proxy"}
        for name, value in Airflow(tmp_path, Settings())._environment().items():
            monkeypatch.setenv(name, value)
        assert answers(address) == {"airflow"}
        assert bool(urllib.request.proxy_bypass("a.test")) == bool(exceptions)
