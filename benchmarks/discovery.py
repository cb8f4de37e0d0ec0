"""Times finding many files for the first time, and again when none has changed."""

import argparse

from harness import warm_bench

from indexer.video.drawn_clip import draw_clip


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=100_000)
    files = parser.parse_args().files
    with warm_bench() as bench:
        draw_clip(bench.folder / "clip.mp4", seconds=1)
        clip = (bench.folder / "clip.mp4").read_bytes()
        for number in range(files):
            path = bench.folder / "archive" / str(number // 20) / f"{number}.mp4"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(clip + b"\0\0\0\x0cfree" + number.to_bytes(4))  # an ignored box makes each one distinct
        bench.configure('archive.roots = ["archive"]', "archive.settle_seconds = 0")
        for state in ("new", "unchanged"):
            seconds = bench.timed("task", "discover", stdin='{"retry": false}')
            print(f"{files:,} {state} files: {seconds:.1f} s", flush=True)
        print(f"status: {bench.timed('status'):.1f} s")


if __name__ == "__main__":
    main()
