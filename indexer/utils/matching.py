"""Pairs the items of two groups, best pair first."""

from collections.abc import Hashable, Iterable
from typing import TypeVar

Left = TypeVar("Left", bound=Hashable)
Right = TypeVar("Right", bound=Hashable)


def match_greedily(candidates: Iterable[tuple[float, Left, Right]], min_score: float) -> dict[Left, Right]:
    """Returns the right item for each left item that gets one. No item is used twice.

    Each candidate is a score, a left item and a right item. The highest score is matched first, and a score below
    `min_score` is never matched. Of candidates with equal scores, the one that is listed first wins.
    """
    good_enough = [candidate for candidate in candidates if candidate[0] >= min_score]
    matches: dict[Left, Right] = {}
    taken: set[Right] = set()
    for _, left, right in sorted(good_enough, key=lambda candidate: -candidate[0]):
        if left not in matches and right not in taken:
            matches[left] = right
            taken.add(right)
    return matches
