"""Runs the network on CPUs through OpenVINO: one image on each core at a time, in bfloat16 if the CPU supports it."""

import fcntl
import logging
import shutil
import subprocess
import sys
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from indexer.detection.tipmask.engine import Cells
from indexer.detection.tipmask.layout import DEFAULT_INPUT
from indexer.detection.tipmask.pooling import pooled
from indexer.errors import IndexerError
from indexer.structures.geometry import Floats, Pixels, Size
from indexer.utils.cpu_models import compiled, on_cores
from indexer.utils.quiet_openvino import openvino

EXPORT_FORMAT = 2  # increase it whenever `export` would write something else for the same weights
MAX_STREAMS = 8  # more than the interpreter can feed would only take memory

log = logging.getLogger(__name__)


def exported(weights: Path, size: Size) -> Path:
    """Returns the folder with the network converted for that input size. The first caller converts it."""
    name = f"openvino-{openvino.__version__.partition('-')[0]}-{EXPORT_FORMAT}"
    if size != DEFAULT_INPUT:
        name += f"-{size.width}x{size.height}"
    folder = weights.with_name(name)
    with weights.open("rb") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            log.info("Compiling the model for this CPU; that happens once.")
            unfinished = weights.with_name("unfinished")
            shutil.rmtree(unfinished, ignore_errors=True)
            unfinished.mkdir()
            command = [sys.executable, "-P", "-m", "indexer.detection.tipmask.export", str(weights), str(unfinished)]
            command += [str(size.width), str(size.height)]
            done = subprocess.run(command, capture_output=True, text=True, pass_fds=[lock.fileno()], check=False)
            if done.returncode:
                raise IndexerError(f"The model could not be compiled:\n{done.stderr[-2000:]}")
            unfinished.rename(folder)
    return folder


class Requests(threading.local):
    """Each thread's own requests to one compiled model, which share the model's cores."""

    def __init__(self, model: Any) -> None:
        self._model = model
        self._requests: list[Any] = []
        self._inputs: list[Any] = []
        self._outputs: list[list[Any]] = []

    def run(self, jobs: Pixels | Sequence[Floats]) -> list[list[Any]]:
        """Returns the outputs of each job. They are valid until the next call."""
        while len(self._requests) < len(jobs):
            request = self._model.create_infer_request()
            self._requests.append(request)
            self._inputs.append(request.get_input_tensor().data)
            self._outputs.append([tensor.data for tensor in request.output_tensors])
        for request, buffer, job in zip(self._requests, self._inputs, jobs, strict=False):
            buffer[0] = job
            request.start_async()
        for request in reversed(self._requests[: len(jobs)]):
            request.wait()
        return self._outputs[: len(jobs)]


class OpenVinoEngine:
    """The `Engine` for CPUs."""

    def __init__(self, weights: Path, size: Size, cores: int) -> None:
        folder = exported(weights, size)
        options = on_cores(min(cores, MAX_STREAMS))
        detector = compiled(lambda: folder / "detector.xml", options, folder / "detector")
        masks = compiled(lambda: folder / "masks.xml", options, folder / "masks")
        self._detector = Requests(detector)
        self._masks = Requests(masks)
        precision = detector.get_property("INFERENCE_PRECISION_HINT").get_type_name()
        self.description = f"OpenVINO on cpu, int8 and {precision}"
        # The bindings set things up on first use, and deadlock if two threads get there together.
        blank = self.detect(np.zeros((1, size.height, size.width, 3), np.uint8))
        self.masks(blank.features, np.zeros((1, 5), np.float32))

    def detect(self, images: Pixels) -> Cells:
        *cells, features = zip(*self._detector.run(images), strict=True)
        return Cells._make([*map(np.concatenate, cells), features])

    def masks(self, features: tuple[Floats, ...], regions: Floats) -> Floats:
        jobs = pooled([features[int(number)][0] for number in regions[:, 0]], regions[:, 1:])
        return np.concatenate([logits for (logits,) in self._masks.run(jobs)])
