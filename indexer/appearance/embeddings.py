"""Embeddings: vectors of 128 signed bytes, of which only the direction matters. They are compared by their cosine."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer.structures.geometry import Floats

Embeddings = NDArray[np.int8]  # (n, 128)
Vectors = NDArray[Any]  # embeddings, or vectors of floats in the same space


def unit(vectors: Vectors) -> Floats:
    """Returns the vectors with a length of 1, so that their dot product is their cosine."""
    floats = np.asarray(vectors, np.float32)
    return floats / np.linalg.norm(floats, axis=-1, keepdims=True).clip(min=1e-12)


def quantised(vectors: Vectors) -> Embeddings:
    """Returns the vectors as signed bytes. Each one is scaled so that its largest value is 127."""
    largest = np.abs(vectors).max(axis=-1, keepdims=True).clip(min=1e-12)
    return np.round(vectors * (127 / largest)).astype(np.int8)


def mean_embedding(embeddings: Vectors) -> Embeddings:
    """Returns the one embedding, of shape (128,), that stands for several views of the same thing."""
    return quantised(unit(embeddings).mean(axis=0))
