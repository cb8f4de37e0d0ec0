"""An index file for the approximate nearest neighbours of embeddings, built and searched with FAISS."""

import math
from pathlib import Path

import faiss
import numpy as np
from numpy.typing import NDArray

from indexer.appearance.embeddings import Embeddings, Vectors, unit
from indexer.structures.geometry import Floats

MIN_LIST_ROWS = 100
TRAINING_ROWS_PER_LIST = 64
ADDED_ROWS = 50_000  # at a time, because they are converted to floats


def write_index(vectors: Embeddings, path: Path) -> None:
    """Writes an inverted-file index: the vectors are clustered into lists, of which a search reads the nearest."""
    rows, dimensions = vectors.shape
    lists = max(min(round(math.sqrt(rows) / 2), rows // MIN_LIST_ROWS), 1)
    centres = faiss.IndexFlatIP(dimensions)
    index = faiss.IndexIVFScalarQuantizer(
        centres, dimensions, lists, faiss.ScalarQuantizer.QT_8bit, faiss.METRIC_INNER_PRODUCT, False
    )
    index.cp.min_points_per_centroid = 1  # or it prints a warning for a small index
    index.train(unit(vectors[:: max(rows // (lists * TRAINING_ROWS_PER_LIST), 1)]))
    for start in range(0, rows, ADDED_ROWS):
        index.add(unit(vectors[start : start + ADDED_ROWS]))
    faiss.write_index(index, str(path))


def search_index(
    path: Path, queries: Vectors, count: int, is_allowed: NDArray[np.bool_], share: float
) -> tuple[Floats, NDArray[np.int64]]:
    """Returns the cosines and row numbers of the `count` allowed rows that are nearest to each query, as flat arrays.

    It reads that share of the index. Raises RuntimeError if the file is missing or damaged.
    """
    index = faiss.read_index(str(path), faiss.IO_FLAG_MMAP | faiss.IO_FLAG_READ_ONLY)
    bitmap = np.packbits(is_allowed, bitorder="little")
    selector = None if is_allowed.all() else faiss.IDSelectorBitmap(len(bitmap), faiss.swig_ptr(bitmap))
    parameters = faiss.SearchParametersIVF(nprobe=math.ceil(share * index.nlist), sel=selector)
    scores, rows = index.search(unit(queries), count, params=parameters)
    return scores[rows >= 0], rows[rows >= 0]
