"""The database role of the review page's server, in the private cluster and on another server."""

import httpx
import psycopg2.errors
import pytest

from indexer.context import Context, open_database
from indexer.db.summaries import sum_up
from indexer.errors import IndexerError
from indexer.jobs import accounts, logins, serving
from indexer.services.backup import back_up, restore
from indexer.settings import Settings
from indexer.structures.users import Role, User
from tests.support.department import PASSWORD, address_of
from tests.support.drawn_rows import DrawnRows


def context_of(site, url=None):
    return Context(Settings(), site.home, open_database(site.home, url))


@pytest.fixture(scope="module")
def cluster(new_site):
    with new_site() as site:
        accounts.add(context_of(site), User("anna", Role.ADMIN), PASSWORD)
        yield site


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE store.access_log SET user_name = 'someone else'",
        "DELETE FROM store.access_log",
        "TRUNCATE store.access_log",
        "DROP TABLE store.access_log",
        "INSERT INTO store.access_log (logged_at, user_name, action, what) VALUES ('2001-01-01', 'a', 'watch', 'b')",
        "DROP FUNCTION archive.log_access",
        "DELETE FROM store.video",
        "DELETE FROM store.instance",
        "UPDATE store.operation SET pseudonym = ''",
        "UPDATE store.promotion SET recipe_id = NULL",
        "CREATE TABLE store.other ()",
        "SET ROLE indexer",
    ],
)
def test_what_the_server_may_not_do(cluster, statement):
    with pytest.raises(psycopg2.errors.InsufficientPrivilege):
        cluster.sql(statement, role="archive_server")


def test_the_server_can_sum_a_run_up_again_as_teaching_does_for_an_older_one(cluster):
    DrawnRows(cluster).video([("Hook", {n: (n * n % 300, 0) for n in range(150)})], 150, fps=25)
    before = cluster.sql("TABLE archive.measures")
    with serving.as_server(context_of(cluster)).database.transaction() as connection:
        sum_up(connection, cluster.one("SELECT run_id FROM store.run"))
    assert cluster.sql("TABLE archive.measures") == before != []


def test_readers_see_neither_the_accounts_nor_the_log(cluster):
    for table in ("account", "login", "access_log"):
        with pytest.raises(psycopg2.errors.InsufficientPrivilege):
            cluster.sql(f"TABLE store.{table}", role="archive_paths")


def test_a_cluster_of_an_earlier_release_gets_the_role(cluster):
    cluster.sql("DROP OWNED BY archive_server; DROP ROLE archive_server", role="postgres")
    cluster.sql("COMMENT ON TABLE archive.schema_version IS 'older definitions'")
    with pytest.raises(IndexerError, match="Its owner must run"):
        context_of(cluster, cluster.url("archive_reader"))
    with serving.as_server(context_of(cluster)).database.transaction() as connection:
        assert connection.exec_driver_sql("SELECT session_user, name FROM store.account").all() == [
            ("archive_server", "anna")
        ]


def test_on_another_server_accounts_need_a_user_that_cannot_alter_the_log(cluster, tmp_path):
    token = logins.with_password(context_of(cluster), "anna", PASSWORD)
    back_up(context_of(cluster).database, tmp_path / "backup")
    for statement in (
        "CREATE ROLE plain LOGIN",
        "CREATE DATABASE shared OWNER plain",
        "CREATE ROLE page LOGIN IN ROLE archive_server",
        "CREATE ROLE both_roles LOGIN IN ROLE archive_server, plain",
    ):
        cluster.sql(statement, role="postgres")
    owner = context_of(cluster, cluster.url("plain", "shared"))
    assert serving.as_server(owner) is owner  # for one person without accounts

    restore(owner.database, tmp_path / "backup")
    assert logins.current_user(context_of(cluster), token) and not logins.current_user(owner, token)
    with pytest.raises(IndexerError, match="or accounts"):
        restore(owner.database, tmp_path / "backup")
    for role, message in {"plain": "could alter", "both_roles": "could alter", "archive_reader": "lacks"}.items():
        with pytest.raises(IndexerError, match=message):
            serving.as_server(context_of(cluster, cluster.url(role, "shared")))

    environment = cluster.env | {"INDEXER_DATABASE_URL": cluster.url("page", "shared")}
    address = address_of(cluster.start("serve", "--port", "0", env=environment))
    with httpx.Client(base_url=address, trust_env=False, timeout=90) as client:
        client.post("/api/login", json={"name": "anna", "password": PASSWORD})
        assert client.get("/api/search").status_code == 200
        entries = client.get("/api/access-log").json()["entries"]
    assert [entry["database_role"] for entry in entries] == ["page", "indexer", "indexer"]
