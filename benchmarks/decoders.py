"""Processor seconds of each decoder for some videos, as the indexer uses them. Prints Markdown."""

import argparse
import os
from pathlib import Path

from harness import heading

from indexer.pipeline.decoder import Decoder
from indexer.pipeline.decoder_messages import ReadRequest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("videos", nargs="+", type=Path)
    parser.add_argument("--fps", default="5")
    options = parser.parse_args()
    heading("Video", "PyAV", "decord")
    with Decoder() as decoder:
        for video in options.videos:
            cells = []
            for name in ("pyav", "decord"):
                for _ in decoder.read(ReadRequest.at_rate(os.fsencode(video), options.fps, 0, name, 1)):
                    pass
                assert decoder.finished
                cells.append(f"{decoder.finished.cpu_seconds:.2f} s" if decoder.finished.decoder == name else "refused")
            print(f"| {video.name} |", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
