"""How a provider's claims become an account, and the limits on guessing."""

from contextlib import suppress
from dataclasses import replace

import pytest

from indexer.context import Context, open_database
from indexer.errors import ForbiddenError, IndexerError, TooManyAttemptsError
from indexer.jobs import accounts, logins
from indexer.settings import Settings, SingleSignOnSettings
from indexer.structures.users import Permission, Role, User
from indexer.web.logins import password_attempt

PROVIDER = SingleSignOnSettings(
    issuer="https://localhost",
    client_id="page",
    groups_claim="realm.roles",
    viewer_groups="theatre",
    admin_groups="it",
    surgeons_groups="trainers",
)


@pytest.fixture(scope="module")
def context(new_site):
    with new_site() as site:
        yield Context(Settings(single_sign_on=PROVIDER), site.home, open_database(site.home, None))


def log_in(context, subject, name, groups):
    claims = {"iss": PROVIDER.issuer, "sub": subject, "preferred_username": name, "realm": {"roles": groups}}
    return logins.with_claims(context, claims)


@pytest.mark.parametrize(
    ("claimed", "expected"),
    [
        (["it", "theatre", "trainers"], User("a", Role.ADMIN, frozenset({Permission.SURGEONS}))),
        ("theatre", User("a", Role.VIEWER)),
        ("visitors", None),  # it contains "it"
        (["trainers"], None),
        (None, None),
    ],
)
def test_groups_give_the_highest_role_and_each_grant(claimed, expected):
    assert logins.user_from_groups(PROVIDER, "a", {"realm": {"roles": claimed}}) == expected


def test_an_account_belongs_to_its_subject_and_not_to_a_name(context):
    accounts.add(context, User("local", Role.ADMIN), "a long enough password")
    token = log_in(context, "1", "Smith", "it")
    for name in ("LOCAL", "smith"):
        with pytest.raises(ForbiddenError, match="another account has that name"):
            log_in(context, "2", name, "theatre")
    log_in(context, "1", "married name", "theatre")
    assert logins.current_user(context, token) == User("smith", Role.VIEWER)

    with pytest.raises(IndexerError, match="its groups decide"):
        accounts.change(context, "smith", Role.ADMIN, {}, None)
    with pytest.raises(ForbiddenError):
        logins.with_password(context, "smith", "")
    with pytest.raises(ForbiddenError, match="none of the person's groups"):
        log_in(context, "1", "Smith", [])
    assert logins.current_user(context, token) is None
    accounts.change(context, "smith", None, {}, is_disabled=True)
    with pytest.raises(ForbiddenError, match="is disabled"):
        log_in(context, "1", "Smith", "it")


@pytest.mark.parametrize(("name", "address", "allowed"), [("a", "1", 5), ("b", "2.{}", 20), ("c{}", "3", 100)])
def test_guesses_are_limited_by_name_and_by_address(context, name, address, allowed):
    guesses = 0
    for number in range(150):
        attempt = password_attempt(replace(context, address=address.format(number)), name.format(number))
        with suppress(ForbiddenError, TooManyAttemptsError), attempt:
            guesses += 1
            raise ForbiddenError("wrong")
    assert guesses == allowed
