"""Runs the small networks of this package on one CPU core. They are stored in OpenVINO's own format."""

import threading
from pathlib import Path

import numpy as np

from indexer.structures.geometry import Floats, Pixels, Size
from indexer.utils.cpu_models import compiled, on_cores
from indexer.utils.quiet_openvino import openvino


class SmallNetwork:
    """A network with one image as its input and one output. Any thread may call it."""

    def __init__(self, path: Path, size: Size | None = None) -> None:
        """`size` replaces the stored input size, for a network that takes any."""
        model = openvino.Core().read_model(path)
        if size:
            model.reshape([1, size.height, size.width, 3])
        self._request = compiled(lambda: model, on_cores(1)).create_infer_request()
        self._input = self._request.get_input_tensor().data
        self._output = self._request.get_output_tensor().data
        self._lock = threading.Lock()

    def __call__(self, image: Pixels) -> Floats:
        """Returns the output for an image of the network's input size, without the batch axis."""
        with self._lock:
            self._input[0] = image
            self._request.start_async()
            self._request.wait()
            return np.array(self._output[0], np.float32)
