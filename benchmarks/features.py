"""Times each feature on a short operation and a long one, through the command line, Python and the page."""

import argparse
import re
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from harness import INDEXER, Bench, loop, print_columns, warm_bench
from playwright.sync_api import Locator, Page, sync_playwright

from indexer.api import Archive


@contextmanager
def review_page() -> Iterator[Page]:
    """Starts the review page's server, and yields the page in Chromium."""
    with subprocess.Popen([INDEXER, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        link = re.findall(r"http\S+", server.stdout.readline())[0]
        try:
            with sync_playwright() as playwright:
                quiet = ["--disable-background-networking", "--disable-component-update"]
                page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet).new_page()
                page.goto(link)
                yield page
        finally:
            server.terminate()


def measure(bench: Bench, video: Path) -> dict[str, str]:
    """Indexes one video, and returns the time of each feature by its title."""
    figures = {}

    def timed(title: str, work: Callable[[], object]) -> None:
        started = time.perf_counter()
        work()
        figures[title] = f"{time.perf_counter() - started:.2f} s"

    def command(*arguments: object) -> None:
        words = [word for word in arguments if isinstance(word, str) and word != "--out"]  # no paths
        title = " ".join(words)
        timed(f"`{title}`", lambda: bench.run(*arguments))

    bench.forget()
    out = "--out", bench.folder / "out"
    command("index", video)
    timed("`index` again", lambda: bench.run("index", video))
    command("report", video, *out)
    command("export", "coco", *out)
    command("export", "clip", video, "--from", "10", "--to", "20", "--masks", *out)
    archive = Archive()
    ((video_id, frame_index),) = archive.sql("SELECT video_id, max(frame_index) - 60 FROM frames GROUP BY 1")
    timed("Python: a frame near the end", lambda: archive.frame(video_id, frame_index))
    timed("Python: the measures of ten minutes", lambda: archive.measures(video, 0, 600_000))
    with review_page() as page:
        pictures = "[...document.querySelectorAll('#hits img')].slice(0, 8).filter(image => image.naturalWidth).length"
        page.wait_for_selector("#hits .hit")
        page.get_by_role("radio", name="Grasper").check()
        page.wait_for_selector("#hits .hit >> text=Grasper")
        wanted = min(page.locator("#hits .hit").count(), 8)
        timed("Page: the first thumbnails, up to 8", lambda: page.wait_for_function(f"() => {pictures} == {wanted}"))

        def jump(target: Locator) -> None:
            before = page.locator("#picture").get_attribute("data-frame")
            target.click()
            page.wait_for_selector(f"canvas[data-frame]:not([data-frame='{before}'])")

        timed("Page: from a click on a hit to its picture", lambda: jump(page.locator("#hits .hit").nth(wanted - 1)))
        timed("Page: from a click on the timeline to its picture", lambda: jump(page.locator(".axis span").nth(3)))
    bench.run("index", video, "--fps", "0.05")
    command("promote", "1")
    command("purge")
    command("erase", video, "--yes")
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("short", type=Path, help="a video with a Grasper in it")
    parser.add_argument("repeated", type=Path, help="another, which is repeated to make the long operation")
    parser.add_argument("--hours", type=float, default=4)
    options = parser.parse_args()
    with warm_bench() as bench:
        long = loop(options.repeated, round(options.hours * 3600), bench.folder / "long/a.mp4")
        columns = {options.short.name: measure(bench, options.short), f"{options.hours:g} hours": measure(bench, long)}
    print_columns(columns)


if __name__ == "__main__":
    main()
