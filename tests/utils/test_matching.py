import random

import pytest

from indexer.utils.matching import match_greedily


def test_the_best_pair_comes_first_even_if_another_choice_has_a_higher_total():
    assert match_greedily([(0.8, "a", "y"), (0.9, "a", "x"), (0.8, "b", "x"), (0.1, "b", "y")], 0.2) == {"a": "x"}


def test_of_equal_scores_the_first_candidate_wins_and_the_threshold_is_inclusive():
    candidates = [(0.5, "b", "x"), (0.5, "a", "x")]
    assert match_greedily(candidates, 0.5) == {"b": "x"}
    assert match_greedily(reversed(candidates), 0.5) == {"a": "x"}


@pytest.mark.parametrize("seed", range(10))
def test_no_item_is_used_twice_and_a_pair_loses_only_to_one_that_is_as_good(seed):
    rng = random.Random(seed)
    scores = {(left, right): rng.randrange(6) for left in range(5) for right in range(4)}
    matches = match_greedily([(score, *pair) for pair, score in scores.items()], 2)
    assert len(set(matches.values())) == len(matches)
    assert all(scores[pair] >= 2 for pair in matches.items())
    for (left, right), score in scores.items():
        rivals = [scores[pair] for pair in matches.items() if pair[0] == left or pair[1] == right]
        assert score < 2 or max(rivals) >= score
