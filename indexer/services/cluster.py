"""A private PostgreSQL cluster in a folder. It listens on a socket that only its owner can reach."""

import fcntl
import hashlib
import logging
import os
import pwd
import shutil
import signal
import stat
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import psycopg2

from indexer.errors import IndexerError, TransientError
from indexer.services.postgres_tools import folder_with
from indexer.utils.atomic import make_private_folder

PORT = 5432  # only part of the socket's name
MAX_SOCKET_FOLDER_BYTES = 90  # a socket's whole path may have 107 bytes
TIMEOUT_SECONDS = 120
SERVER_SETTINGS = f"""
listen_addresses = ''
port = {PORT}
shared_buffers = 256MB
work_mem = 32MB
max_wal_size = 512MB
random_page_cost = 1.1
# Statements and their details can hold paths.
log_min_error_statement = panic
log_error_verbosity = terse
log_checkpoints = off
"""

log = logging.getLogger(__name__)


def server_account() -> pwd.struct_passwd | None:
    """Returns the account for the server if we are root, because PostgreSQL refuses to run as root."""
    if os.geteuid():
        return None
    try:
        return pwd.getpwnam("postgres")
    except KeyError:
        return pwd.getpwnam("nobody")


class Cluster:
    """A cluster with one database, whose owner has the same name and is not a superuser.

    Every process of the server inherits an open, locked descriptor of the folder. That tells for certain
    whether any of them is alive, and lets them reach a folder whose parents their account cannot enter.
    """

    def __init__(self, folder: Path, name: str, roles: tuple[str, ...] = ()) -> None:
        self.folder = folder
        self._name = name
        self._roles = roles

    @property
    def exists(self) -> bool:
        return (self.folder / "data").exists()

    @property
    def socket_folder(self) -> Path:
        """The cluster's folder, or a short link to it if a socket's path cannot be that long or odd."""
        path = os.fsencode(self.folder)
        if len(path) <= MAX_SOCKET_FOLDER_BYTES and path.isascii() and not set(path) & set(b", %"):
            return self.folder
        return Path(f"/tmp/indexer-{os.geteuid()}", hashlib.sha256(path).hexdigest()[:16])

    @property
    def url(self) -> str:
        return self.url_of(self._name)

    def url_of(self, role: str) -> str:
        return f"postgresql://{role}@/{self._name}?host={quote(str(self.socket_folder))}&port={PORT}"

    def add_missing_roles(self) -> None:
        """Creates the roles that the running cluster lacks, because an earlier release has made it."""
        with closing(psycopg2.connect(self.url_of("postgres"))) as superuser, superuser, superuser.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtext('indexer.roles'))")
            cursor.execute("SELECT role FROM unnest(%s) role WHERE to_regrole(role) IS NULL", [list(self._roles)])
            for (role,) in cursor.fetchall():
                cursor.execute(f"CREATE ROLE {role} LOGIN")

    def is_running(self) -> bool:
        if not self.folder.exists():
            return False
        with self._lock_if_stopped() as descriptor:
            return descriptor is None

    def start(self) -> None:
        """Creates and starts it as needed, and returns when it answers."""
        self._prepare_folder()
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not self._answers():
            with self._lock_if_stopped() as descriptor:
                if descriptor is not None:
                    self._launch(descriptor)
            if time.monotonic() > deadline:
                raise TransientError(f"The private PostgreSQL does not answer; see {self.folder / 'server.log'}.")
            time.sleep(0.05)

    def stop(self) -> None:
        """Stops the server if it runs, and returns when all its processes have ended."""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while self.is_running():
            with suppress(FileNotFoundError, ProcessLookupError, ValueError):
                pid_line = (self.folder / "data/postmaster.pid").read_bytes().partition(b"\n")[0]
                os.kill(int(pid_line), signal.SIGINT)
            if time.monotonic() > deadline:
                raise IndexerError(f"The private PostgreSQL does not stop; see {self.folder / 'server.log'}.")
            time.sleep(0.1)

    def _prepare_folder(self) -> None:
        make_private_folder(self.folder)
        if (link := self.socket_folder) != self.folder:
            link.parent.mkdir(mode=0o700, exist_ok=True)
            status = link.parent.lstat()
            if status.st_uid != os.geteuid() or status.st_mode != stat.S_IFDIR | 0o700:
                raise IndexerError(f"{link.parent} is not private to this user. Remove it.")
            with suppress(FileExistsError):
                link.symlink_to(self.folder)

    def _answers(self) -> bool:
        try:
            psycopg2.connect(self.url).close()
        except psycopg2.OperationalError:
            return False
        return True

    @contextmanager
    def _lock_if_stopped(self) -> Iterator[int | None]:
        """Yields a locked descriptor of the folder, or None if a process of the server holds the lock."""
        descriptor = os.open(self.folder, os.O_RDONLY)
        try:
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                stopped = True
            except BlockingIOError:
                stopped = False
            yield descriptor if stopped else None
        finally:
            os.close(descriptor)

    def _launch(self, descriptor: int) -> None:
        inside = f"/proc/self/fd/{descriptor}"
        if not self.exists:
            self._create(descriptor, inside)
        # After a kill these name a process that is gone, or whose number another has taken.
        for stale in ("data/postmaster.pid", f".s.PGSQL.{PORT}.lock"):
            (self.folder / stale).unlink(missing_ok=True)
        programs = folder_with("postgres", int((self.folder / "data/PG_VERSION").read_text()))
        where = ["-D", f"{inside}/data", "-l", f"{inside}/server.log", "-o", f"-k {inside}"]
        self._run(descriptor, [programs / "pg_ctl", "start", "--timeout", str(TIMEOUT_SECONDS), *where])

    def _create(self, descriptor: int, inside: str) -> None:
        log.info("Creating a private PostgreSQL cluster in %s.", self.folder)
        programs = folder_with("postgres")
        unfinished = self.folder / "unfinished"
        if account := server_account():
            os.chown(self.folder, account.pw_uid, account.pw_gid)
        shutil.rmtree(unfinished, ignore_errors=True)
        where = ["-D", f"{inside}/unfinished"]
        options = ["--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--data-checksums"]
        self._run(descriptor, [programs / "initdb", *where, *options])
        with (unfinished / "postgresql.conf").open("a") as settings:
            settings.write(SERVER_SETTINGS)
        statements = [f"CREATE ROLE {role} LOGIN\n" for role in (self._name, *self._roles)]
        statements.append(f"CREATE DATABASE {self._name} OWNER {self._name}\n")
        single_user = [programs / "postgres", "--single", *where, "-c", "exit_on_error=on", "postgres"]
        self._run(descriptor, single_user, "".join(statements))
        unfinished.rename(self.folder / "data")

    def _run(self, descriptor: int, command: list[Any], script: str = "") -> None:
        """Runs one of PostgreSQL's programs as the server's account, with `script` as its input."""
        account = server_account()
        identity: dict[str, Any] = {}
        if account:
            identity = {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}
        environment = {"PATH": os.defpath, "LC_ALL": "C"}
        if "TZ" in os.environ:
            environment["TZ"] = os.environ["TZ"]
        try:
            done = subprocess.run(
                command, input=script, text=True, capture_output=True, check=False,
                cwd="/", env=environment, pass_fds=[descriptor], start_new_session=True, **identity,
            )  # fmt: skip
        except OSError as error:
            user = account.pw_name if account else "this user"
            raise IndexerError(f"Cannot run {command[0]} as {user}: {error.strerror}.") from error
        if done.returncode:
            server_log = self.folder / "server.log"
            last_lines = server_log.read_text(errors="replace").splitlines()[-5:] if server_log.exists() else []
            raise TransientError("\n".join(["The private PostgreSQL failed to start:", done.stderr, *last_lines]))
