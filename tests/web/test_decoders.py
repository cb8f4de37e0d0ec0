"""The server's decoder processes, and its limit of players."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import psutil
import pytest

from indexer.jobs.page_decoder import MODULE
from tests.support.filming import film, frames_of
from tests.support.site import has_ended, wait_for
from tests.web.conftest import serve


@pytest.fixture(scope="module")
def site(new_site, clips):
    """One operation of 16 s, with a keyframe every 8 s."""
    with new_site() as site:
        options = {"g": "200", "keyint_min": "200", "sc_threshold": "0", "preset": "veryfast"}
        site.path = film(site.archive / "a.mp4", frames_of(clips(0, 16, site.folder / "a.mp4")), options=options)
        site.run("index")
        site.configure("playback.max_players = 1", "playback.stall_seconds = 10")
        serve(site)
        site.base = f"/api/operations/{site.one('SELECT operation FROM archive.operations')}"
        yield site


def facts_in(body):
    while body:
        text, picture = int.from_bytes(body[:4]), int.from_bytes(body[4:8])
        yield json.loads(body[8 : 8 + text])
        body = body[8 + text + picture :]


def readers_of(site):
    """Returns the processes that have the video open."""
    server, found = psutil.Process(site.server.pid), []
    for process in (server, *server.children()):
        with suppress(psutil.Error):
            found += [process] * any(file.path == str(site.path) for file in process.open_files())
    return found


@pytest.mark.parametrize(("how", "cause"), [(signal.SIGKILL, "crashed"), (signal.SIGSTOP, "hung for 10 s")])
def test_a_lost_decoder_ends_only_its_own_request(site, how, cause):
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(site.client.get, f"{site.base}/frames?at_ms=0&speed=1&live=true", timeout=120)
        (decoder,) = wait_for(lambda: readers_of(site))
        assert MODULE in decoder.cmdline()
        decoder.send_signal(how)
        assert site.client.get("/api/search").json()["hits"]
        assert f"This video cannot be shown now: the decoder {cause}".encode() in playing.result().content
    assert has_ended(decoder)
    assert site.client.get(f"{site.base}/thumbnail?start_ms=0&end_ms=9000", timeout=120).content[:2] == b"\xff\xd8"


def test_a_player_past_the_limit_is_told_so_until_another_stops(site):
    address = f"{site.base}/frames?at_ms=0&speed=1&live=true"
    with ExitStack() as first:
        assert first.enter_context(site.client.stream("GET", address, timeout=120)).status_code == 200
        refused = site.client.get(address)
        assert refused.status_code == 503 and "already playing 1 video, which is its limit" in refused.json()["error"]
        assert site.client.get(f"{site.base}/frames?at_ms=0", timeout=120).status_code == 200
    wait_for(lambda: not readers_of(site), seconds=8)  # the rest of the video would take longer
    last = site.client.get(f"{site.base}/frames?at_ms=15800&speed=1&live=true")
    assert list(facts_in(last.content))[-1]["frame_index"] == 399


def test_a_frame_far_from_its_keyframe_comes_after_a_preview(site):
    def frames(values):
        body = site.client.get(f"{site.base}/frames?{values}", timeout=120).content
        return [(facts["frame_index"], facts["is_preview"]) for facts in facts_in(body)]

    assert frames("at_ms=14120&live=true") == [(200, True), (353, False)]
    assert frames("at_ms=8120&live=true") == [(203, False)]
    assert frames("at_ms=14120") == [(353, False)]


def test_the_decoders_end_with_a_killed_server(site):
    decoders = [child for child in psutil.Process(site.server.pid).children() if MODULE in child.cmdline()]
    decoders[0].suspend()
    site.server.kill()
    wait_for(lambda: all(map(has_ended, decoders)))
