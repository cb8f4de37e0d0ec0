"""Times all of indexing except the networks, on one core and on all cores. Prints Markdown.

That is the speed which a GPU could reach at most. A first run records the outputs of the detector and the encoder, and
the timed runs replay them. The two small networks in the decoder processes run as usual, as they do beside a GPU.
"""

import argparse
import os
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from harness import Bench, heading, print_row, warm_bench

from indexer.appearance.openvino_engine import OpenVinoEngine as EncoderEngine
from indexer.cli.indexing import index_paths
from indexer.context import open_context
from indexer.detection.tipmask.openvino_engine import OpenVinoEngine as DetectorEngine
from indexer.pipeline.decoder import Decoder
from indexer.structures.geometry import Pixels
from indexer.utils.lifetime import collect_garbage_seldom

KEY_STRIDE = 16  # every so many pixels are enough to tell two batches apart


def key_of(images: Pixels) -> int:
    return zlib.crc32(images[:, ::KEY_STRIDE, ::KEY_STRIDE].tobytes())


def replay_networks() -> None:
    """Makes the engines run a network only for inputs that they have not had before."""
    recorded: dict[object, Any] = {}
    detect, masks, features = DetectorEngine.detect, DetectorEngine.masks, EncoderEngine.features

    def once(key: object, run: Callable[[], Any]) -> Any:
        if key not in recorded:
            recorded[key] = run()
        return recorded[key]

    def replayed_detect(engine: DetectorEngine, images: Pixels) -> Any:
        def run() -> Any:
            cells = detect(engine, images)
            return cells._replace(features=np.array(cells.features))  # the engine reuses their memory

        return once(key_of(images), run)

    def replayed_masks(engine: DetectorEngine, maps: Any, regions: Any) -> Any:
        return once((id(maps), regions.tobytes()), lambda: masks(engine, maps, regions))

    def replayed_features(engine: EncoderEngine, kind: Any, images: Pixels) -> Any:
        return once((kind, key_of(images)), lambda: features(engine, kind, images))

    DetectorEngine.detect, DetectorEngine.masks = replayed_detect, replayed_masks  # type: ignore[assignment,method-assign]
    EncoderEngine.features = replayed_features  # type: ignore[assignment,method-assign]


def samples_per_second(bench: Bench, archive: Path, cores: list[int]) -> float:
    bench.forget()
    os.sched_setaffinity(0, cores)
    started = time.perf_counter()
    with Decoder() as decoder:
        index_paths(open_context(), [archive], [decoder])
    seconds = time.perf_counter() - started
    with bench.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM archive.frames")
        return cursor.fetchone()[0] / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path, help="a folder with at least as many videos as there are cores")
    archive = parser.parse_args().archive
    cores = sorted(os.sched_getaffinity(0))
    collect_garbage_seldom()
    replay_networks()
    with warm_bench('runtime.device = "cpu"') as bench:
        heading("Run", "Cores", "Samples a second")
        for title, used in (("With the networks", cores), ("Replayed", cores[:1]), ("Replayed", cores)):
            print_row(title, len(used), f"{samples_per_second(bench, archive, used):.0f}")


if __name__ == "__main__":
    main()
