"""Measures the peak memory of the indexer and its decoders, on one minute and on one hour of the same video."""

import argparse
import time
from contextlib import suppress
from pathlib import Path

import psutil
from harness import INDEXER, loop, warm_bench


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", type=Path)
    video = parser.parse_args().video
    with warm_bench() as bench:
        for seconds in (60, 3600):
            path = loop(video, seconds, bench.folder / f"{seconds}{video.suffix}")
            started = time.perf_counter()
            peak = 0
            process = psutil.Popen([INDEXER, "index", path])
            while process.poll() is None:
                with suppress(psutil.Error):
                    processes = [process, *process.children()]
                    peak = max(peak, sum(member.memory_info().rss for member in processes))
                time.sleep(0.1)
            if process.returncode:
                raise SystemExit(process.returncode)
            print(f"{seconds} s of video: {peak / 1e6:.0f} MB at most, in {time.perf_counter() - started:.1f} s")


if __name__ == "__main__":
    main()
