"""Takes the README's pictures of the review page and a report, from the synthetic demo clip."""

from pathlib import Path

from features import review_page
from harness import warm_bench

from indexer.video.drawn_clip import draw_clip

DOCS = Path(__file__).parent.parent / "docs"


def main() -> None:
    with warm_bench() as bench:
        draw_clip(bench.folder / "demo.mp4")
        (bench.folder / "cases.csv").write_text("file,date,procedure\ndemo,2024-03-12,Synthetic demo")
        bench.configure('operations.case_list = "cases.csv"')
        bench.run("index", bench.folder / "demo.mp4", "--fps", "all")
        with review_page() as page:
            page.set_viewport_size({"width": 1100, "height": 760})
            page.locator(".hit").click()
            page.locator(".axis span").nth(2).click()
            page.wait_for_selector("#clock:has-text('0:00:0'):not(:has-text('0:00:00 /'))")
            page.screenshot(path=DOCS / "review.jpg", quality=85)
            page.goto(page.locator("#report").evaluate("link => link.href"))
            page.screenshot(path=DOCS / "report.png", full_page=True)


if __name__ == "__main__":
    main()
