"""Scores Needle-Holder, Clipper and Specimen-Bag on the action clips, each by a model that never saw its operation.

Two models are trained, each without half of the operations. The clips of operations that no model learns from go to
the shipped one. The endovis2017 clips are left out, because every model has learnt from that set's frames.
"""

import argparse
import csv
import io
from pathlib import Path

from harness import Bench, heading, train, warm_bench

from indexer.training.datasets import read_set
from indexer.training.evaluation.measures import ranking_curve
from indexer.training.plan import Plan
from indexer.utils.packaged import DEFAULT_MODEL

FOLDS = 2
ACTIONS = {
    "Needle-Holder": {"knotting", "needleGrasping", "needlePuncture", "suturePulling"},
    "Clipper": {"clipping"},
    "Specimen-Bag": {"packing"},
}
COUNTS = """
    SELECT path, instrument, (SELECT count(*) FROM frames f WHERE f.video_id = files.video_id) AS frames,
           count(score) AS found, coalesce(sum(score), 0) AS score
      FROM files CROSS JOIN instruments LEFT JOIN instrument_frames USING (video_id, instrument)
     GROUP BY path, instrument, files.video_id"""


def action_of(clip: Path) -> str:
    return clip.stem.split("_")[1]


def operation_of(clip: Path) -> str:
    source, _, _, operation = clip.stem.split("_")
    return f"{source}-{operation}"


def index_with(bench: Bench, model: Path, clips: list[Path]) -> list[dict[str, str]]:
    bench.forget()
    bench.configure(f'recipe.model = "{model.absolute()}"')
    bench.run("index", *clips)
    return list(csv.DictReader(io.StringIO(bench.run("sql", "--csv", COUNTS))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the default plan's sets, and videos/actions")
    parser.add_argument("--start", type=Path, required=True, help="the first stage's model, which has seen no clip")
    parser.add_argument("--work", type=Path, required=True, help="a folder for the folds' models")
    parser.add_argument("--steps", type=int, default=1200)
    options = parser.parse_args()

    plan = Plan.read(DEFAULT_MODEL / "training.toml")
    operations = {
        name: sorted({example.operation for example in read_set(name, plan.sets[name], options.data).examples})
        for name in ("suturing", "other-actions")
    }
    ordered = list(dict.fromkeys(operations["suturing"] + operations["other-actions"]))
    clips = [clip for clip in sorted((options.data / "videos/actions").iterdir()) if "endovis2017" not in clip.name]
    judges = {DEFAULT_MODEL: [clip for clip in clips if operation_of(clip) not in ordered]}
    for fold in range(FOLDS):
        held = set(ordered[fold::FOLDS])
        tests = {
            name: plan.sets[name].model_copy(update={"test": tuple(sorted(held & set(own)))})
            for name, own in operations.items()
        }
        folded = plan.model_copy(update={"name": f"fold{fold}", "steps": options.steps, "sets": plan.sets | tests})
        train(folded, options.data, options.work / folded.name, "--start", options.start)
        judges[options.work / folded.name] = [clip for clip in clips if operation_of(clip) in held]

    with warm_bench() as bench:
        rows = [row for model, judged in judges.items() for row in index_with(bench, model, judged)]
    heading("Type", "Its clips", "Other clips", "Ranking AP", "In its clips' frames", "In the others'")
    for name, actions in ACTIONS.items():
        own = [row for row in rows if row["instrument"] == name]
        shows = [action_of(Path(row["path"])) in actions for row in own]
        curve = ranking_curve([float(row["score"]) / int(row["frames"]) for row in own], shows)
        groups = [[row for row, shown in zip(own, shows, strict=True) if shown == wanted] for wanted in (True, False)]
        shares = (
            sum(int(row["found"]) for row in group) / sum(int(row["frames"]) for row in group) for group in groups
        )
        print(f"| {name} | {len(groups[0])} | {len(groups[1])} | {curve.ap:.2f} |", *(f"{x:.1%} |" for x in shares))
    for row in sorted(rows, key=lambda row: row["path"]):
        if row["instrument"] == "Needle-Holder":
            print(f"{Path(row['path']).stem}: Needle-Holder in {row['found']} of {row['frames']} frames")


if __name__ == "__main__":
    main()
