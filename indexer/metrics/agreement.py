"""How well raters agree: the intraclass correlation (ICC) of one rater's score, from Pingouin."""

import math
import warnings
from collections.abc import Mapping, Sequence
from typing import NamedTuple

MIN_STRETCHES = 10
SAME_RATERS, CHANGING_RATERS = "ICC(A,1)", "ICC(1,1)"  # two-way with absolute agreement; one-way
Scores = Mapping[str, float]  # for one stretch, by rater, in the order in which they were saved


class Agreement(NamedTuple):
    stretches: int
    raters_each: int
    model: str | None = None
    icc: float | None = None
    icc_low: float | None = None  # of its 95% confidence interval
    icc_high: float | None = None
    withheld: str | None = None  # why there is no ICC


def agreement(stretches: Sequence[Scores]) -> Agreement:
    """Returns the agreement on these stretches, or why it is withheld.

    An ICC needs the same number of scores for each stretch. This takes the number that leaves the most comparisons,
    and of each stretch the scores that were saved first.
    """
    most = max([2, *map(len, stretches)])
    choices = {count: [scores for scores in stretches if len(scores) >= count] for count in range(2, most + 1)}
    large_enough = [count for count, chosen in choices.items() if len(chosen) >= MIN_STRETCHES]
    if not large_enough:
        reason = f"it needs {MIN_STRETCHES} operations or stretches that two people have rated blind"
        return Agreement(len(choices[2]), 2, withheld=reason)
    count = max(large_enough, key=lambda count: len(choices[count]) * (count - 1))
    return intraclass_correlation([dict(list(scores.items())[:count]) for scores in choices[count]])


def intraclass_correlation(stretches: Sequence[Scores]) -> Agreement:
    """Returns the ICC of stretches that all have the same number of scores."""
    import pandas
    import pingouin  # takes seconds

    size = len(stretches), len(stretches[0])
    if len({score for scores in stretches for score in scores.values()}) == 1:
        return Agreement(*size, withheld="all scores are the same")
    has_same_raters = len({frozenset(scores) for scores in stretches}) == 1
    model = SAME_RATERS if has_same_raters else CHANGING_RATERS
    # The one-way model does not tell raters apart, so any numbering of a stretch's scores serves it.
    rows = [
        (stretch, position, float(scores[rater]))
        for stretch, scores in enumerate(stretches)
        for position, rater in enumerate(sorted(scores))
    ]
    table = pandas.DataFrame(rows, columns=["stretch", "rater", "score"])
    with warnings.catch_warnings(action="ignore"):  # such as the division by zero in full agreement
        result = pingouin.intraclass_corr(table, "stretch", "rater", "score").set_index("Type").loc[model]
    icc, low, high = (round(float(value), 2) if math.isfinite(value) else None for value in (result.ICC, *result.CI95))
    return Agreement(*size, model, icc, low, high)
