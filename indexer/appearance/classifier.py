"""Learns a name from a few embeddings that have it and a few that do not. Teaching fits one classifier for each name.

The method is kernel ridge regression, which copes with a name that has several looks. A sample of the archive shows
what else there is. That sample may hold the name too, so a first fit removes whatever resembles the examples.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load, save

from indexer.appearance.embeddings import Vectors, unit
from indexer.structures.geometry import Floats

SURE, POSSIBLE = 0.5, 0.1  # the probabilities from which `search` gives a hit, and offers a candidate

SHARPNESS = 2.0  # of the kernel
EXAMPLE_NOISE, PRIOR_NOISE, BACKGROUND_NOISE = 0.2, 1.0, 10.0  # a point with more noise counts less
MAX_BACKGROUND = 400
THRESHOLD = 0.4  # of the examples' own typical score; a hit has at least this much
SLOPE = 10.0  # of the log-odds, from a score of 0 to the typical one
MIN_TYPICAL_SCORE = 0.1  # answers that contradict each other can drive it to 0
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


def regression(points: Floats, targets: Floats, noise: Floats, examples: Floats) -> Classifier:
    """Returns the classifier that fits the targets. Its threshold follows the scores that the examples get."""
    weights = np.linalg.solve(kernel(points, points) + np.diag(noise), targets)
    lone_prior_score = 1 / (1 + PRIOR_NOISE)
    typical = np.median(kernel(examples, points) @ weights) if len(examples) else lone_prior_score
    typical = max(typical, MIN_TYPICAL_SCORE)
    bias = np.array([-SLOPE * THRESHOLD], np.float32)
    return Classifier(points, (SLOPE * weights / typical).astype(np.float32), bias)


def fit_classifier(
    embeddings: Vectors,
    answers: Sequence[bool] | NDArray[np.bool_],
    *,
    background: Vectors | None = None,
    prior: Vectors | None = None,
) -> Classifier:
    """Returns the classifier for one name. The same arguments always give the same result.

    Args:
        embeddings: (n, 128). The examples and the counter-examples. Examples of other types are counter-examples too.
        answers: (n,). True for an example. There must be at least one, unless there is a prior.
        background: (m, 128). A random sample of the archive, without labels. Pass it whenever there is an archive.
        prior: (k, 128). What the encoder already knows of this name, from `naming.prior_of`.
    """
    nothing = np.zeros((0, embeddings.shape[1]), np.float32)
    prior = nothing if prior is None else prior
    background = nothing if background is None else background
    if not np.any(answers) and not len(prior):
        raise ValueError("A classifier needs an example or a prior.")
    sample = unit(background[:: len(background) // MAX_BACKGROUND + 1])
    points = unit(np.concatenate([embeddings, prior]))
    examples = unit(embeddings[np.asarray(answers, bool)])
    targets = np.concatenate([answers, np.ones(len(prior))])
    noise = np.repeat([EXAMPLE_NOISE, PRIOR_NOISE], [len(embeddings), len(prior)])

    others = sample[regression(points, targets, noise, examples).probabilities(sample) < SURE]
    targets = np.concatenate([targets, np.zeros(len(others))])
    noise = np.concatenate([noise, np.full(len(others), BACKGROUND_NOISE)])
    return regression(np.concatenate([points, others]), targets, noise, examples)
