"""With many cores, a command's workers are spread over several Python processes."""

import json
import signal

import psutil
import pytest

from indexer.jobs.indexing import MAX_WORKERS, WORKERS_PER_PROCESS, share_out
from tests.support.site import has_ended, wait_for

VIDEOS = WORKERS_PER_PROCESS + 1


@pytest.mark.parametrize("videos", [0, 1, 4, 5, 9, 1000])
@pytest.mark.parametrize("cores", [1, 2, 5, 16, 256])
def test_the_workers_are_shared_evenly_among_few_processes(videos, cores):
    counts = share_out(videos, cores)
    assert sum(counts) == max(min(videos, cores, MAX_WORKERS), 1)
    assert max(counts) - min(counts) <= 1 and max(counts) <= WORKERS_PER_PROCESS
    assert sum(counts) > WORKERS_PER_PROCESS * (len(counts) - 1)


def worker_process_of(command):
    def find():
        children = psutil.Process(command.pid).children()
        return [child for child in children if not has_ended(child) and "worker_process" in " ".join(child.cmdline())]

    return wait_for(find)[0]


def with_videos(site, cores):
    site.configure(f"runtime.cores = {cores}")
    for seed in range(VIDEOS):
        site.add(f"{seed}.mp4", seed)
    return site


def test_several_processes_store_the_rows_of_one_and_report_like_it(site, new_site):
    timings = site.folder / "timings.json"
    messages = with_videos(site, cores=VIDEOS).run("index", "--timings", timings).stderr
    assert messages.count("Recipe 1: model default") == 2 and f"Indexed {VIDEOS} videos" in messages
    assert json.loads(timings.read_text())["decode"] > 0
    with new_site() as single:
        with_videos(single, cores=1).run("index")
        assert site.rows() == single.rows() and site.rows()["instances"]


def test_a_killed_process_fails_the_command_and_ctrl_c_ends_them_all_and_a_rerun_finishes(site):
    command = with_videos(site, cores=VIDEOS).start("index")
    worker_process_of(command).kill()
    messages = command.communicate(timeout=120)[1]
    assert command.returncode == 75 and "An indexing process was killed" in messages and "Traceback" not in messages

    command = site.start("index", "--fps", "10")
    other = worker_process_of(command)
    command.send_signal(signal.SIGINT)
    assert "Traceback" not in command.communicate(timeout=120)[1] and command.returncode
    wait_for(lambda: has_ended(other), 10)

    site.run("index")
    assert len(site.indexed()) == VIDEOS
