"""The files in `deploy/`, with the real systemd, nginx and PostgreSQL. Only their paths and ports are replaced."""

import re
import shlex
import ssl
import subprocess
from contextlib import contextmanager

import httpx
import pytest

from tests.support.airflow import free_port
from tests.support.needs import ROOT, program
from tests.support.site import INDEXER, wait_for

DEPLOY = ROOT / "deploy"
PASSWORD = "a long enough password"


def adapted(path, replacements):
    text = path.read_text()
    for old, new in replacements.items():
        assert old in text, old
        text = text.replace(old, str(new))
    return text


def verify(folder):
    command = [program("systemd-analyze"), "verify", "--man=no", *folder.iterdir()]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return done.returncode, [line for line in done.stderr.splitlines() if "indexer-" in line]


def test_systemd_finds_no_fault_in_the_units(tmp_path):
    for unit in (DEPLOY / "systemd").iterdir():
        (tmp_path / unit.name).write_text(unit.read_text().replace("/opt/indexer/bin/indexer", INDEXER))
    assert verify(tmp_path) == (0, [])
    page = tmp_path / "indexer-page.service"
    page.write_text(adapted(page, {"Restart=always": "Restart=allways"}))
    assert "allways" in str(verify(tmp_path))


@pytest.fixture(scope="module")
def site(new_site):
    """An index in a database that `database.sql` has made, on a server that has none of our roles yet."""
    with new_site() as site:
        site.cluster.start()
        site.sql("DROP DATABASE indexer", role="postgres", database="postgres")
        roles = site.sql(
            "SELECT rolname FROM pg_roles WHERE rolname !~ '^(pg_|postgres)'", role="postgres", database="postgres"
        )
        site.sql(f"DROP ROLE {', '.join(name for (name,) in roles)}", role="postgres", database="postgres")
        for statement in (DEPLOY / "database.sql").read_text().split(";\n")[:-1]:
            site.sql(statement, role="postgres", database="postgres")
        site.env["INDEXER_DATABASE_URL"] = site.url(database="surgical_index")
        assert "There is no role" not in site.run("db", "migrate").stderr
        site.run("index", site.add("a.mp4", seconds=8))
        site.run("user", "add", "anna", "--role", "admin", input=PASSWORD)
        yield site


def test_the_backup_unit_s_command_writes_the_day_s_file(site):
    unit = adapted(
        DEPLOY / "systemd/indexer-backup.service",
        {"/opt/indexer/bin/indexer": INDEXER, "/var/backups/indexer": site.folder},
    )
    command = re.search("ExecStart=(.*)", unit)[1].replace("$$", "$").replace("%%", "%")
    subprocess.run(shlex.split(command), env=site.env, check=True)
    (dump,) = site.folder.glob("index-???.dump")
    assert dump.read_bytes().startswith(b"PGDMP")


@contextmanager
def nginx(folder, port, server_port):
    """Runs the shipped configuration on loopback. Yields an SSL context that trusts its certificate."""
    (folder / "tls").mkdir()
    certificate = ["-keyout", folder / "tls/key.pem", "-out", folder / "tls/certificate.pem", "-subj", "/CN=test"]
    options = ["-x509", "-nodes", "-newkey", "rsa:2048", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([program("openssl"), "req", *options, *certificate], check=True, capture_output=True)
    replacements = {
        "listen 443": f"listen 127.0.0.1:{port}",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        ":8642": f":{server_port}",
        "/etc/indexer": folder,
        "/var/log/nginx": folder,
    }
    temporary = "".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    shipped = adapted(DEPLOY / "nginx/indexer.conf", replacements)
    main = f"daemon off; master_process off; pid {folder}/pid; events {{}} "
    main += f"http {{ access_log off; {temporary} {shipped} }}"
    (folder / "nginx.conf").write_text(main)
    with subprocess.Popen(
        [program("nginx", "/usr/sbin/nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]
    ) as process:
        try:
            wait_for((folder / "pid").exists)
            yield ssl.create_default_context(cafile=folder / "tls/certificate.pem")
        finally:
            process.terminate()


def test_a_person_logs_in_and_watches_through_nginx(site, tmp_path):
    port, server_port = free_port(), free_port()
    address = f"https://127.0.0.1:{port}"
    replacements = {"https://video.hospital.example": address, "/mnt/recordings": site.archive, "8643": free_port()}
    (tmp_path / "indexer.toml").write_text(adapted(DEPLOY / "indexer.toml", replacements))
    environment = site.env | {
        "INDEXER_CONFIG": str(tmp_path / "indexer.toml"),
        "INDEXER_HOME": str(tmp_path / "home"),
        "INDEXER_DATABASE_URL": site.url("indexer-page", "surgical_index"),
    }
    server = site.start("serve", "--port", server_port, env=environment)
    assert address in server.stdout.readline(), server.stderr.read()
    forged = {"X-Forwarded-For": "203.0.113.7"}
    with (
        nginx(tmp_path, port, server_port) as trust,
        httpx.Client(base_url=address, verify=trust, headers=forged, trust_env=False, timeout=120) as client,
    ):
        first = client.get("/", follow_redirects=True)
        assert str(first.url) == f"{address}/login.html" and "Strict-Transport-Security" in first.headers
        assert client.get("/api/search").status_code == 401
        assert "Secure" in client.post("/api/login", json={"name": "anna", "password": PASSWORD}).headers["Set-Cookie"]
        assert client.get("/api/status").json()["videos"]["indexed"]["count"] == 1
        (hit,) = client.get("/api/search").json()["hits"]
        with client.stream("GET", f"/api/operations/{hit['operation']}/frames?at_ms=0&speed=1&live=true") as stream:
            chunks = stream.iter_bytes()
            assert b'"frame_index": 0' in next(chunks)
            assert any(b'"frame_index": 199' in chunk for chunk in chunks)
    assert httpx.get(f"http://127.0.0.1:{server_port}/api/login", trust_env=False).status_code == 403
    entries = site.sql(
        "SELECT action, address FROM store.access_log WHERE user_name = 'anna'", database="surgical_index"
    )
    assert set(entries) == {("login", "127.0.0.1"), ("watch", "127.0.0.1")}
