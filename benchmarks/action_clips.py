"""Scores Needle-Holder, Clipper and Specimen-Bag on the action clips, each by a model that never saw its operation.

Two models are trained, each without half of the operations. The shipped model scores the clips of the operations that
no model learns from. The endovis2017 clips are left out, because every model has learnt from that set's frames.
"""

import argparse
import csv
import io
from pathlib import Path

from harness import Bench, heading, print_row, train, warm_bench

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

Row = dict[str, str]  # of COUNTS


def action_of(clip: Path) -> str:
    return clip.stem.split("_")[1]


def operation_of(clip: Path) -> str:
    source, _, _, operation = clip.stem.split("_")
    return f"{source}-{operation}"


def index_with(bench: Bench, model: Path, clips: list[Path]) -> list[Row]:
    """Indexes the clips with a model, and returns a row for each clip and type."""
    bench.forget()
    bench.configure(f'recipe.model = "{model.absolute()}"')
    bench.run("index", *clips)
    return list(csv.DictReader(io.StringIO(bench.run("sql", "--csv", COUNTS))))


def share_of_frames(rows: list[Row]) -> str:
    """Returns the share of these clips' frames in which the type was detected."""
    detected = sum(int(row["found"]) for row in rows)
    frames = sum(int(row["frames"]) for row in rows)
    return f"{detected / frames:.1%}"


def print_scores(rows: list[Row]) -> None:
    heading("Type", "Its clips", "Other clips", "Ranking AP", "In its clips' frames", "In the others'")
    for name, actions in ACTIONS.items():
        of_type = [row for row in rows if row["instrument"] == name]
        its_clips = [row for row in of_type if action_of(Path(row["path"])) in actions]
        other_clips = [row for row in of_type if row not in its_clips]
        scores = [float(row["score"]) / int(row["frames"]) for row in of_type]
        curve = ranking_curve(scores, [row in its_clips for row in of_type])
        shares = [share_of_frames(its_clips), share_of_frames(other_clips)]
        print_row(name, len(its_clips), len(other_clips), f"{curve.ap:.2f}", *shares)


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
    clips_by_model = {DEFAULT_MODEL: [clip for clip in clips if operation_of(clip) not in ordered]}
    for fold in range(FOLDS):
        held_out = set(ordered[fold::FOLDS])
        tests = {
            name: plan.sets[name].model_copy(update={"test": tuple(sorted(held_out & set(own)))})
            for name, own in operations.items()
        }
        fold_plan = plan.model_copy(update={"name": f"fold{fold}", "steps": options.steps, "sets": plan.sets | tests})
        train(fold_plan, options.data, options.work / fold_plan.name, "--start", options.start)
        clips_by_model[options.work / fold_plan.name] = [clip for clip in clips if operation_of(clip) in held_out]

    with warm_bench() as bench:
        rows = [row for model, its_clips in clips_by_model.items() for row in index_with(bench, model, its_clips)]
    print_scores(rows)
    for row in sorted(rows, key=lambda row: row["path"]):
        if row["instrument"] == "Needle-Holder":
            print(f"{Path(row['path']).stem}: Needle-Holder in {row['found']} of {row['frames']} frames")


if __name__ == "__main__":
    main()
