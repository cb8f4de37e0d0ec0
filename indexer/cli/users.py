"""Commands for a department's server: `user` and `access-log`."""

import sys
from datetime import datetime

import click

from indexer.cli.options import DAY, as_csv
from indexer.structures.users import GRANTS, Permission, Role, User

ROLE = click.Choice([str(role) for role in Role], case_sensitive=False)
ROLE_HELP = "A viewer watches. A reviewer also marks, rates, audits and teaches. An admin also manages users."
PATHS_HELP = "May see patients' paths and unredacted pictures."
SURGEONS_HELP = "May see surgeons' names."


def new_password() -> str:
    """Asks twice at a terminal, and otherwise reads one line. An argument could be seen by other users."""
    if sys.stdin and sys.stdin.isatty():
        return str(click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))
    line = sys.stdin.buffer.readline() if sys.stdin else b""
    try:
        return line.decode("utf-8-sig").rstrip("\r\n")
    except UnicodeDecodeError:
        raise click.UsageError("The password is not in UTF-8.") from None


@click.group()
def user() -> None:
    """Manage the review page's accounts. Once there is one, the page asks everyone to log in."""


@user.command()
@click.argument("name")
@click.option("--role", type=ROLE, default="viewer", show_default=True, help=ROLE_HELP)
@click.option("--paths", is_flag=True, help=PATHS_HELP)
@click.option("--surgeons", is_flag=True, help=SURGEONS_HELP)
def add(name: str, role: str, **grants: bool) -> None:
    """Add a local account. It asks for the password, or reads it from stdin."""
    from indexer.cli.terminal import say
    from indexer.context import open_context
    from indexer.jobs import accounts, serving

    wanted = User(name, Role(role), frozenset(grant for grant in GRANTS if grants[grant]))
    context = open_context()
    is_first = not serving.has_accounts(context)
    added = accounts.add(context, wanted, new_password())
    say(f"Added {added.name}: {accounts.rights_of(added)}.")
    if is_first:
        say("From its next start, `indexer serve` asks everyone to log in.")


@user.command("set")
@click.argument("name")
@click.option("--role", type=ROLE, help=ROLE_HELP)
@click.option("--paths/--no-paths", default=None, help=PATHS_HELP)
@click.option("--surgeons/--no-surgeons", default=None, help=SURGEONS_HELP)
@click.option("--disable/--enable", default=None, help="A disabled account is logged out, and cannot log in.")
def change(name: str, role: str | None, disable: bool | None, **grants: bool | None) -> None:
    """Change an account's role or grants, or disable it. That applies at once."""
    from indexer.cli.terminal import say
    from indexer.context import open_context
    from indexer.jobs import accounts

    given = {Permission(grant): is_held for grant, is_held in grants.items() if is_held is not None}
    if not role and not given and disable is None:
        raise click.UsageError("Say what to change, such as --role reviewer.")
    account = accounts.change(open_context(), name, Role(role) if role else None, given, disable)
    state = " The account is disabled." if account.is_disabled else ""
    say(f"{account.user.name} now has: {accounts.rights_of(account.user)}.{state}")


@user.command()
@click.argument("name")
def password(name: str) -> None:
    """Set a local account's password, and log it out everywhere."""
    from indexer.cli.terminal import say
    from indexer.context import open_context
    from indexer.jobs import accounts

    accounts.set_password(open_context(), name, new_password())
    say(f"{name} has a new password, and is logged out everywhere.")


@user.command()
@click.argument("name")
def logout(name: str) -> None:
    """End all the logins of an account."""
    from indexer.cli.terminal import say
    from indexer.context import open_context
    from indexer.jobs import accounts

    accounts.end_logins(open_context(), name)
    say(f"{name} is logged out everywhere.")


@user.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove an account, which frees its name. For a person who leaves, use `set --disable`."""
    from indexer.cli.terminal import say
    from indexer.context import open_context
    from indexer.jobs import accounts

    accounts.remove(open_context(), name)
    say(f"Removed {name}. Their work and their entries in the access log stay under that name.")


@user.command("list")
@as_csv
def list_accounts(as_csv: bool) -> None:
    """List the accounts."""
    from indexer.cli.asking import print_table
    from indexer.db.queries import Query

    sql = """SELECT name, role, array_to_string(grants, ' ') AS grants,
                    CASE WHEN subject IS NULL THEN 'password' ELSE 'single sign-on' END AS login,
                    CASE WHEN is_disabled THEN 'disabled' ELSE 'enabled' END AS state,
                    date_trunc('second', last_login_at) AS last_login_at
               FROM store.account ORDER BY name"""
    print_table(Query(sql), as_csv=as_csv)


@click.command("access-log")
@as_csv
@click.option("--user", "user_name", metavar="NAME", help="Only this user's entries.")
@click.option("--operation", metavar="PSEUDONYM", help="Only the entries about this operation, even an erased one.")
@click.option("--since", type=DAY, metavar="YYYY-MM-DD", help="The first day.")
@click.option("--until", type=DAY, metavar="YYYY-MM-DD", help="The last day.")
def access_log(
    user_name: str | None, operation: str | None, since: datetime | None, until: datetime | None, as_csv: bool
) -> None:
    """List who watched, exported or changed what, newest first."""
    from indexer.cli.asking import print_table
    from indexer.db.access_log import entries

    print_table(entries(user_name, operation, since, until), as_csv=as_csv)
