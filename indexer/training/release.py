"""From a plan to a model folder: weights, thresholds, scores and the card."""

import hashlib
from collections.abc import Callable
from pathlib import Path

from indexer.errors import IndexerError
from indexer.records.recipe import ModelSpec
from indexer.settings import RuntimeSettings
from indexer.training.card import write_card
from indexer.training.datasets import read_sets
from indexer.training.fit import fit
from indexer.training.plan import Plan
from indexer.training.scoring import choose_thresholds, score_sets
from indexer.vision.detect import Detector, load_detector
from indexer.vision.model_folder import SPEC, WEIGHTS


def train_model(
    plan_file: Path,
    data: Path,
    out: Path,
    home: Path,
    runtime: RuntimeSettings,
    report: Callable[[int, int, float], None],
) -> None:
    plan = Plan.read(plan_file)
    sets = read_sets(plan, data)
    if {labelled.has_masks for labelled in sets if labelled.plan.val} != {True, False}:
        raise IndexerError("The thresholds need `val` operations in both a set with tip boxes and a set with masks.")
    out.mkdir(parents=True, exist_ok=True)
    fit(plan, sets, out / "checkpoint.pt", report).save(out / WEIGHTS)

    weights = (out / WEIGHTS).read_bytes()
    digest = hashlib.sha256(weights).hexdigest()
    spec = ModelSpec(
        name=f"{plan.name}-{digest[:6]}",
        sha256=digest,
        types=plan.types,
        free_standing=plan.free_standing,
        min_score=0.5,
        min_type_score=0.5,
    )
    untuned = load_detector(spec, lambda: weights, home, runtime)
    detector = Detector(untuned.engine, spec.model_copy(update=choose_thresholds(untuned, sets)))
    (out / SPEC).write_text(detector.spec.model_dump_json(indent=2) + "\n")
    (out / "training.toml").write_bytes(plan_file.read_bytes())
    write_card(out / "README.md", plan, sets, detector, score_sets(detector, sets, "test"))
