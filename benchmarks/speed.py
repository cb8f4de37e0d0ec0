"""Times file to committed rows beside the peer, and splits our time by stage. Prints Markdown."""

import argparse
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from harness import warm_bench

from indexer.pipeline.analysis import read_request
from indexer.video.decoder import Decoder

STAGES = "decode", "network", "detect", "track", "recover", "encode", "store"


def decoding_alone(archive: Path, fps: str) -> float:
    """Our own decoders, one for each core, with nobody using their pictures."""

    def decode(path: Path) -> None:
        with Decoder(stall_seconds=600) as decoder:
            for _ in decoder.read(read_request(os.fsencode(path), fps, 0, "pyav", 1)):
                pass

    started = time.perf_counter()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(pool.map(decode, sorted(archive.iterdir())))
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archives", nargs="+", type=Path, help="folders that `peer_speed.py make` wrote")
    parser.add_argument("--peer", type=Path, required=True, help="peer_speed.py")
    parser.add_argument("--peer-python", default=sys.executable, help="a Python with ultralytics and openvino")
    parser.add_argument("--fps", default="5")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()

    header = ["Archive", "Peer, s", "Ours, s", "Times the peer", "Decoding alone, s", *STAGES]
    print("|", " | ".join(header), "|\n|" + " --- |" * len(header), flush=True)
    with warm_bench() as bench:
        for archive in options.archives:
            peer, ours, stages = [], [], []
            for _ in range(options.repeats):
                command = [options.peer_python, options.peer, "run", archive, options.fps]
                output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
                peer.append(json.loads(output.splitlines()[-1])["seconds"])
                bench.forget()
                ours.append(bench.timed("index", archive, "--fps", options.fps, "--timings", bench.folder / "stages"))
                stages.append(json.loads((bench.folder / "stages").read_text()))
            figures = [median(peer), median(ours), median(peer) / median(ours), decoding_alone(archive, options.fps)]
            figures += [median(run[stage] for run in stages) for stage in STAGES]
            print(f"| {archive.name} |", " | ".join(f"{figure:.2f}" for figure in figures), "|", flush=True)


if __name__ == "__main__":
    main()
