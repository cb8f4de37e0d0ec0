"""Learns a name from a few embeddings that have it and a few that do not. Teaching fits one classifier for each name.

The method is kernel ridge regression, which copes with a name that has several looks. A sample of the archive shows
what else there is. That sample may hold the name too, so a first fit removes whatever resembles the examples.
An instrument's embedding is first drawn towards its neighbours in the sample, which evens out its pose and light.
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

CENTRING = 0.5  # this much of the sample's mean, which is what the whole hospital has in common, is removed
NEIGHBOUR_WEIGHT = 2.0  # of all neighbours together, against the embedding itself
NEIGHBOUR_SHARPNESS = 14.0
# An embedding with no neighbour above the first cosine hardly moves. One above the second is a copy, and adds nothing.
NEIGHBOUR_COSINES = (0.6, 0.9)


def kernel(first: Floats, second: Floats) -> Floats:
    return np.exp(SHARPNESS * (first @ second.T - 1))


def smoothed(embeddings: Vectors, centre: Floats, neighbours: Floats) -> Floats:
    """Returns the embeddings' directions from the centre, each drawn towards those of the neighbours that are near."""
    directions = unit(unit(embeddings) - centre)
    cosines = directions @ neighbours.T
    low, high = NEIGHBOUR_COSINES
    weights = np.exp(NEIGHBOUR_SHARPNESS * (cosines - low)) * (cosines < high)
    return unit(directions + NEIGHBOUR_WEIGHT * (weights @ neighbours) / (1 + weights.sum(axis=1, keepdims=True)))


@dataclass(frozen=True)
class Classifier:
    """Gives the probability that an embedding has the name."""

    centre: Floats  # (128,)
    neighbours: Floats  # (row, 128): directions from the centre
    points: Floats  # (point, 128), smoothed
    weights: Floats  # (point,), of the score

    def probabilities(self, embeddings: Vectors) -> Floats:
        """Returns one probability for each row. Compare it with SURE and POSSIBLE."""
        batches = np.array_split(embeddings, len(embeddings) // BATCH_ROWS + 1)
        directions = (smoothed(batch, self.centre, self.neighbours) for batch in batches)
        scores = np.concatenate([kernel(batch, self.points) @ self.weights for batch in directions])
        return (1 + np.tanh(SLOPE * (scores - THRESHOLD) / 2)) / 2

    def to_bytes(self) -> bytes:
        return save(asdict(self))

    @classmethod
    def from_bytes(cls, content: bytes) -> "Classifier":
        return cls(**load(content))


def regression(points: Floats, targets: Floats, noise: Floats, examples: Floats) -> Floats:
    """Returns the points' weights that fit the targets. They are scaled so that a typical example scores 1."""
    weights = np.linalg.solve(kernel(points, points) + np.diag(noise), targets)
    lone_prior_score = 1 / (1 + PRIOR_NOISE)
    typical = np.median(kernel(examples, points) @ weights) if len(examples) else lone_prior_score
    return (weights / max(typical, MIN_TYPICAL_SCORE)).astype(np.float32)


def fit_classifier(
    embeddings: Vectors,
    answers: Sequence[bool] | NDArray[np.bool_],
    *,
    background: Vectors | None = None,
    may_have_name: NDArray[np.bool_] | None = None,
    prior: Vectors | None = None,
    is_scene: bool = False,
) -> Classifier:
    """Returns the classifier for one name. The same arguments always give the same result.

    Args:
        embeddings: (n, 128). The examples and the counter-examples. Examples of other types are counter-examples too.
        answers: (n,). True for an example. There must be at least one, unless there is a prior.
        background: (m, 128). A random sample of the archive, without labels. Pass it whenever there is an archive.
        may_have_name: (m,). True for rows of the background that must not count against the name.
        prior: (k, 128). What the encoder already knows of this name, from `naming.prior_of`.
        is_scene: Scenes are not smoothed. Their neighbours show the same place, with or without the smoke or blood.
    """
    nothing = np.zeros((0, embeddings.shape[1]), np.float32)
    prior = nothing if prior is None else prior
    background = nothing if background is None else background
    if not np.any(answers) and not len(prior):
        raise ValueError("A classifier needs an example or a prior.")
    rows = slice(None, None, len(background) // MAX_BACKGROUND + 1)
    sample = unit(background[rows])
    centre = CENTRING * sample.sum(axis=0) / max(len(sample), 1)
    neighbours = nothing if is_scene else unit(sample - centre)
    points = smoothed(np.concatenate([embeddings, prior]), centre, neighbours)
    examples = points[np.flatnonzero(answers)]
    targets = np.concatenate([answers, np.ones(len(prior))])
    noise = np.repeat([EXAMPLE_NOISE, PRIOR_NOISE], [len(embeddings), len(prior)])

    others = smoothed(sample if may_have_name is None else sample[~may_have_name[rows]], centre, neighbours)
    others = others[kernel(others, points) @ regression(points, targets, noise, examples) < THRESHOLD]
    points = np.concatenate([points, others])
    targets = np.concatenate([targets, np.zeros(len(others))])
    noise = np.concatenate([noise, np.full(len(others), BACKGROUND_NOISE)])
    return Classifier(centre, neighbours, points, regression(points, targets, noise, examples))
