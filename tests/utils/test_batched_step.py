import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from torch import nn

from indexer.detection.tipmask.network import Network, ScoredDetector
from indexer.errors import IndexerError
from indexer.utils.batched_step import BatchedStep, fuse_batch_norms
from indexer.utils.packaged import DEFAULT_MODEL
from tests.support.devices import CUDA


@pytest.mark.parametrize("device", ["cpu", CUDA])
def test_each_thread_gets_the_results_of_its_own_rows(device):
    step = BatchedStep(lambda rows: (rows * 2, rows + 1), torch.zeros(3, device=device), 4)
    requests = [
        torch.randn(1 + number % 9, 3, generator=torch.Generator().manual_seed(number)) for number in range(200)
    ]
    with ThreadPoolExecutor(6) as pool:
        results = list(pool.map(step, requests))
    for rows, (fetched, kept) in zip(requests, results, strict=True):
        assert (fetched.device.type, kept.device.type) == ("cpu", device)
        assert fetched.equal(rows * 2) and kept.cpu().equal(rows + 1)


@pytest.mark.parametrize("fails", [False, True])
def test_rows_that_arrive_while_the_device_is_busy_share_a_batch_and_its_error(fails):
    batches, is_free = [], threading.Event()

    def slow(rows):
        batches.append(set(rows.tolist()))
        if 1 in rows:
            is_free.wait(30)
        if fails and 2 in rows:
            raise RuntimeError("the device is lost")
        return rows, rows

    step = BatchedStep(slow, torch.zeros(()), 4)
    with ThreadPoolExecutor(3) as pool:
        first = pool.submit(step, torch.tensor([1.0]))
        while len(batches) < 2:
            time.sleep(0.01)
        later = [pool.submit(step, torch.tensor([value])) for value in (2.0, 3.0)]
        while len(step._waiting) < 2:
            time.sleep(0.01)
        is_free.set()
    assert batches[1:] == [{0, 1}, {0, 2, 3}]
    assert first.exception() is None
    assert [future.exception() is not None for future in later] == [fails, fails]


def test_the_batch_shrinks_until_it_fits_in_memory():
    def needing(rows_that_fit):
        def step(rows):
            if len(rows) > rows_that_fit:
                raise torch.OutOfMemoryError
            return rows * 2, rows

        return BatchedStep(step, torch.zeros(()), 16)

    assert needing(5)(torch.arange(6.0))[0].tolist() == [0, 2, 4, 6, 8, 10]
    with pytest.raises(IndexerError, match="no memory left"):
        needing(0)


@torch.no_grad()
def test_fusing_removes_every_batch_norm_of_the_default_model_and_keeps_its_outputs():
    network = Network.load(DEFAULT_MODEL / "weights.safetensors")
    images = torch.randint(256, (1, 96, 128, 3), generator=torch.Generator().manual_seed(0))
    before = ScoredDetector(network)(images)
    fuse_batch_norms(network)
    assert not any(isinstance(layer, nn.BatchNorm2d) for layer in network.modules())
    torch.testing.assert_close(ScoredDetector(network)(images), before, atol=1e-3, rtol=1e-3)
