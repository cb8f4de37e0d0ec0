"""Runs a PyTorch network on batches of one fixed shape, which several threads fill together."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn.utils.fusion import fuse_conv_bn_eval

from indexer.errors import IndexerError

# A step returns two tensors with a row for each input row: one for the CPU, and one that stays on the device.
Outputs = tuple[Tensor, Tensor]
WARM_UP_RUNS = 2


def fuse_batch_norms(network: nn.Module) -> None:
    """Folds each batch normalisation into the convolution that is registered just before it, for inference."""
    for parent in list(network.modules()):
        children = list(parent.named_children())
        for (conv_name, conv), (norm_name, norm) in pairwise(children):
            if isinstance(conv, nn.Conv2d) and isinstance(norm, nn.BatchNorm2d):
                setattr(parent, conv_name, fuse_conv_bn_eval(conv, norm))
                setattr(parent, norm_name, getattr(norm, "act", nn.Identity()))  # timm's include their activation


class BatchedStep:
    """Any thread may call it. The rows that arrive while the device is busy share the next batch.

    Every batch has the same shape, so the same kernels run, and a row's result does not depend on the other rows.
    On CUDA the step is recorded once as a graph, which then costs one launch instead of hundreds.
    """

    def __init__(self, step: Callable[[Tensor], Outputs], blank_row: Tensor, batch: int) -> None:
        """`blank_row` has the shape, type and device of one input row. The batch shrinks until it fits in memory."""
        self._step = step
        self._graph: torch.cuda.CUDAGraph | None = None
        self._waiting: deque[tuple[Tensor, Future[Outputs]]] = deque()
        self._lock = threading.Lock()
        while True:
            try:
                self._prepare(blank_row, batch)
                return
            except torch.OutOfMemoryError:
                if batch == 1:
                    raise IndexerError("The GPU has no memory left for even one frame.") from None
            batch //= 2
            torch.cuda.empty_cache()

    def __call__(self, rows: Tensor) -> Outputs:
        """Returns the step's outputs for the rows, which may be on the CPU or on the device."""
        result: Future[Outputs] = Future()
        self._waiting.append((rows, result))
        with self._lock:
            if not result.done():
                self._run_waiting()
        return result.result()

    @torch.inference_mode()
    def _prepare(self, blank_row: Tensor, batch: int) -> None:
        self._inputs = blank_row.new_zeros(batch, *blank_row.shape)
        self._outputs = self._run_step()
        if self._inputs.is_cuda:
            for _ in range(WARM_UP_RUNS):  # the libraries set themselves up on first use, which cannot be recorded
                self._run_step()
            graph = torch.cuda.CUDAGraph()
            with torch.cuda.graph(graph, capture_error_mode="thread_local"):
                self._outputs = self._run_step()
            self._graph = graph

    def _run_step(self) -> Outputs:
        with torch.autocast("cuda", torch.half, enabled=self._inputs.is_cuda, cache_enabled=False):
            return self._step(self._inputs)

    def _run_waiting(self) -> None:
        """Runs all the rows that are waiting, and gives each caller its part of the outputs, or the error."""
        requests = [self._waiting.popleft() for _ in range(len(self._waiting))]
        counts = [len(rows) for rows, _ in requests]
        try:
            fetched, kept = self._run([rows for rows, _ in requests])
        except BaseException as error:
            for _, result in requests:
                result.set_exception(error)
            return
        parts = zip(fetched.split(counts), kept.split(counts), strict=True)
        for (_, result), outputs in zip(requests, parts, strict=True):
            result.set_result(outputs)

    @torch.inference_mode()
    def _run(self, requests: list[Tensor]) -> Outputs:
        rows = torch.cat([request.to(self._inputs.device, non_blocking=True) for request in requests])
        fetched, kept = (output.new_empty(len(rows), *output.shape[1:]) for output in self._outputs)
        for start in range(0, len(rows), len(self._inputs)):
            part = rows[start : start + len(self._inputs)]
            self._inputs[: len(part)] = part  # the remaining rows keep older inputs, whose outputs are dropped
            if self._graph:
                self._graph.replay()
            else:
                self._outputs = self._run_step()
            for joined, output in zip((fetched, kept), self._outputs, strict=True):
                joined[start : start + len(part)] = output[: len(part)]
        return fetched.cpu(), kept  # the only wait for the device
