"""What follows from people's answers: which names are learnt, how well, and which name each track then gets."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from indexer.appearance.classifier import POSSIBLE, SURE, Classifier, fit_classifier
from indexer.appearance.embeddings import Embeddings
from indexer.structures.geometry import Floats
from indexer.structures.names import OTHER, name_key

MIN_EXAMPLES = 3  # with fewer, only the examples themselves get the name
ADVISED_EXAMPLES, ADVISED_OPERATIONS = 20, 3
MIN_FOR_ESTIMATE = 5  # answers of each kind
FOLDS = 5

Item = tuple[int, int]  # a run's id, and a track's id or the start of a scene embedding


class MatchedExample(NamedTuple):
    """An answer, with the track or scene that it points at in one run."""

    annotation_id: int
    name: str
    is_yes: bool
    is_scene: bool
    item: Item
    operation_id: int
    vector: Embeddings | None
    untaught_name: str | None  # None for a scene


class Estimate(NamedTuple):
    """How well a name is found in operations that were left out. A value is None if the answers are too few."""

    precision: float | None
    recall: float | None


def are_too_few(examples: int, operations: int) -> bool:
    """Tells whether so many examples, from so many operations, are too few to rely on."""
    return examples < ADVISED_EXAMPLES or operations < ADVISED_OPERATIONS


def current_answers(examples: Iterable[MatchedExample]) -> dict[Item, dict[str, bool]]:
    """Returns each item's answers by name, from examples of one kind in the order in which they were given.

    A later answer replaces an earlier one. An instrument has only one name, but a scene can have several.
    """
    answers: dict[Item, dict[str, bool]] = defaultdict(dict)
    for example in examples:
        if example.is_yes and not example.is_scene:
            answers[example.item] = dict.fromkeys(answers[example.item], False)
        answers[example.item][example.name] = example.is_yes
    return dict(answers)


def labels_for(name: str, examples: Sequence[MatchedExample]) -> list[MatchedExample]:
    """Returns one answer about this name for each item. An instrument that has another name counts as a no."""
    by_item = {example.item: example for example in examples}
    labels = []
    for item, answers in current_answers(examples).items():
        if name in answers or (any(answers.values()) and not by_item[item].is_scene):
            labels.append(by_item[item]._replace(name=name, is_yes=answers.get(name, False)))
    return labels


def learnable_names(examples: Sequence[MatchedExample], known: Iterable[str]) -> list[str]:
    """Returns the names that have enough examples. For a name that the encoder knows, counter-examples count too."""
    counts: dict[str, int] = defaultdict(int)
    known = set(map(name_key, known))
    for answers in current_answers(examples).values():
        for name, is_yes in answers.items():
            counts[name] += is_yes or name_key(name) in known
    return sorted(name for name, count in counts.items() if count >= MIN_EXAMPLES and name != OTHER)


def final_names(untaught: Sequence[str], probabilities: Mapping[str, Floats]) -> list[str]:
    """Returns each track's name, from its untaught name and the probability of each taught name.

    The most likely taught name wins if it is sure. Otherwise the untaught name stays, unless teaching rules it out.
    """
    names = np.array(untaught, object)
    if not probabilities:
        return list(untaught)
    for name, values in probabilities.items():
        names[(names == name) & (values < POSSIBLE)] = OTHER
    table = np.column_stack(list(probabilities.values()))
    most_likely = np.array(list(probabilities), object)[table.argmax(axis=1)]
    return np.where(table.max(axis=1) >= SURE, most_likely, names).tolist()


def answered_name(name: str, answers: Mapping[str, bool]) -> str:
    """Returns a track's name after a person's answers about that very track, which always hold."""
    for answered, is_yes in answers.items():
        if is_yes:
            return answered
    return OTHER if name in answers else name


def vectors_of(examples: Sequence[MatchedExample], dimensions: int) -> Embeddings:
    return np.array([example.vector for example in examples], np.int8).reshape(-1, dimensions)


@dataclass(frozen=True)
class Learner:
    """Fits the classifiers for one encoder's vectors of one kind: instruments or scenes."""

    background: Embeddings  # a sample of the archive
    background_names: Sequence[str | None]  # the untaught name of each of its tracks
    priors: Mapping[str, Floats]  # what the encoder already knows, by name
    is_scene: bool = False

    def prior_of(self, name: str) -> Floats | None:
        """Returns what the encoder knows of the name, however that is spelt."""
        return {name_key(known): prior for known, prior in self.priors.items()}.get(name_key(name))

    def fit(self, name: str, examples: Sequence[MatchedExample]) -> Classifier | None:
        """Returns the name's classifier, or None if there is neither an example of it nor a prior."""
        labels = labels_for(name, examples)
        answers = [label.is_yes for label in labels]
        prior = self.prior_of(name)
        if not any(answers) and prior is None:
            return None
        return fit_classifier(
            vectors_of(labels, self.background.shape[1]),
            answers,
            background=self.background,
            # What the models already call by this name is no evidence against it.
            may_have_name=np.array(self.background_names, object) == name,
            prior=prior,
            is_scene=self.is_scene,
        )

    def estimates(self, names: Sequence[str], examples: Sequence[MatchedExample]) -> dict[str, Estimate]:
        """Returns each name's precision and recall on the examples, by cross-validation over their operations."""
        found: set[tuple[Item, str]] = set()
        operations = list(dict.fromkeys(e.operation_id for e in sorted(examples, key=lambda e: (e.name, e.is_yes))))
        for fold in range(min(FOLDS, len(operations))):
            left_out = set(operations[fold::FOLDS])
            training = [example for example in examples if example.operation_id not in left_out]
            found |= self._find(names, training, [example for example in examples if example.operation_id in left_out])
        return {name: estimate_of(labels_for(name, examples), found) for name in names}

    def _find(
        self, names: Sequence[str], training: list[MatchedExample], tested: list[MatchedExample]
    ) -> set[tuple[Item, str]]:
        """Returns the tested items with each name that they get."""
        vectors = vectors_of(tested, self.background.shape[1])
        classifiers = {name: self.fit(name, training) for name in names}
        probabilities = {name: fitted.probabilities(vectors) for name, fitted in classifiers.items() if fitted}
        items = [example.item for example in tested]
        if self.is_scene:
            return {(items[i], name) for name, values in probabilities.items() for i in np.flatnonzero(values >= SURE)}
        untaught = [example.untaught_name or OTHER for example in tested]
        return set(zip(items, final_names(untaught, probabilities), strict=True))


def estimate_of(labels: Sequence[MatchedExample], found: set[tuple[Item, str]]) -> Estimate:
    """Returns the precision and recall of one name, from its labels and what was found."""
    positives = [label for label in labels if label.is_yes]
    if len(positives) < MIN_FOR_ESTIMATE or len({label.operation_id for label in positives}) < 2:
        return Estimate(None, None)
    hits = [label for label in labels if (label.item, label.name) in found]
    right = sum(label.is_yes for label in hits)
    has_negatives = len(labels) - len(positives) >= MIN_FOR_ESTIMATE
    return Estimate(right / len(hits) if hits and has_negatives else None, right / len(positives))
