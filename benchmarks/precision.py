"""Compares every AP on the test operations as shipped, with int8, and in single precision. Prints Markdown."""

import argparse
import tempfile
from pathlib import Path

from harness import heading, print_row

from indexer.detection.loading import load_folder
from indexer.detection.model_folder import PLAN, WEIGHTS
from indexer.detection.tipmask.detector import TipMaskDetector
from indexer.detection.tipmask.layout import input_size
from indexer.detection.tipmask.torch_engine import TorchEngine
from indexer.settings import RuntimeSettings
from indexer.structures.detections import Detector
from indexer.training.datasets import LabelledSet, read_sets
from indexer.training.evaluation.scores import TITLES, score_sets
from indexer.training.plan import Plan
from indexer.utils.packaged import DEFAULT_MODEL


def average_precisions(detector: Detector, sets: list[LabelledSet]) -> dict[tuple[str, str], dict[str, float]]:
    """Returns the mean AP and each type's AP, by set and measure."""
    rows = {}
    for scores in score_sets(detector, sets, "test"):
        for measure, curves in scores.curves.items():
            by_type = {name: curve.ap for name, curve in curves.items()}
            rows[scores.name, TITLES[measure]] = {"mean": scores.mean(measure)} | by_type
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the default plan's sets")
    sets = read_sets(Plan.read(DEFAULT_MODEL / PLAN), parser.parse_args().data, ["test"])
    with tempfile.TemporaryDirectory() as home:
        shipped = load_folder(DEFAULT_MODEL, Path(home), RuntimeSettings())
        fast = average_precisions(shipped, sets)
    exact = average_precisions(
        TipMaskDetector(TorchEngine(DEFAULT_MODEL / WEIGHTS, input_size(shipped.spec), "cpu"), shipped.spec), sets
    )
    heading("Set", "Measure", "Single precision", shipped.description, "The type that loses most")
    for key, row in exact.items():
        loss, name = max((ap - fast[key][name], name) for name, ap in row.items())
        print_row(*key, f"{row['mean']:.3f}", f"{fast[key]['mean']:.3f}", f"{name}, {loss:.3f}")


if __name__ == "__main__":
    main()
