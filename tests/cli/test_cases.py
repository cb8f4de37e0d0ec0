"""Cases and surgeons, from the command line and from Python."""

import csv
import re

import numpy as np
import pytest

from indexer.api import Archive
from indexer.errors import IndexerError
from tests.support.listed_cases import ANNA, GALLBLADDER, WITHHELD, ListedCases
from tests.support.needs import ROOT


@pytest.fixture(scope="module")
def department(new_site, clips, decoder):
    with new_site() as site:
        made = ListedCases(site, clips, decoder)
        made.read_list(WITHHELD)
        yield made


@pytest.fixture
def archive_as(department, monkeypatch):
    def opened(role="indexer"):
        monkeypatch.setenv("INDEXER_HOME", str(department.site.home))
        monkeypatch.setenv("INDEXER_DATABASE_URL", department.site.url(role))
        return Archive()

    return opened


def test_searches_filter_on_kept_columns_and_surgeons(department, archive_as):
    def found(role="indexer", **filters):
        return {row.operation for row in archive_as(role).search("Hook", **filters)}

    assert found(details={"Ward": " 4B"}) == set(department.named(1, 2, 4))
    assert found(details={"ward": [4, "<b>icu</b>"]}) == set(department.named(3, GALLBLADDER))
    assert found(surgeon="müller", details={"ward": "4b"}) == set(department.named(1, 2))
    assert found("archive_reader", surgeon=department.anna.upper()) == set(department.named(*ANNA, GALLBLADDER))
    similar = archive_as().similar(department.operations[4], 1000, surgeon="Anna Muller", procedure="hyst")
    assert {row.operation for row in similar} == set(department.named(*ANNA))
    with pytest.warns(UserWarning, match="No operation fits"):
        assert found(details={"ward": "secret ward"}) == set()
    with pytest.raises(IndexerError, match=r"'surgeon'\. The kept columns are: ward"):
        found(details={"surgeon": "Bo Ray"})
    with pytest.raises(IndexerError, match="That name fits sg-"):
        found(surgeon="Ray")

    output = department.site.run("export", "summary", "--surgeon", "Bo Ray", "--where", "ward=2a").stdout
    assert {row["operation"] for row in csv.DictReader(output.splitlines())} == set(department.named(5, 6))
    assert not re.search("Ray|sg-", output)


def test_each_role_sees_only_its_own_secrets(department, archive_as):
    secrets = {"archive_surgeons": "Müller", "archive_paths": f"00{ANNA[0]}a"}
    for role in ("archive_reader", "archive_ratings", *secrets):
        archive = archive_as(role)
        sql = "SELECT table_name FROM information_schema.views WHERE table_schema = 'archive'"
        text = str([archive.sql(f"SELECT v::text FROM {view} v LIMIT 20") for (view,) in archive.sql(sql)])
        for owner, secret in secrets.items():
            assert bool(re.search(rf"\b{secret}\b", text)) == (owner == role), (role, secret)
        assert ("name" in archive.cases.surgeons().columns) == (role == "archive_surgeons")
    for name in ("Bo Ray", "Nobody"):  # the answer must not tell who works here
        with pytest.raises(IndexerError, match="may not see surgeons' names"):
            archive_as("archive_paths").search(surgeon=name)
    with pytest.raises(IndexerError, match="need the right to see paths"):
        archive_as("archive_surgeons").cases.look_up("1a")
    with pytest.raises(IndexerError, match="neither an operation"):
        archive_as("archive_reader").measures(department.operations[WITHHELD])


def test_a_case_is_found_by_its_number_and_a_withheld_one_is_not_exported(department, archive_as, tmp_path):
    cases, withheld, site = archive_as("archive_paths").cases, department.operations[WITHHELD], department.site
    assert [(row.operation, row.withheld) for row in cases.look_up(" 1A")] == [(department.operations[1], None)]
    assert cases.look_up("10a") == cases.withheld() and cases.withheld()[0].operation == withheld
    assert cases.look_up("0") == []
    logged = site.sql("SELECT what, operation FROM store.access_log WHERE database_role = 'archive_paths'")
    assert {("case number", withheld), ("list of withheld cases", None)} <= set(logged)
    assert re.search(f"{withheld}.*the case list has said so", site.run("case", "0010A").stdout)
    assert "10.mp4" in site.run("locate", withheld).stdout
    assert "is withheld" in site.run("export", "clip", withheld, "--out", tmp_path / "a.mp4", fails=True).stderr
    with pytest.raises(IndexerError, match="no indexed video"):
        archive_as().frame(WITHHELD, 3)


def test_progress_is_beside_the_range_of_the_other_surgeons_like_operations(department, archive_as):
    cases = archive_as("archive_reader").cases
    limits = tuple(np.percentile([8000, 12_000, 16_000, 20_000, 24_000], [10, 50, 90]))  # not the withheld one
    for measure in ("duration_ms", "Total time in use"):
        assert [(row.operation, *row[4:]) for row in cases.progress(department.anna, measure)] == [
            (department.operations[1], 32_000, *limits, 5),
            (department.operations[2], 24_000, *limits, 5),
            (department.operations[3], 12_000, *limits, 5),
            (department.operations[GALLBLADDER], 8000, None, None, None, 0),
        ]
    (last,) = cases.progress(department.anna, since="2024-03-03", procedure="hyst")
    assert (last.position, last.value, last.department_median) == (1, 12_000, 16_000)
    with pytest.raises(IndexerError, match="They have: whole operation"):
        cases.progress(department.anna, interval="knot")

    printed = department.site.run("progress", "anna müller", "--measure", "changes", "--csv").stdout
    assert [row["value"] for row in csv.DictReader(printed.splitlines())] == ["7", "5", "2", "1"]
    (query,) = re.findall(r"(?s)```sql\n(.*?)```", (ROOT / "docs/surgeons.md").read_text())
    assert len(department.site.sql(query, role="archive_reader")) == 8
    assert department.site.run("surgeons").stderr.count("may be one person") == 1


def test_two_operations_are_compared_figure_by_figure(department, archive_as):
    first, second, withheld = department.named(1, GALLBLADDER, WITHHELD)
    with pytest.warns(UserWarning, match="different procedures"):
        rows = {row.measure: row[1:] for row in archive_as().cases.compare(first, second)}
    assert rows["duration_ms"] == ("milliseconds", 32_000, 8000) and "sparc" not in rows
    assert rows["changes_per_minute"] == ("per minute", pytest.approx(7 * 60 / 32), None)
    assert re.search(r"Duration +h:mm:ss +0:00:32 +0:00:08", department.site.run("compare", first, second).stdout)
    with pytest.raises(IndexerError, match="is withheld"):
        archive_as().cases.compare(first, withheld)
