import logging

import pytest
import torch

from indexer.errors import IndexerError
from indexer.utils import devices


@pytest.fixture
def unsupported_card(monkeypatch):
    """PyTorch lists a card, but has no kernels for it."""

    def launch(*_, **__):
        raise RuntimeError("CUDA error: no kernel image is available for execution on the device\nmore advice")

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch, "ones", launch)
    devices.gpu_problem.cache_clear()
    yield
    devices.gpu_problem.cache_clear()


def test_auto_says_that_it_uses_the_cpu_beside_an_unsupported_card(unsupported_card, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("indexer"), "propagate", True)
    assert devices.choose_device("auto").type == "cpu"
    assert "Using the CPU" in caplog.text and "no kernel image" in caplog.text


def test_asking_for_that_card_is_refused_with_the_cause(unsupported_card):
    with pytest.raises(IndexerError, match=r"cannot run on this GPU \(CUDA error: no kernel image"):
        devices.choose_device("cuda")
