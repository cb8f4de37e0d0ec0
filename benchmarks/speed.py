"""Times indexing, from the files to committed rows, beside the peer. Prints Markdown, with our time for each stage.

`archives.py` makes the archives. The first run installs the peer, which takes about 6 GB; `peer.py` describes it.
"""

import argparse
import json
import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import peer
from harness import Bench, heading, print_row, warm_bench

from indexer.pipeline.decoder import Decoder
from indexer.pipeline.decoder_messages import ReadRequest
from indexer.pipeline.stages import ANALYSIS_STAGES

STAGES = ("decode", "network", *ANALYSIS_STAGES)
PEER_ENVIRONMENT = Path(__file__).parent.parent / ".benchmarks/peer-env"


def decoding_seconds(archive: Path, fps: str) -> float:
    """Times our own decoders alone. They share all the cores, and nothing uses their pictures."""
    files = sorted(archive.iterdir())
    cores = len(os.sched_getaffinity(0))
    workers = min(len(files), cores)

    def decode(paths: list[Path]) -> None:
        with Decoder() as decoder:
            for path in paths:
                for _ in decoder.read(ReadRequest.at_rate(os.fsencode(path), fps, 0, "pyav", cores // workers)):
                    pass

    files_of_each_worker = [files[worker::workers] for worker in range(workers)]
    started = time.perf_counter()
    with ThreadPoolExecutor(workers) as pool:
        list(pool.map(decode, files_of_each_worker))
    return time.perf_counter() - started


def peer_seconds(python: Path, archive: Path, fps: str) -> float:
    """Runs the peer in its own environment, and returns the time by its own clock."""
    command = [str(python), peer.__file__, "run", str(archive), fps]
    output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
    return json.loads(output.splitlines()[-1])["seconds"]


def compare(bench: Bench, peer_python: Path, archive: Path, fps: str, repeats: int) -> list[str]:
    """Returns one row of the table. The peer and the indexer take turns, and each time is a median."""
    peer_times, our_times, stage_times = [], [], []
    timings = bench.folder / "timings.json"
    for _ in range(repeats):
        peer_times.append(peer_seconds(peer_python, archive, fps))
        bench.forget()
        our_times.append(bench.timed("index", archive, "--fps", fps, "--timings", timings))
        stage_times.append(json.loads(timings.read_text()))
    theirs = median(peer_times)
    ours = median(our_times)
    decoding_share = decoding_seconds(archive, fps) / ours
    cells = [archive.name, fps, f"{theirs:.1f}", f"{ours:.1f}", f"{theirs / ours:.2f}", f"{decoding_share:.0%}"]
    for stage in STAGES:
        seconds = median(run.get(stage, 0) for run in stage_times)
        cells.append(f"{seconds:.1f}")
    return cells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archives", nargs="+", type=Path, help="folders, each with videos of one frame rate")
    parser.add_argument("--peer-env", type=Path, default=PEER_ENVIRONMENT, help="the folder of the peer's environment")
    parser.add_argument("--fps", nargs="+", default=["5"])
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()

    peer_python = peer.install(options.peer_env)
    titles = ["Archive", "Rate", "Peer, s", "Ours, s", "Times faster than the peer", "Decoding alone, share of ours"]
    heading(*titles, *STAGES)
    with warm_bench() as bench:
        for fps in options.fps:
            for archive in options.archives:
                print_row(*compare(bench, peer_python, archive, fps, options.repeats))


if __name__ == "__main__":
    main()
