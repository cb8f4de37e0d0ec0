"""Checks the measures of motion on known paths, and on real clips at two rates. Prints Markdown.

The method's thresholds were chosen on the DEVELOPMENT clips, so those are left out. The known paths are those of
the tests.
"""

import argparse
import csv
import io
import json
import shutil
from pathlib import Path

from harness import Bench, heading, print_row, warm_bench

from indexer.detection.loading import load_folder
from indexer.settings import RuntimeSettings
from indexer.utils.packaged import DEFAULT_MODEL
from tests.support.cut_outs import Studio, jerks, length_of, loop
from tests.support.filming import frames_of

DEVELOPMENT = {
    "cholecystectomy_22",
    "CholecT50_aspiration_0_VID02",
    "GraSP_aspiration_9_case041",
    "GraSP_knotting_44_case041",
    "MultiBypass140_dissection_0_BBP01",
    "MultiBypass140_suturePulling_7_SBP05",
    "autolaparo_dissection_0_vid10",
    "autolaparo_knotting_0_vid08",
    "endovis2017_knotting_1_dataset3",
    "heicoProctocolectomy_aspiration_0_vid3",
}
CUT_OUT_SOURCE = "faults/pictures/frozen.mp4"
TOTALS = """
    SELECT path, path_length, sudden_movements, coordination, measured_share, in_use_ms
      FROM measures JOIN videos USING (operation) JOIN files USING (video_id) WHERE instrument IS NULL AND part = 1"""

Totals = dict[str, dict[str, float | None]]  # by the name of each operation's folder


def index(bench: Bench, folder: Path, fps: str) -> Totals:
    """Indexes the folder, prints the stage's cost, and returns each operation's measures."""
    bench.forget()
    bench.run("index", folder, "--fps", fps, "--timings", timings := bench.folder / "timings.json")
    rows = list(csv.DictReader(io.StringIO(bench.run("sql", "--csv", TOTALS))))
    samples = int(bench.run("sql", "--csv", "SELECT sum(samples) FROM videos").split()[1])
    costs = {stage: 1000 * seconds / samples for stage, seconds in json.loads(timings.read_text()).items()}
    print(f"At --fps {fps}: {costs['motion']:.2f} ms of CPU a sample, of {sum(costs.values()):.1f} ms in all.\n")
    return {
        Path(row.pop("path")).parent.name: {column: float(text) if text else None for column, text in row.items()}
        for row in rows
    }


def shown(value: float | None, form: str) -> str:
    return "withheld" if value is None else format(value, form)


def known_paths(bench: Bench, data: Path) -> None:
    detector = load_folder(DEFAULT_MODEL, bench.folder / "home", RuntimeSettings(device="cpu"))
    Studio(frames_of(data / CUT_OUT_SOURCE)[0], data, detector).film_trials(bench.folder / "trials")
    true_paths = {"frozen": 0, "pan": 0, "together": 2 * length_of(loop), "jerks": length_of(jerks), "apart": None}
    found = index(bench, bench.folder / "trials", "5")
    heading("Trial", "True path", "Path", "Sudden movements", "Coordination")
    for trial, true_path in true_paths.items():
        forms = {"path_length": ".2f", "sudden_movements": ".0f", "coordination": ".2f"}
        cells = [shown(found[trial][column], form) for column, form in forms.items()]
        print_row(trial, "" if true_path is None else f"{true_path:.2f}", *cells)
    print()


def real_clips(bench: Bench, clips: list[Path]) -> None:
    for clip in clips:
        (bench.folder / "real" / clip.stem).mkdir(parents=True)
        shutil.copyfile(clip, bench.folder / "real" / clip.stem / clip.name)
    sampled, complete = (index(bench, bench.folder / "real", fps) for fps in ("5", "all"))
    forms = {"path_length": ".2f", "sudden_movements": ".0f"}
    heading("Clip", "Path at 5", "At all", "Sudden movements at 5", "At all", "Measured at 5")
    for name in sorted(sampled):
        cells = [shown(found[name][column], form) for column, form in forms.items() for found in (sampled, complete)]
        print_row(name, *cells, shown(sampled[name]["measured_share"], ".0%"))
    both = [name for name in sampled if None not in (sampled[name]["path_length"], complete[name]["path_length"])]
    sums = [
        format(sum(found[name][column] or 0 for name in both), form)
        for column, form in forms.items()
        for found in (sampled, complete)
    ]
    in_use_ms = sum(clip["in_use_ms"] or 0 for clip in sampled.values())
    measured_ms = sum((clip["in_use_ms"] or 0) * (clip["measured_share"] or 0) for clip in sampled.values())
    print_row("All", *sums, f"{measured_ms / in_use_ms:.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with videos/ and faults/")
    data = parser.parse_args().data
    clips = [*(data / "videos/full-size").iterdir(), *(data / "videos/actions").iterdir()]
    with warm_bench('recipe.encoder = ""') as bench:
        known_paths(bench, data)
        real_clips(bench, [clip for clip in clips if clip.stem not in DEVELOPMENT])


if __name__ == "__main__":
    main()
