"""Times `evaluate`, and the training loader beside a whole step of training. Prints Markdown."""

import argparse
import time
from itertools import pairwise
from pathlib import Path
from statistics import median

import numpy as np
import torch
from harness import print_columns, warm_bench

from indexer.detection.model_folder import PLAN
from indexer.training.datasets import read_sets
from indexer.training.fit import Resources, fit
from indexer.training.pictures import load
from indexer.training.plan import Plan
from indexer.training.tipmask.batches import Batches
from indexer.training.tipmask.learner import BATCH_IMAGES, WholeLearner
from indexer.utils.packaged import DEFAULT_MODEL

STEPS = 30


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the default plan's sets")
    data = parser.parse_args().data
    plan = Plan.read(DEFAULT_MODEL / PLAN).model_copy(update={"steps": STEPS})
    # The model-labelled sets are there only once `label` has made them.
    plan = plan.model_copy(update={"sets": {name: item for name, item in plan.sets.items() if item.test or item.val}})
    sets = read_sets(plan, data)
    figures = {}
    with warm_bench() as bench:
        for split in ("val", "test"):
            frames = sum(len(labelled.split(split)) for labelled in sets)
            seconds = bench.timed("evaluate", data, "--split", split, "--page", bench.folder / "page.html")
            figures[f"`evaluate --page`, {frames:,} frames"] = f"{seconds:.0f} s"

        batches = Batches(plan, sets, BATCH_IMAGES)
        load.cache_clear()
        for source in ("files", "memory"):
            started = time.perf_counter()
            for step in range(STEPS):
                batches.draw(np.random.default_rng([plan.seed, step]))
            seconds = (time.perf_counter() - started) / STEPS
            figures[f"The loader: {BATCH_IMAGES} images from {source}"] = f"{seconds:.2f} s"

        ends: list[float] = []
        learner = WholeLearner(plan, sets, DEFAULT_MODEL)
        checkpoint, resources = bench.folder / "checkpoint.pt", Resources(torch.device("cpu"))
        fit(learner, plan.seed, checkpoint, "", lambda *_: ends.append(time.perf_counter()), resources)
        step_seconds = [later - earlier for earlier, later in pairwise(ends)]
        figures["A step of training, with its loading"] = f"{median(step_seconds):.2f} s"
    print_columns({"Time": figures})


if __name__ == "__main__":
    main()
