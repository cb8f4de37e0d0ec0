"""Short trainings on the `drawn` fixture."""

import torch

from indexer.training import fit
from indexer.training.datasets import read_sets
from indexer.training.plan import Plan

CPU = fit.Resources(torch.device("cpu"))  # on a GPU, two trainings never give exactly the same weights


def planned(drawn, **changes):
    plan = Plan.read(drawn / "plan.toml").model_copy(update=changes)
    return plan, read_sets(plan, drawn)


def losses_of(learner, folder):
    losses = []
    fit.fit(learner, 0, folder / "checkpoint.pt", "", lambda done, steps, loss: losses.append(loss), CPU)
    return losses
