import re
import shutil
from itertools import count

import cv2
import httpx
import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from indexer.cli.main import main
from tests.support.browser import chromium
from tests.support.department import PATIENT, Department
from tests.support.filming import film, frames_of
from tests.support.looks import SIZE, SLOT_SAMPLES, Looks
from tests.support.outside import room

HOSTILE = ["<script>alert(1)</script>", "=1+1"]
# The detector takes the sealer for a Clipper.
SLOTS = [("Clipper", "sealer", "dry"), ("Grasper", "Grasper", "bloody"), ("Hook", "Hook", "dry")]


def serve(site, port=0):
    site.server = site.start("serve", "--port", port)
    site.link, site.address, token = re.search(r"((http.*)/\?token=(.*))", site.server.stdout.readline()).groups()
    site.client = httpx.Client(
        base_url=site.address, headers={"Authorization": f"Bearer {token}"}, trust_env=False, timeout=30
    )


@pytest.fixture(scope="package")
def served(new_site, clips):
    """An operation in two MPEG-2 files, with the Hook in the second; and one that is outside from 4 to 6 s."""
    with new_site() as site:
        frames = frames_of(clips(0, 16, site.folder / "whole.mp4"))
        film(site.archive / "two/1.mpg", frames[:100], "mpeg2video")
        film(site.archive / "two/2.mpg", frames[100:], "mpeg2video")
        film(site.archive / "out/1.mp4", [*frames[:100], *map(room, frames[100:150]), *[frames[90]] * 150])
        (site.folder / "cases.csv").write_text(
            "file,date,procedure\ntwo,2024-03-02,{}\nout,2024-03-01,{}".format(*HOSTILE)
        )
        site.configure('operations.case_list = "cases.csv"')
        site.run("index")
        (site.two, _), (site.out, _) = site.sql("SELECT operation, 1 FROM archive.operations ORDER BY recorded_at DESC")
        serve(site)
        site.frames, site.hostile = frames, HOSTILE
        yield site


@pytest.fixture(scope="package")
def filmed(new_site, clips):
    """The videos 1 to 6 are operations with the SLOTS and a caption. In the last, the first slot shows the room.

    The videos after them have one slot each, which is somewhat like the sealer.
    """
    with new_site() as site:
        frame = cv2.resize(frames_of(clips(0, 3, site.folder / "drawn.mp4"))[0], SIZE)
        captioned = cv2.putText(frame.copy(), "SMITH 12.03.1961", (40, 75), cv2.FONT_HERSHEY_SIMPLEX, 0.5, (255,) * 3)
        frames = [captioned] * (len(SLOTS) * SLOT_SAMPLES)
        film(site.archive / "1.mp4", frames, fps=5)
        film(site.archive / "6.mp4", [room(frame)] * SLOT_SAMPLES + frames[SLOT_SAMPLES:], fps=5)
        site.looks = Looks(site)
        for number in range(1, 7):
            path = site.archive / f"{number}.mp4"
            if not path.exists():
                shutil.copyfile(site.archive / "1.mp4", path)
            site.looks.video(SLOTS, day=20 - number, path=path)
        copies = (shutil.copyfile(site.archive / "1.mp4", site.archive / f"{n}.mp4") for n in count(7))
        site.fading = site.looks.fading_videos("sealer", "dry", copies, distances=(1, 1, 2, 2, 3, 3))
        serve(site)
        yield site


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=20_000)
    with chromium() as opened:
        yield opened


@pytest.fixture
def visit(browser):
    """`visit(site)` opens its page. A script's error, an alert or a request to another address fails the test."""
    pages, trouble = [], []

    def opened(site, address="", *, expects_failures=False, **options):
        def note(message):
            if message.type == "error" and not (expects_failures and "Failed to load resource" in message.text):
                trouble.append(message.text)

        page = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options).new_page()
        page.on("dialog", lambda dialog: dialog.accept() if dialog.type == "confirm" else trouble.append(dialog))
        page.set_default_timeout(90_000)  # a clip is slow to make on a busy machine
        page.on("pageerror", trouble.append)
        page.on("console", note)
        page.on("request", lambda item: site.address not in item.url and trouble.append(item.url))
        page.goto(site.link + address)
        pages.append(page)
        return page

    yield opened
    addresses = [page.url for page in pages]
    for page in pages:
        page.context.close()
    assert trouble == [] and not any("token" in address for address in addresses)


@pytest.fixture(scope="package")
def department(new_site, clips):
    """A server with TLS, local accounts and single sign-on. Its one operation has the SLOTS."""
    with new_site() as site:
        frame = cv2.resize(frames_of(clips(0, 3, site.folder / "drawn.mp4"))[0], SIZE)
        film(path := site.archive / f"{PATIENT}.mp4", [frame] * (len(SLOTS) * SLOT_SAMPLES), fps=5)
        Looks(site).video(SLOTS, path=path)
        with Department(site) as opened:
            yield opened


@pytest.fixture
def invoke(department, monkeypatch):
    """Runs a command on the department's index, in this process, as the person who is logged in as "olga"."""
    monkeypatch.setattr("indexer.cli.main.prepare_for_work", lambda: None)  # it would change pytest's own logging
    for variable in ("INDEXER_DATABASE_URL", "INDEXER_CONFIG"):
        monkeypatch.delenv(variable, raising=False)
    for variable, value in {"INDEXER_HOME": str(department.site.home), "LOGNAME": "olga"}.items():
        monkeypatch.setenv(variable, value)

    def run(*arguments, fails=False, **options):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)
        assert bool(result.exit_code) == fails, result.output
        return result

    return run
