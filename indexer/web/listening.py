"""Opens the server's socket, and refuses settings under which patients' video would cross a network unprotected."""

import errno
import ipaddress
import socket
import ssl

from indexer.errors import IndexerError
from indexer.settings import ServerSettings


def check_protection(settings: ServerSettings, *, has_accounts: bool) -> None:
    """Raises IndexerError if other machines could reach a server that lacks accounts or TLS."""
    if ipaddress.ip_address(settings.host).is_loopback and not settings.proxies:
        return
    needs = []
    if not has_accounts:
        needs.append("accounts (run `indexer user add`, or set up [single_sign_on])")
    if not settings.uses_tls:
        needs.append("TLS (set server.tls_certificate and server.tls_key, or name a proxy in server.proxies)")
    if needs:
        raise IndexerError(f"Other machines could reach this server, so it needs {' and '.join(needs)}.")


def check_certificate(settings: ServerSettings) -> None:
    if settings.tls_certificate:
        try:
            # The empty password keeps OpenSSL from asking for one at the terminal.
            ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(settings.tls_certificate, settings.tls_key, "")
        except OSError as error:
            raise IndexerError(
                f"Cannot use server.tls_certificate and server.tls_key: {error.strerror}. "
                "They must be a matching pair of PEM files, and the key must have no passphrase."
            ) from error


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        advice = "Check server.host." if error.errno == errno.EADDRNOTAVAIL else "Give another with --port."
        raise IndexerError(f"Cannot listen on port {port} of {host}: {error.strerror}. {advice}") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def address_of(settings: ServerSettings, port: int) -> str:
    """Returns the address at which people open the page."""
    host = f"[{settings.host}]" if ":" in settings.host else settings.host
    if ipaddress.ip_address(settings.host).is_unspecified:
        host = socket.gethostname()
    return settings.url or f"{'https' if settings.tls_certificate else 'http'}://{host}:{port}/"
