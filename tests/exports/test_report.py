"""The report, on drawn rows: what it compares, what it advises, and how it is served and printed."""

import re

import httpx
import pypdfium2
import pytest
from playwright.sync_api import expect

from indexer.db import intervals
from indexer.exports.report import render_report
from indexer.metrics.definitions import MEASURES
from tests.support.browser import chromium
from tests.support.drawn_rows import DrawnRows, resting

NAMES = "Grasper", "Bipolar", "Hook", "Scissors", "Clipper", "Irrigator", "Needle-Holder", "Sealer-Divider", "Other"


@pytest.fixture(scope="module")
def rows(new_site):
    with new_site() as site:
        drawn = DrawnRows(site)
        drawn.site = site
        yield drawn


def report(rows, operation, **when):
    with rows.database.transaction() as connection:
        return render_report(connection, intervals.stretch_of(connection, operation, **when))


def cells(page, label):
    """The texts of the cells in the row of that measure, without their small print."""
    row = re.search(rf'(?s)<th scope="row">{re.escape(label)}<small>.*?</th>(.*?)</tr>', page)[1]
    return [re.sub("<small>.*</small>|<.*?>", "", cell) for cell in re.findall("<td>(.*?)</td>", row)]


def jumping(samples):
    """Jumps once in every ten seconds."""
    return {n: (200 * ((n + 25) // 50 % 2), 0) for n in range(samples)}


def test_rates_are_compared_and_totals_are_not(rows):
    long, short = (rows.video([("Hook", jumping(n))], n, procedure="Colectomy") for n in (601, 101))
    page = report(rows, long)
    assert cells(page, "Sudden movements") == ["6.0", "6.0"] and cells(page, "All sudden movements") == ["12"]
    assert re.findall(r">(op-\w+)</a> · ([\d:]+)", page) == [(short, "0:00:20")]
    for measure in MEASURES.values():
        is_explained = all(text in page.replace("&#39;", "'") for text in (measure.meaning, measure.direction))
        assert is_explained or measure.label in re.search('(?s)id="withheld".*?</div>', page)[0]
    # No instrument has a smoothness, and one peer gives no range.
    assert "spectral arc length" not in page and "interquartile" not in page


def test_a_comparison_takes_only_like_operations_and_shows_a_spread_from_ten(rows):
    def add(seconds, procedure="Appendectomy", **how):
        return rows.video([("Hook", resting(range(seconds * 5)))], 100, procedure=procedure, **how)

    own = add(2)
    add(9, "Another")
    add(9, fps=10)
    assert "n = 0" in (page := report(rows, own)) and "Median" not in page
    for seconds in range(3, 12):
        add(seconds)
    assert cells(report(rows, own), "Time in use") == ["10%", "35%"]
    add(13, "APPENDECTOMY")
    assert cells(report(rows, own), "Time in use") == ["10%", "38%", "24% to 51%"]


def test_a_higher_rate_is_advised_only_if_the_recording_has_it_and_a_comparison_remains(rows):
    def add(recorded_fps, **how):
        return rows.video([("Hook", jumping(50))], 50, recorded_fps=recorded_fps, procedure="Hernia", **how)

    own = add(25)
    assert f"indexer index {own} --fps all" in report(rows, own)
    slow = add(15)
    assert "--fps" not in (page := report(rows, slow)) and "the recording has only 15" in page
    assert "--fps" not in report(rows, own) and "--fps" not in report(rows, own, start_ms=1000)
    rows.site.sql("UPDATE store.operation SET fps = 'all' WHERE pseudonym = %s", add(25, fps=25))
    assert "--fps all" in report(rows, own) and "--fps" not in report(rows, slow)
    assert "--fps all" in report(rows, own, start_ms=1000)


@pytest.fixture(scope="module")
def served(rows):
    """The review page in Chromium, and an operation that has every measure, many instruments and many peers."""
    swinging = {n: (15 * min(n % 50, 20) - 15 * min(max(n % 50 - 25, 0), 20), n % 50) for n in range(400)}
    tracks = [
        (name, {n: (x - 40 * row, y + 30 * row) for n, (x, y) in swinging.items() if n >= 20 * row})
        for row, name in enumerate(NAMES)
    ]
    own, *_ = (rows.video(own, 400, fps=25, procedure="Gastrectomy") for own in [tracks] + [tracks[:1]] * 10)
    server = rows.site.start("serve", "--port", "0")
    link, address, token = re.search(r"((http.*)/\?token=(.*))", server.stdout.readline()).groups()
    with chromium() as browser:
        page = browser.new_context().new_page()
        page.set_default_timeout(90_000)
        page.goto(link)
        yield page, address, token, own


def test_the_button_follows_the_chosen_stretch_and_the_report_links_back(rows, served):
    page, address, _, operation = served
    with rows.database.transaction() as connection:
        intervals.set_interval(connection, intervals.stretch_of(connection, operation, 800, 16_000), "suturing")
    page.goto(f"{address}/#/operation/{operation}")
    page.locator("#timeline i[title^=Bipolar]").wait_for()
    assert page.locator("#report").get_attribute("href").endswith("/report")
    page.locator("#timeline i[title^=Bipolar]").click()
    with page.expect_popup() as opened:
        page.locator("#report").click()
    expect(opened.value.locator("body")).to_contain_text("suturing, 0:00:01 to 0:00:16", timeout=90_000)
    opened.value.get_by_role("link", name="Watch this stretch").click()
    chosen = opened.value.locator("#timeline i.chosen")
    expect(chosen).to_have_count(2, timeout=90_000)  # the interval has the same span as the instrument
    assert [bar.get_attribute("title").split(",")[0] for bar in chosen.all()] == ["Bipolar", "suturing"]


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("op-000000000000/report", "no such operation"),
        ("<b>/report", "no such operation"),
        ("{}/report?start_ms=9000&end_ms=10", "range is empty"),
        ("{}/report?start_ms=soon", "start_ms"),
    ],
)
def test_errors_are_pages(served, path, cause):
    _, address, token, operation = served
    headers = {"Authorization": f"Bearer {token}"}
    answer = httpx.get(
        f"{address}/api/operations/{path.format(operation)}", headers=headers, trust_env=False, timeout=60
    )
    assert answer.status_code == 400 and answer.headers["content-type"].startswith("text/html")
    assert cause in answer.text and '<a href="/">' in answer.text


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_it_prints_without_a_cut_or_split_table(served, paper, tmp_path):
    def squeezed(text):
        return "".join(text.split())

    page, address, _, operation = served
    page.goto(f"{address}/api/operations/{operation}/report")
    tables = [squeezed(table.text_content()) for table in page.locator("table").all()]
    with pypdfium2.PdfDocument(page.pdf(format=paper, path=tmp_path / "report.pdf")) as sheets:
        texts = [squeezed(sheet.get_textpage().get_text_bounded()) for sheet in sheets]
        width_in_inches = sheets[0].get_width() / 72 - 30 / 25.4  # between the margins
    assert len(tables) >= 3 and len(texts) > 1
    for number, text in enumerate(texts, 1):
        assert operation in text and f"Page{number}of{len(texts)}" in text
    for table in tables:
        assert any(table in text for text in texts), table
    # Chromium shrinks a page that is too wide, so the print's own width is checked too.
    page.emulate_media(media="print")
    page.set_viewport_size({"width": round(96 * width_in_inches), "height": 900})
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.emulate_media(media="null")
