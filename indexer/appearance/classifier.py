"""Learns a name from a few embeddings that have it and a few that do not. Teaching fits one classifier for each name.

The method is kernel ridge regression. It copes with a name that has several looks, and it gives each example's score
as if its operation had been left out, without fitting again.
"""

from collections.abc import Hashable, Sequence
from dataclasses import asdict, dataclass

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load, save

from indexer.appearance.embeddings import Vectors, unit
from indexer.structures.geometry import Floats

SURE, POSSIBLE = 0.5, 0.1  # the probabilities from which `search` gives a hit, and offers a candidate

SHARPNESS = 2.0  # of the kernel
EXAMPLE_NOISE, PRIOR_NOISE, BACKGROUND_NOISE = 0.1, 1.0, 2.0  # a point with more noise counts less
MAX_BACKGROUND = 400
SLOPE = 10.0  # of the log-odds, for each unit of the score
BATCH_ROWS = 20_000


def kernel(first: Floats, second: Floats) -> Floats:
    return np.exp(SHARPNESS * (first @ second.T - 1))


@dataclass(frozen=True)
class Classifier:
    """Gives the probability that an embedding has the name."""

    points: Floats  # (point, 128), of length 1
    weights: Floats  # (point,), in log-odds
    bias: Floats  # (1,)

    def probabilities(self, embeddings: Vectors) -> Floats:
        """Returns one probability for each row. Compare it with SURE and POSSIBLE."""
        batches = np.array_split(embeddings, len(embeddings) // BATCH_ROWS + 1)
        log_odds = np.concatenate([kernel(unit(batch), self.points) @ self.weights for batch in batches]) + self.bias
        return (1 + np.tanh(log_odds / 2)) / 2

    def to_bytes(self) -> bytes:
        return save(asdict(self))

    @classmethod
    def from_bytes(cls, content: bytes) -> "Classifier":
        return cls(**load(content))


def left_out_scores(inverse: Floats, weights: Floats, targets: Floats, groups: Sequence[Hashable]) -> Floats:
    """Returns the score that each of the first points gets when its whole group is left out of the fit."""
    scores = np.empty(len(groups), np.float32)
    for group in set(groups):
        rows = np.flatnonzero([other == group for other in groups])
        scores[rows] = targets[rows] - np.linalg.solve(inverse[np.ix_(rows, rows)], weights[rows])
    return scores


def fit_classifier(
    embeddings: Vectors,
    answers: Sequence[bool] | NDArray[np.bool_],
    *,
    operations: Sequence[Hashable] | None = None,
    background: Vectors | None = None,
    prior: Vectors | None = None,
) -> Classifier:
    """Returns the classifier for one name. The same arguments always give the same result.

    Args:
        embeddings: (n, 128). The examples and the counter-examples. Examples of other types are counter-examples too.
        answers: (n,). True for an example. There must be at least one, unless there is a prior.
        operations: (n,). Where each one comes from. With it, the threshold is set for operations that are new.
        background: (m, 128). A random sample of the archive, without labels; about 2,000 rows are enough. It shows
            what else there is and how rare the name is, so pass it whenever there is an archive.
        prior: (k, 128). What the encoder already knows of this name, from `naming.prior_of`.
    """
    nothing = np.zeros((0, embeddings.shape[1]), np.float32)
    prior = nothing if prior is None else prior
    background = nothing if background is None else background
    if not np.any(answers) and not len(prior):
        raise ValueError("A classifier needs an example or a prior.")
    sample = background[:: len(background) // MAX_BACKGROUND + 1]
    points = unit(np.concatenate([embeddings, prior, sample]))
    targets = np.concatenate([answers, np.ones(len(prior)), np.zeros(len(sample))]).astype(np.float32)
    noise = np.repeat([EXAMPLE_NOISE, PRIOR_NOISE, BACKGROUND_NOISE], [len(embeddings), len(prior), len(sample)])
    inverse = np.linalg.inv(kernel(points, points) + np.diag(noise))
    weights = inverse @ targets

    is_example = np.asarray(answers, bool)
    groups = operations if operations and len({*np.array(operations, object)[is_example]}) > 1 else range(len(answers))
    scores = left_out_scores(inverse, weights, targets, groups)[is_example]
    threshold = 0.6 * float(np.median(scores if len(scores) > 1 else (kernel(points, points) @ weights)[targets > 0]))
    return Classifier(points, (SLOPE * weights).astype(np.float32), np.array([-SLOPE * threshold], np.float32))
