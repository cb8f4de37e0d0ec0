import numpy as np
import pytest

from indexer.appearance.classifier import POSSIBLE, SURE, Classifier, fit_classifier
from indexer.appearance.embeddings import quantised, unit

LOOKS = np.eye(6, 128)


def seen(looks, seed=0):
    """Returns an embedding for each number of a look. Two of one look have a cosine of about 0.75."""
    return quantised(LOOKS[looks] + np.random.default_rng(seed).normal(0, 0.05, (len(looks), 128)))


def found(classifier, look):
    return (classifier.probabilities(seen([look] * 100, seed=9)) >= SURE).mean()


@pytest.mark.parametrize("share", [0.01, 0.3, 0.9])
def test_a_name_with_two_looks_is_found_however_common_it_is_in_the_archive(share):
    archive = np.random.default_rng(0).choice(6, 2000, p=[share / 2] * 2 + [(1 - share) / 4] * 4)
    looks = [0, 1, 2, 2] * 10
    classifier = fit_classifier(seen(looks), [look < 2 for look in looks], background=seen(archive, seed=1))
    assert [found(classifier, look) for look in range(6)] == [1, 1, 0, 0, 0, 0]


def test_the_archive_leads_from_the_examples_to_other_poses_of_an_instrument_but_not_of_a_scene():
    random = np.random.default_rng(0)

    def posed(angles):
        looks = np.cos(angles)[:, None] * LOOKS[0] + np.sin(angles)[:, None] * LOOKS[1]
        return quantised(looks + random.normal(0, 0.05, looks.shape))

    archive = np.concatenate([posed(random.uniform(0, 1.1, 100)), seen([2, 3, 4] * 100)])
    examples = np.concatenate([posed(np.zeros(10)), seen([2] * 10, seed=1)])
    turned = posed(np.full(200, 1.1))
    fitted = [fit_classifier(examples, np.arange(20) < 10, background=archive, is_scene=kind) for kind in (False, True)]
    shares = [(classifier.probabilities(turned) >= SURE).mean() for classifier in fitted]
    assert shares[0] > 0.8 > 0.3 > shares[1]


def test_three_examples_are_enough_without_counter_examples():
    classifier = fit_classifier(seen([0] * 3), [True] * 3, background=seen([*range(6)] * 50, seed=1))
    assert found(classifier, 0) > 0.9
    assert classifier.probabilities(seen([1, 2, 3], seed=2)).max() < POSSIBLE


def test_counter_examples_alone_mend_what_the_encoder_knows():
    prior = unit(LOOKS[:2])
    untaught = fit_classifier(seen([]), [], prior=prior)
    mended = fit_classifier(seen([1] * 5), [False] * 5, prior=prior)
    assert [found(classifier, look) for classifier in (untaught, mended) for look in (0, 1)] == [1, 1, 1, 0]
    with pytest.raises(ValueError, match="needs an example or a prior"):
        fit_classifier(seen([1]), [False])


def test_a_stored_classifier_gives_the_same_probabilities():
    classifier, tested = fit_classifier(seen([0, 1]), [True, False]), seen([0, 1, 2], seed=1)
    stored = Classifier.from_bytes(classifier.to_bytes())
    assert np.array_equal(stored.probabilities(tested), classifier.probabilities(tested))
    assert stored.probabilities(tested[:0]).shape == (0,)
