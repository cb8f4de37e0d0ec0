"""Takes the README's pictures of the review page and a report, from the synthetic demo clip."""

from pathlib import Path

from features import review_page
from harness import warm_bench

from indexer.video.drawn_clip import draw_clip

DOCS = Path(__file__).parent.parent / "docs"
NO_ENCODER = 'recipe.encoder = ""'  # as in the demo: the encoder calls a drawn instrument Other


def main() -> None:
    with warm_bench(NO_ENCODER) as bench:
        draw_clip(bench.folder / "demo.mp4")
        (bench.folder / "cases.csv").write_text("file,date,procedure\ndemo,2024-03-12,Synthetic demo")
        bench.configure(NO_ENCODER, 'operations.case_list = "cases.csv"')
        bench.run("index", bench.folder / "demo.mp4", "--fps", "all")
        with review_page() as page:
            page.set_viewport_size({"width": 1200, "height": 860})
            page.locator(".hit").click()
            page.locator(".axis span").nth(2).click()
            page.wait_for_selector("#clock:has-text('0:00:0'):not(:has-text('0:00:00 /'))")
            page.wait_for_selector("#picture[aria-busy=false]")
            page.screenshot(path=DOCS / "review.jpg", quality=85)
            page.goto(page.locator("#report").evaluate("link => link.href"))
            page.screenshot(path=DOCS / "report.png")


if __name__ == "__main__":
    main()
