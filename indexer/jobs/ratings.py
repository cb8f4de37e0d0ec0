"""Rating skill: the forms on offer, saving and withdrawing a rating, and which ratings a user may see."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from sqlalchemy import Connection

from indexer.context import Context
from indexer.db import annotations, blinding, ratings
from indexer.db.connection import execute
from indexer.db.intervals import Stretch
from indexer.db.ratings import Record
from indexer.errors import ForbiddenError, IndexerError
from indexer.settings import Settings
from indexer.structures.names import name_key
from indexer.structures.rating_form import Form
from indexer.structures.users import Permission, User
from indexer.utils.tomlfile import read_toml

PACKAGED_FORMS = Path(__file__).parents[1] / "forms"
MAX_RATER_CHARACTERS = 200


def forms_on_offer(settings: Settings) -> list[Form]:
    """Reads the department's forms and then the packaged ones. One of its own replaces a packaged one of that name."""
    forms: dict[str, Form] = {}
    for path in settings.ratings.forms:
        form = read_toml(path, Form)
        if forms.setdefault(name_key(form.name), form) is not form:
            raise IndexerError(f"{path}: another file of ratings.forms also has the name {form.name!r}.")
    for path in sorted(PACKAGED_FORMS.glob("*.toml")):
        form = read_toml(path, Form)
        forms.setdefault(name_key(form.name), form)
    return list(forms.values())


def form_called(settings: Settings, name: str) -> Form:
    forms = forms_on_offer(settings)
    for form in forms:
        if name_key(form.name) == name_key(name):
            return form
    raise IndexerError(f"There is no form {name!r}. The forms are: {', '.join(form.name for form in forms)}.")


def rate(
    context: Context,
    connection: Connection,
    stretch: Stretch,
    form: Form,
    scores: Mapping[str, object],
    *,
    comment: str = "",
    rater: str | None = None,
    blind: bool = True,
) -> int:
    """Saves a rating, and returns its id.

    The rater is the user, unless they enter someone else's rating. It is not blind if they say so, or if the page has
    shown the rater the operation's surgeon or scores.
    """
    user = context.user if rater is None else replace(context.user, name=rater.strip())
    if not 0 < len(user.name) <= MAX_RATER_CHARACTERS or not user.name.isprintable():
        raise IndexerError(f"A rater's name needs 1 to {MAX_RATER_CHARACTERS} printable characters.")
    is_blind = blind and not blinding.is_unblinded(connection, user, stretch.operation)
    checked = form.checked(scores)
    rating_id = ratings.add(connection, stretch, form, checked, rater=user.name, comment=comment, is_blind=is_blind)
    context.log_change(connection, "rating saved", [stretch.operation])
    return rating_id


def withdraw(context: Context, connection: Connection, rating_id: int, *, of_anyone: bool = False) -> None:
    """Removes one of the user's ratings. If it had shown them others' scores, their next one is not blind."""
    sql = "SELECT operation, rater FROM archive.ratings WHERE rating_id = :id"
    found = execute(connection, sql, id=rating_id).all()
    if not found:
        raise IndexerError(f"There is no rating {rating_id}.")
    for operation, rater in found:
        if rater != context.user.name and not of_anyone:
            raise ForbiddenError("Only its rater may withdraw a rating.")
        if len(ratings.alike(connection, operation, rating_id)) > 1:
            blinding.record_unblinding(connection, replace(context.user, name=rater), [operation])
    annotations.remove(connection, rating_id)
    context.log_change(connection, "rating withdrawn", [operation for operation, _ in found])


def sees_all_ratings(connection: Connection, user: User, operation: str) -> bool:
    """Tells whether the user sees ratings that they have not matched with their own.

    That needs the grant for surgeons. Someone who also rates must first have given up rating this operation blind.
    """
    if not user.may(Permission.SURGEONS):
        return False
    return not user.may(Permission.ANNOTATE) or blinding.is_unblinded(connection, user, operation)


def ratings_shown_to(connection: Connection, user: User, operation: str) -> list[Record]:
    """Returns the operation's ratings that the page may show. A rater sees those of what they have rated themselves."""
    found = ratings.with_scores(connection, operation)
    if sees_all_ratings(connection, user, operation):
        return found
    own = {ratings.subject(rating) for rating in found if rating["rater"] == user.name}
    return [rating for rating in found if ratings.subject(rating) in own]
