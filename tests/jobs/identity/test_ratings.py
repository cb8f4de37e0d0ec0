"""Ratings stay on their footage and in their form's words, and a rater sees others' only after saving."""

import csv
import io
from dataclasses import replace

import psycopg2
import pytest

from indexer.api import Archive
from indexer.db import blinding, intervals, ratings
from indexer.errors import ForbiddenError, IndexerError
from indexer.jobs import ratings as jobs
from indexer.jobs.remuxes import remember_operation
from indexer.structures.rating_form import Form
from indexer.structures.users import Permission, Role, User
from tests.support.drawn_rows import DrawnRows, resting
from tests.support.ward import remux

P1, P2 = "Roe/p1.mp4", "Roe/p2.mp4"
KNOT = Form(name="Knot", items=[{"name": "Tight", "anchors": {4: "It holds"}}, {"name": "Neat", "optional": True}])
ANN, BOB = User("ann", Role.REVIEWER), User("bob", Role.REVIEWER)
HEAD = User("head", Role.REVIEWER, frozenset([Permission.SURGEONS]))


def rate(ward, user, name, tight=4, span=(), form=KNOT, **options):
    operation = ward.operation(name)
    with ward.database.transaction() as connection:
        stretch = intervals.stretch_of(connection, operation, *span)
        return jobs.rate(replace(ward.context, user=user), connection, stretch, form, {"Tight": tight}, **options)


def shown(ward, user, name):
    operation = ward.operation(name)
    with ward.database.transaction() as connection:
        return [(row["rater"], row["blind"]) for row in jobs.ratings_shown_to(connection, user, operation)]


def test_a_rating_follows_regrouping_and_a_remux_and_goes_with_any_of_its_footage(ward):
    def places():
        return ward.sql("SELECT start_ms, end_ms, whole_operation, problem IS NULL FROM archive.ratings ORDER BY 1, 2")

    ward.add(P1, P2)
    ward.discover()
    rate(ward, ANN, P1, comment="Mrs Roe bled")
    rate(ward, ANN, P1, span=(2500, 3000))
    remember_operation(ward.context, ward.operation(P1))
    remux(ward.archive / P2, ward.archive / "Roe/p2.mkv")
    ward.delete(P2)
    ward.discover()
    assert places() == [(0, 4000, True, True), (2500, 3000, False, True)]
    ward.add("Roe/p0.mp4", seconds=1)
    ward.discover()
    assert places() == [(1000, 5000, False, True), (3500, 4000, False, True)]
    ward.configure(group_by="file")
    ward.discover()
    assert places() == [(0, 2000, True, False), (0, 2000, True, False), (500, 1000, False, True)]
    ward.erase(P1)
    assert places() == [(500, 1000, False, True)] and ward.sql("SELECT comment FROM store.rating") == [(None,)]


def test_a_rater_sees_only_what_they_have_rated_and_looking_first_ends_blindness(ward):
    def reveal(user):
        with ward.database.transaction() as connection:
            return blinding.reveal(connection, user, [operation])

    def withdraw(user, rating_id):
        with ward.database.transaction() as connection:
            jobs.withdraw(replace(ward.context, user=user), connection, rating_id)

    ward.add(P1, seconds=4)
    ward.discover()
    operation, anns = ward.operation(P1), rate(ward, ANN, P1)
    assert shown(ward, BOB, P1) == shown(ward, HEAD, P1) == shown(ward, User("eve", Role.VIEWER), P1) == []
    assert reveal(BOB) == set()
    rate(ward, BOB, P1, span=(0, 1000))
    assert shown(ward, BOB, P1) == [("bob", True)]
    bobs = rate(ward, BOB, P1)
    assert shown(ward, ANN, P1) == [("ann", True), ("bob", True)]
    with pytest.raises(IndexerError, match="bob has already rated this"):
        rate(ward, BOB, P1, span=(0, 4000))
    with pytest.raises(ForbiddenError):
        withdraw(BOB, anns)
    withdraw(BOB, bobs)
    assert shown(ward, BOB, P1) == [("bob", True)]
    rate(ward, BOB, P1)
    assert reveal(HEAD) == reveal(ANN) == {operation} and len(shown(ward, HEAD, P1)) == 3
    rate(ward, HEAD, P1)
    assert shown(ward, ANN, P1) == [("ann", True), ("bob", False), ("head", False)]


def test_a_changed_form_leaves_ratings_readable_and_only_blind_ones_count_for_the_agreement(ward):
    ward.add(P1, seconds=12)
    ward.discover()
    reworded = Form(name="Knot", items=[{"name": "Tight", "anchors": {4: "Firm"}}, {"name": "Neat", "optional": True}])
    for number in range(11):
        span = number * 1000, number * 1000 + 500
        rate(ward, ANN, P1, 1 + number % 4, span)
        rate(ward, BOB, P1, 1 + number % 4 if number else 5, span, reworded, blind=number > 0)
    rate(ward, ANN, P1, 9, form=Form(name="Knot", highest=10, items=[{"name": "Tight"}]))
    sql = "SELECT DISTINCT rater, meaning FROM archive.rating_scores WHERE score = 4 ORDER BY 1"
    assert ward.sql(sql) == [("ann", "It holds"), ("bob", "Firm")]
    assert ward.sql("SELECT DISTINCT highest, total FROM archive.ratings ORDER BY 1") == [(5, None), (10, 9)]
    with ward.database.transaction() as connection:
        found = [(row[2], row[3], row[6]) for row in ratings.agreement_rows(connection)]
    first_scale = [("Mean score", 10, 1), ("Tight", 10, 1), ("Neat", 0, None)]
    assert found == [*first_scale, ("Mean score", 0, None), ("Tight", 0, None)]


def test_the_commands_and_python_give_ratings_only_to_their_role(site, monkeypatch):
    operation, report = DrawnRows(site).video([("Hook", resting(range(10)))], 20), site.folder / "report.html"
    site.run("ratings", "add", operation, "goals", *"1234-", "--rater", "ann", "--comment", "=<b>slow</b>")
    for name in ("INDEXER_HOME", "INDEXER_CONFIG"):
        monkeypatch.setenv(name, site.env[name])
    scores = dict.fromkeys([row.item for row in Archive().ratings.find(by_item=True)], 5)
    Archive().ratings.add(operation, "GOALS", scores, rater="bob")

    for role in ("archive_reader", "archive_paths"):
        for view in ("ratings", "rating_scores"):
            with pytest.raises(psycopg2.errors.InsufficientPrivilege):
                site.sql(f"TABLE archive.{view}", role=role)
    site.env["INDEXER_DATABASE_URL"] = site.url("archive_reader")
    site.run("report", operation, "--out", report)
    assert "Depth perception" not in report.read_text()
    site.env["INDEXER_DATABASE_URL"] = site.url("archive_ratings")
    site.run("report", operation, "--out", report)
    assert "Depth perception" in report.read_text() and "=&lt;b&gt;slow" in report.read_text()
    listed = csv.DictReader(io.StringIO(site.run("ratings", "list", "--csv").stdout))
    assert [
        (row["rater"], row["whole_operation"], row["mean_score"], row["total"], row["comment"]) for row in listed
    ] == [
        ("ann", "t", "2.5", "", "'=<b>slow</b>"),
        ("bob", "t", "5", "25", ""),
    ]
    assert "it needs 10" in site.run("ratings", "agreement").stdout
    assert Archive().ratings.agreement()[0][:4] == ("GOALS", 1, "Mean score", 1)
    Archive().ratings.remove(Archive().ratings.find(operation)[0].rating_id)
    assert [row.rater for row in Archive().ratings.find()] == ["bob"]
