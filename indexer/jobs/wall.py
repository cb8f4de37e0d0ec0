"""Chooses the candidates that a person is asked about in one round of teaching.

A round stores nothing. The caller keeps the answers so far, and gives them to `teaching.preview` and `teaching.apply`.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection

from indexer.appearance.classifier import SURE
from indexer.appearance.embeddings import unit
from indexer.appearance.taught import Item, Learner, MatchedExample, labels_for
from indexer.context import Context
from indexer.db import classifiers, embeddings, examples, places
from indexer.db.classifiers import Group
from indexer.db.examples import Answer
from indexer.db.places import Place, View
from indexer.errors import IndexerError
from indexer.jobs.answers import Vocabulary, check_answers
from indexer.jobs.nearest import nearest

WALL_SIZE = 24
NEIGHBOURS = 1000
MAX_DETECTOR_PRIOR = 20
DOUBTFUL_SHARE = 1 / 3  # of a wall shows what the classifier is least sure of, so that there are counter-examples too


class Candidate(NamedTuple):
    """One tile of the wall. An answer about it is `Answer(view.place, name, is_yes)`."""

    operation: str
    operation_ms: int  # of the view, from the operation's start
    view: View
    probability: float  # that it has the name, from the answers so far


def next_round(
    context: Context,
    connection: Connection,
    name: str,
    answers: Sequence[Answer],
    *,
    is_scene: bool,
    size: int = WALL_SIZE,
    skipped: Sequence[Place] = (),
) -> list[Candidate]:
    """Returns candidates for the name from many operations, the most likely first. None is answered or skipped.

    It learns from the stored examples and from these further answers. A name that the encoder or the detector knows
    needs no answer to start from. Any other needs one example, and IndexerError says so.
    """
    name = Vocabulary(connection).spelled(name, is_scene=is_scene)
    kind = embeddings.kind_of(is_scene)
    given = [pair for pair in check_answers(connection, answers).answers if pair[0].place.is_scene == is_scene]
    encoder = embeddings.main_encoder(connection, [item[0] for _, item in given])
    if encoder is None:
        raise IndexerError(places.NO_EMBEDDINGS)
    stored = [e for e in examples.embedded(connection, encoder, with_corrections=True) if e.is_scene == is_scene]
    known = stored + as_examples(connection, encoder, given, is_scene=is_scene)

    sample = embeddings.sample(connection, kind, encoder)
    learner = classifiers.learner_for(connection, Group(encoder, name if is_scene else None), sample, known)
    classifier = learner.fit(name, known)
    if classifier is None:
        learner = starting_from_the_detector(learner, name)
        classifier = learner.fit(name, known)
    if classifier is None:
        raise IndexerError(
            f"{name} has no example with an embedding yet. Open an operation, and click one in the player first."
        )
    labels = labels_for(name, known)
    positives = [label.vector for label in labels if label.is_yes]
    looks = unit(np.array(positives or learner.prior_of(name)))
    queries = np.stack([looks.mean(axis=0), looks[-1]])
    near, _ = next(nearest(connection, context.home, kind, encoder, queries, NEIGHBOURS))

    probabilities = classifier.probabilities(np.concatenate([near.vectors, sample.vectors])).tolist()
    scores = dict(zip(near.items + sample.items, probabilities, strict=True))
    parts = embeddings.parts_of(connection, {run_id for run_id, _ in scores})
    answered = {label.item for label in labels}
    for place in skipped:
        with suppress(IndexerError):
            answered.add(places.item_at(connection, place))
    scores = {item: score for item, score in scores.items() if item not in answered and item[0] in parts}
    candidates = []
    for item in choose(scores, {item: parts[item[0]].operation for item in scores}, size):
        if view := places.view_of(connection, item, is_scene=is_scene):
            part = parts[item[0]]
            candidates.append(Candidate(part.operation, part.offset_ms + view.place.time_ms, view, scores[item]))
    return candidates


def starting_from_the_detector(learner: Learner, name: str) -> Learner:
    """Returns a learner whose prior is some tracks that the detector gave the name, if its sample has any."""
    named = learner.background[np.array(learner.background_names, object) == name][:MAX_DETECTOR_PRIOR]
    return replace(learner, priors={name: unit(named)}) if len(named) else learner


def as_examples(
    connection: Connection, encoder: str, given: Sequence[tuple[Answer, Item]], *, is_scene: bool
) -> list[MatchedExample]:
    """Returns the answers that the encoder has a vector for, in the form of stored examples."""
    embedded = embeddings.of_items(connection, embeddings.kind_of(is_scene), list({item for _, item in given}))
    vectors = dict(zip(embedded.items, embedded.vectors, strict=True))
    parts = embeddings.parts_of(connection, {run_id for run_id, _ in vectors})
    return [
        MatchedExample(0, answer.name, answer.is_yes, is_scene, item, part.operation_id, vectors[item], None)
        for answer, item in given
        if item in vectors and (part := parts.get(item[0])) and part.encoder == encoder
    ]


def choose(scores: dict[Item, float], operations: dict[Item, str], size: int) -> list[Item]:
    """Returns the likeliest items and the most doubtful ones, best first, and spread over the operations."""

    def spread(ranked: list[Item], count: int) -> list[Item]:
        # Each further item of an operation waits behind some more items of the others.
        taken: Counter[str] = Counter()
        places_in_line = {}
        for rank, item in enumerate(ranked):
            places_in_line[item] = (rank + size) * 2 ** min(taken[operations[item]], 20)
            taken[operations[item]] += 1
        return sorted(ranked, key=places_in_line.__getitem__)[:count]

    likeliest = spread(sorted(scores, key=lambda item: -scores[item]), size - round(size * DOUBTFUL_SHARE))
    others = sorted(scores.keys() - set(likeliest), key=lambda item: (abs(scores[item] - SURE), item))
    return sorted(likeliest + spread(others, size - len(likeliest)), key=lambda item: -scores[item])
