import pytest

from indexer.api import Archive
from tests.support.drawn_rows import DrawnRows, resting


@pytest.fixture(scope="package")
def marked_site(new_site):
    """`long` has two parts of 10 s, with the Hook from 2 to 8 s. `short` is a day newer, and has one."""
    with new_site() as site:
        rows = DrawnRows(site)
        site.long = rows.video([("Hook", resting(range(10, 40)))], 50, procedure="Myomectomy")
        rows.video([("Grasper", resting(range(25, 50)))], 50, after=site.long)
        site.short = rows.video([("Hook", resting(range(50)))], 50, day=2)
        yield site


@pytest.fixture
def site(marked_site):
    yield marked_site
    marked_site.sql("DELETE FROM store.annotation")


@pytest.fixture
def archive(site, monkeypatch):
    monkeypatch.setenv("LOGNAME", "dana")
    site.env["LOGNAME"] = "dana"
    for name in ("INDEXER_HOME", "INDEXER_CONFIG"):
        monkeypatch.setenv(name, site.env[name])
    return Archive()
