import re

import httpx
import pytest

from tests.support.filming import film, frames_of
from tests.support.outside import room

HOSTILE = ["<script>alert(1)</script>", "=1+1"]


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
        site.server = site.start("serve", "--port", "0")
        site.link, site.address, token = re.search(r"((http.*)/\?token=(.*))", site.server.stdout.readline()).groups()
        site.client = httpx.Client(
            base_url=site.address, headers={"Authorization": f"Bearer {token}"}, trust_env=False, timeout=30
        )
        site.frames, site.hostile = frames, HOSTILE
        yield site
