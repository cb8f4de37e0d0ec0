"""Runs the encoder's network on CPUs through OpenVINO: one image on each core, in bfloat16 if the CPU supports it.

The graph is built from the weights directly. Converting the PyTorch network would take a new home half a minute.
"""

import threading
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from indexer.appearance.layout import (
    HEADS,
    NEAR_PATCHES,
    NORM_EPSILON,
    OWN_WEIGHT,
    PATCH,
    PIXEL_DEVIATION,
    PIXEL_MEAN,
    PREFIX_TOKENS,
    SIZES,
    WIDTH,
    Kind,
    depth_of,
    tip_bonus,
)
from indexer.appearance.model_folder import Weights
from indexer.structures.geometry import Floats, Pixels
from indexer.utils.quiet_openvino import openvino

MAX_STREAMS = 4  # few images wait at a time

ops = openvino.opset13
Node = Any


def patches_of(kind: Kind, image: Pixels) -> NDArray[np.intp]:
    """Returns the numbers of the patches to look at. It is not in the graph, where bfloat16 would round the worths."""
    rows, columns = image.shape[0] // PATCH, image.shape[1] // PATCH
    if kind == "scene":
        return np.arange(rows * columns)
    cover = (image[..., 3] > 127).reshape(rows, PATCH, columns, PATCH).sum(axis=(1, 3), dtype=np.float32)
    around = cv2.boxFilter(cover, -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT)
    worth = (around + OWN_WEIGHT * cover).ravel() * cover.size + tip_bonus()
    return np.argsort(-worth)[:NEAR_PATCHES]


def squares_of(image: Pixels) -> Pixels:
    """Returns (patch, channel, pixel) for all patches of an image, row by row."""
    squares = image.reshape(image.shape[0] // PATCH, PATCH, image.shape[1] // PATCH, PATCH, 4)
    return squares.transpose(0, 2, 4, 1, 3).reshape(-1, 4, PATCH**2)


class GraphBuilder:
    """Makes the same calculation as `indexer.appearance.network`, for one image."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights

    def model(self) -> Any:
        """Returns one graph for both kinds. Its inputs are the patches' pixels and their position embeddings."""
        weights = self._weights
        squares = ops.parameter([1, -1, 4, PATCH**2], np.uint8)
        positions = ops.parameter([-1, WIDTH], np.float32)
        colours, mask = ops.variadic_split(ops.convert(squares, np.float32), 2, [3, 1]).outputs()
        cover = ops.multiply(ops.reduce_mean(mask, [3], False), np.float32(1 / 255))
        colours = ops.subtract(colours, np.array(PIXEL_MEAN, np.float32)[:, None])
        colours = ops.divide(colours, np.array(PIXEL_DEVIATION, np.float32)[:, None])

        tokens = self._linear("patches", ops.reshape(colours, [1, -1, 3 * PATCH**2], False))
        tokens = ops.add(tokens, positions)
        tokens = ops.concat([ops.constant(weights["prefix"][None]), tokens], 1)
        for number in range(depth_of(weights)):
            tokens = self._block(f"blocks.{number}", tokens)
        first, _, rest = ops.variadic_split(self._norm("norm", tokens), 1, [1, PREFIX_TOKENS - 1, -1]).outputs()
        share = ops.add(cover, np.float32(1e-4))
        pooled = ops.divide(ops.reduce_sum(ops.multiply(rest, share), [1], True), ops.reduce_sum(share, [1], True))
        return openvino.Model([ops.reshape(ops.concat([first, pooled], 2), [-1], False)], [squares, positions])

    def _block(self, name: str, tokens: Node) -> Node:
        joined = self._linear(f"{name}.attn.qkv", self._norm(f"{name}.norm1", tokens))
        query, key, value = (
            ops.transpose(ops.reshape(part, [1, -1, HEADS, WIDTH // HEADS], False), [0, 2, 1, 3])
            for part in ops.split(joined, 2, 3).outputs()
        )
        attended = ops.transpose(ops.scaled_dot_product_attention(query, key, value), [0, 2, 1, 3])
        attended = self._linear(f"{name}.attn.proj", ops.reshape(attended, [1, -1, WIDTH], False))
        tokens = ops.add(tokens, ops.multiply(attended, self._weights[f"{name}.ls1.gamma"]))
        hidden = ops.gelu(self._linear(f"{name}.mlp.fc1", self._norm(f"{name}.norm2", tokens)), "erf")
        change = ops.multiply(self._linear(f"{name}.mlp.fc2", hidden), self._weights[f"{name}.ls2.gamma"])
        return ops.add(tokens, change)

    def _linear(self, name: str, values: Node) -> Node:
        matrix = self._weights[f"{name}.weight"]
        product = ops.matmul(values, matrix.reshape(len(matrix), -1), False, True)
        return ops.add(product, self._weights[f"{name}.bias"])

    def _norm(self, name: str, values: Node) -> Node:
        normal = ops.mvn(values, [-1], True, NORM_EPSILON, "inside_sqrt")
        return ops.add(ops.multiply(normal, self._weights[f"{name}.weight"]), self._weights[f"{name}.bias"])


class OpenVinoEngine:
    """The `Engine` for CPUs."""

    def __init__(self, weights: Weights, cores: int) -> None:
        streams = min(cores, MAX_STREAMS)
        # The threads are not pinned to cores, because the decoders use the same cores.
        options = {"NUM_STREAMS": streams, "INFERENCE_NUM_THREADS": streams, "ENABLE_CPU_PINNING": False}
        model = openvino.Core().compile_model(GraphBuilder(weights).model(), "CPU", options)
        self._requests = [model.create_infer_request() for _ in range(streams)]
        self._positions = {kind: weights[f"positions.{kind}"] for kind in SIZES}
        self._lock = threading.Lock()
        precision = model.get_property("INFERENCE_PRECISION_HINT").get_type_name()
        self.description = f"OpenVINO on cpu, {precision}"

    def features(self, kind: Kind, images: Pixels) -> Floats:
        requests = self._requests
        features = np.empty((len(images), 2 * WIDTH), np.float32)
        with self._lock:
            for start in range(0, len(images), len(requests)):
                jobs = list(zip(requests, range(start, len(images)), strict=False))
                for request, index in jobs:
                    patches = patches_of(kind, images[index])
                    request.start_async([squares_of(images[index])[None, patches], self._positions[kind][patches]])
                for request, index in jobs:
                    request.wait()
                    features[index] = request.get_output_tensor().data
        return features
