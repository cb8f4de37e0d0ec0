import subprocess
import sys
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np
import pytest
import torch
from torch import nn

from indexer.training import fit
from indexer.training.feeding import batches_from
from tests.support.devices import CUDA
from tests.support.needs import ROOT


class Points(NamedTuple):
    inputs: np.ndarray
    targets: dict


class LineLearner(fit.Learner):
    """Learns y = 3x."""

    def __init__(self, steps):
        super().__init__(nn.Linear(1, 1, bias=False), None, steps)
        self.rates = []

    def make_optimiser(self):
        return torch.optim.SGD(self.parameters(), 0.2)

    def rate_factor(self, step):
        self.rates.append(fit.warm_cosine(step, self.steps))
        return self.rates[-1]

    def draw(self, step, random):
        inputs = random.normal(size=(32, 1)).astype(np.float32)
        return Points(inputs, {"y": [3 * inputs]})

    def loss(self, batch, step, random, device):
        return (self.network(batch.inputs).float() - batch.targets["y"][0]).square().mean()


def compare_batches_of_workers():
    draw, cpu = LineLearner(1).draw, torch.device("cpu")
    alone, shared = batches_from(0, draw, 7, cpu, workers=0), batches_from(3, draw, 7, cpu, workers=2)
    expected = [next(alone).inputs for _ in range(8)]
    assert not expected[0].equal(expected[1])
    assert all(next(shared).inputs.equal(inputs) for inputs in expected[3:])


def test_worker_processes_draw_the_same_batches_from_any_step_on():
    """It runs in a new interpreter. Forking this one, with all the threads that other tests have left, can crash it."""
    script = "from tests.training.test_fit import compare_batches_of_workers; compare_batches_of_workers()"
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True, timeout=120)


@pytest.mark.parametrize("device", ["cpu", CUDA])
def test_a_learner_learns_on_each_device(tmp_path, device):
    learner, reported = LineLearner(110), []
    resources = fit.Resources(torch.device(device), cores=3)
    fit.fit(learner, 0, tmp_path / "checkpoint.pt", "", lambda done, *_: reported.append(done), resources)
    assert learner.network.weight.item() == pytest.approx(3, abs=0.05)
    assert reported[-1] == 110


def test_a_training_by_the_clock_uses_its_time_and_ends_its_schedule_even_if_interrupted(tmp_path, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(fit, "time", SimpleNamespace(monotonic=lambda: now[0]))

    def take_half_a_second(done, *_):
        now[0] += 0.5
        if done == 130 and now[0] < 1000:
            raise KeyboardInterrupt

    learner, resources = LineLearner(5), fit.Resources(torch.device("cpu"), minutes=2)
    with pytest.raises(KeyboardInterrupt):
        fit.fit(learner, 0, tmp_path / "checkpoint.pt", "", take_half_a_second, resources)
    now[0] = 1000
    fit.fit(learner, 0, tmp_path / "checkpoint.pt", "", take_half_a_second, resources)
    assert learner.steps == pytest.approx(240, abs=2)
    assert learner.rates[-1] < 0.02
