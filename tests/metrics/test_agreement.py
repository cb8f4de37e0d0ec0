import pytest

from indexer.metrics.agreement import agreement, intraclass_correlation

# Shrout and Fleiss, "Intraclass correlations: uses in assessing rater reliability" (1979), table 2.
PUBLISHED = [(9, 2, 5, 8), (6, 1, 3, 2), (8, 4, 6, 8), (7, 1, 2, 6), (10, 5, 6, 9), (6, 2, 4, 7)]


def test_the_published_example_gives_the_published_values():
    same = intraclass_correlation([dict(zip("abcd", scores, strict=True)) for scores in PUBLISHED])
    assert same == (6, 4, "ICC(A,1)", 0.29, 0.02, 0.76, None)  # their ICC(2,1)
    changing = [{f"{number}{rater}": score for rater, score in enumerate(row)} for number, row in enumerate(PUBLISHED)]
    assert intraclass_correlation(changing)[2:4] == ("ICC(1,1)", 0.17)


def test_the_order_of_saving_does_not_mix_up_the_raters():
    stretches = [{"ann": number % 4, "bob": number % 4 + 1 + number % 2} for number in range(10)]
    shuffled = [dict(reversed(scores.items())) if number % 3 else scores for number, scores in enumerate(stretches)]
    assert agreement(shuffled) == agreement(stretches) and 0 < agreement(stretches).icc < 0.7


@pytest.mark.parametrize(
    ("stretches", "count", "reason"),
    [
        ([], 0, "it needs 10"),
        ([{"ann": n, "bob": n} for n in range(9)] + [{"ann": 1}] * 20, 9, "it needs 10"),
        ([{"ann": 3, "bob": 3}] * 10, 10, "all scores are the same"),
    ],
)
def test_it_is_withheld_when_it_rests_on_too_little(stretches, count, reason):
    found = agreement(stretches)
    assert found.icc is None and found.stretches == count and found.withheld.startswith(reason)


def test_full_agreement_is_one_and_a_third_rater_counts_only_if_that_adds_comparisons():
    pairs = [{"ann": n % 5, "bob": n % 5} for n in range(30)]
    assert agreement([pairs[0] | {"eve": 9}, *pairs[1:]])[:4] == (30, 2, "ICC(A,1)", 1)
    assert agreement([scores | {"eve": 2} for scores in pairs[:20]] + pairs[20:])[:2] == (20, 3)
