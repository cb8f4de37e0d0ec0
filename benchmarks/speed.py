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

from harness import heading, warm_bench

from indexer.pipeline.decoder import Decoder
from indexer.pipeline.decoder_messages import ReadRequest

STAGES = "decode", "network", "detect", "track", "recover", "encode", "store"


def decoding_alone(archive: Path, fps: str) -> float:
    """Our own decoders, with all cores between them and nobody using their pictures."""
    files, cores = sorted(archive.iterdir()), len(os.sched_getaffinity(0))
    lanes = min(len(files), cores)

    def decode(paths: list[Path]) -> None:
        with Decoder() as decoder:
            for path in paths:
                for _ in decoder.read(ReadRequest.at_rate(os.fsencode(path), fps, 0, "pyav", cores // lanes)):
                    pass

    started = time.perf_counter()
    with ThreadPoolExecutor(lanes) as pool:
        list(pool.map(decode, (files[lane::lanes] for lane in range(lanes))))
    return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archives", nargs="+", type=Path, help="folders of videos at 25 frames a second")
    parser.add_argument("--peer", type=Path, required=True, help="peer_speed.py")
    parser.add_argument("--peer-python", default=sys.executable, help="a Python with ultralytics and openvino")
    parser.add_argument("--fps", nargs="+", default=["5"])
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()

    heading("Archive", "Rate", "Peer, s", "Ours, s", "Times the peer", "Decoding alone, share of ours", *STAGES)
    with warm_bench() as bench:
        for fps, archive in ((fps, archive) for fps in options.fps for archive in options.archives):
            peer, ours, stages = [], [], []
            for _ in range(options.repeats):
                command = [options.peer_python, options.peer, "run", archive, fps]
                output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
                peer.append(json.loads(output.splitlines()[-1])["seconds"])
                bench.forget()
                ours.append(bench.timed("index", archive, "--fps", fps, "--timings", bench.folder / "stages"))
                stages.append(json.loads((bench.folder / "stages").read_text()))
            share = decoding_alone(archive, fps) / median(ours)
            cells = [
                archive.name,
                fps,
                f"{median(peer):.1f}",
                f"{median(ours):.1f}",
                f"{median(peer) / median(ours):.2f}",
            ]
            cells += [f"{share:.0%}", *(f"{median(run.get(stage, 0) for run in stages):.1f}" for stage in STAGES)]
            print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
