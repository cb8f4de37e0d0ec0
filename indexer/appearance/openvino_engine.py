"""Runs the encoder's network on CPUs through OpenVINO: one image on each core, with 8-bit matrix products.

The graph is built from the weights directly. Converting the PyTorch network would take a new home half a minute.
"""

import threading
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from indexer.appearance.layout import (
    FEATURES,
    HEADS,
    MIN_COVER,
    NORM_EPSILON,
    OWN_WEIGHT,
    PATCH,
    PATCHES,
    PIXEL_DEVIATION,
    PIXEL_MEAN,
    PREFIX_TOKENS,
    SIZES,
    WIDTH,
    Kind,
    depth_of,
    part_shares,
    tip_bonus,
)
from indexer.appearance.model_folder import Weights, rounded_matrix
from indexer.structures.geometry import Floats, Pixels
from indexer.utils.cpu_models import compiled, on_cores
from indexer.utils.quiet_openvino import openvino

GRAPH_FORMAT = 1  # increase it whenever `GraphBuilder` would make another graph of the same weights
MAX_STREAMS = 4  # few images wait at a time

ops = openvino.opset13
Node = Any


def patches_of(kind: Kind, image: Pixels) -> NDArray[np.intp]:
    """Returns the numbers of the patches to look at."""
    rows, columns = image.shape[0] // PATCH, image.shape[1] // PATCH
    if kind == "scene":
        return np.arange(rows * columns)
    cover = (image[..., 3] > 127).reshape(rows, PATCH, columns, PATCH).sum(axis=(1, 3), dtype=np.float32)
    around = cv2.boxFilter(cover, -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT)
    worth = (around + OWN_WEIGHT * cover).ravel() * cover.size + tip_bonus()
    return np.argsort(-worth)[:PATCHES]


def squares_of(image: Pixels) -> Pixels:
    """Returns (patch, channel, pixel) for all patches of an image, row by row."""
    squares = image.reshape(image.shape[0] // PATCH, PATCH, image.shape[1] // PATCH, PATCH, 4)
    return squares.transpose(0, 2, 4, 1, 3).reshape(-1, 4, PATCH**2)


def pooled(tokens: Floats, squares: Pixels, shares: Floats) -> Floats:
    """Returns one image's features, from the graph's output, its patches, and their `part_shares`."""
    weights = (squares[:, 3].mean(axis=1, dtype=np.float32) / 255 + MIN_COVER) * shares
    parts = weights / weights.sum(axis=1, keepdims=True) @ tokens[PREFIX_TOKENS:]
    return np.concatenate([tokens[0], parts.ravel()])


class GraphBuilder:
    """Makes the same calculation as `indexer.appearance.network`, for one image."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights

    def model(self) -> Any:
        """Returns one graph for both kinds, from the patches' colours and position embeddings to the last tokens."""
        weights = self._weights
        squares = ops.parameter([1, PATCHES, 3, PATCH**2], np.uint8)
        positions = ops.parameter([PATCHES, WIDTH], np.float32)
        colours = ops.subtract(ops.convert(squares, np.float32), np.array(PIXEL_MEAN, np.float32)[:, None])
        colours = ops.divide(colours, np.array(PIXEL_DEVIATION, np.float32)[:, None])
        colours = ops.reshape(colours, [1, PATCHES, -1], False)
        tokens = ops.matmul(colours, weights["patches.weight"].reshape(WIDTH, -1), False, True)
        tokens = ops.add(ops.add(tokens, weights["patches.bias"]), positions)
        tokens = ops.concat([ops.constant(weights["prefix"][None]), tokens], 1)
        for number in range(depth_of(weights)):
            tokens = self._block(f"blocks.{number}", tokens)
        return openvino.Model([self._norm("norm", tokens)], [squares, positions])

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
        """Returns a linear layer in 8-bit integers. Each token has a scale of its own, since a few are very large."""
        steps, scale, balance = rounded_matrix(self._weights, f"{name}.weight")
        outputs, inputs = steps.shape
        values = ops.multiply(values, 1 / balance)
        largest = ops.add(ops.reduce_max(ops.absolute(values), [-1], True), np.float32(1e-6))
        low, high = np.float32(-128 / 127), np.float32(1)
        values = ops.fake_quantize(ops.multiply(values, ops.divide(high, largest)), low, high, low, high, 256)
        # As a convolution, because OpenVINO's integer matrix product is no faster than floats without VNNI.
        image = ops.transpose(ops.reshape(values, [1, 1, -1, inputs], False), [0, 3, 1, 2])
        kernel = ops.multiply(ops.convert(ops.constant(steps[..., None, None]), np.float32), scale[..., None, None])
        product = ops.convolution(image, kernel, [1, 1], [0, 0], [0, 0], [1, 1])
        product = ops.reshape(ops.transpose(product, [0, 2, 3, 1]), [1, -1, outputs], False)
        return ops.add(ops.multiply(product, largest), self._weights[f"{name}.bias"])

    def _norm(self, name: str, values: Node) -> Node:
        normal = ops.mvn(values, [-1], True, NORM_EPSILON, "inside_sqrt")
        return ops.add(ops.multiply(normal, self._weights[f"{name}.weight"]), self._weights[f"{name}.bias"])


class OpenVinoEngine:
    """The `Engine` for CPUs."""

    def __init__(self, weights: Weights, cores: int, cache_folder: Path | None = None) -> None:
        """`cache_folder` must belong to these weights alone."""
        streams = min(cores, MAX_STREAMS)
        # Not bfloat16 for the rest, so that all CPUs make the same calculation.
        options = on_cores(streams) | {"INFERENCE_PRECISION_HINT": "f32"}
        cache = cache_folder / f"encoder-{GRAPH_FORMAT}" if cache_folder else None
        model = compiled(GraphBuilder(weights).model, options, cache)
        self._requests = [model.create_infer_request() for _ in range(streams)]
        self._positions = {kind: weights[f"positions.{kind}"] for kind in SIZES}
        self._lock = threading.Lock()
        self.description = "OpenVINO on cpu, int8 and f32"

    def features(self, kind: Kind, images: Pixels) -> Floats:
        features, shares = np.empty((len(images), FEATURES), np.float32), part_shares(kind)
        with self._lock:
            for start in range(0, len(images), len(self._requests)):
                jobs = []
                for request, index in zip(self._requests, range(start, len(images)), strict=False):
                    patches = patches_of(kind, images[index])
                    squares = squares_of(images[index])[patches]
                    request.start_async([squares[None, :, :3].copy(), self._positions[kind][patches]])
                    jobs.append((request, index, squares, shares[:, patches]))
                for request, index, squares, own_shares in jobs:
                    request.wait()
                    features[index] = pooled(request.get_output_tensor().data[0], squares, own_shares)
        return features
