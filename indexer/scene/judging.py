"""Judges over time which moments are outside the body, from the probabilities of single pictures.

A close view of skin, a glove or a trocar can look like tissue. Such views come just before and after plain views of
the room, so the neighbouring moments decide about them.
"""

import numpy as np
from numpy.typing import NDArray

SURELY_OUTSIDE = 0.5  # from here on, a moment is outside whatever its neighbours are
CLEARLY_INSIDE = 0.2  # where nothing nearby reaches this, frames between close samples need no check
# Doubtful moments are outside if they lead to a plain outside view with no clear surgery on the way.
DOUBTFUL = 0.05
PLAINLY_OUTSIDE = 0.8
MAX_DIP_MS = 1000  # a fast swing of the camera can look like clear surgery for this long
MAX_DOUBT_MS = 6000
MAX_GAP_MS = 2000  # nobody enters the body and leaves it again within this time
CONTEXT_MS = MAX_DIP_MS + MAX_DOUBT_MS + MAX_GAP_MS  # the answer for a moment depends on nothing further away

Flags = NDArray[np.bool_]


def outside_flags(times_ms: NDArray[np.integer], probabilities: NDArray[np.floating]) -> Flags:
    """Returns whether each moment of a series is outside the body. The times are sorted, at any spacing.

    NaN stands for a moment with no picture. It is never flagged, and it has no effect on its neighbours.
    """
    has_picture = ~np.isnan(probabilities)
    times = np.asarray(times_ms, np.float64)[has_picture]
    values = probabilities[has_picture]

    since_plain, until_plain = _distances_ms(times, values >= PLAINLY_OUTSIDE)
    is_clear = ~_with_gaps_closed(times, values >= DOUBTFUL, MAX_DIP_MS)
    since_clear, until_clear = _distances_ms(times, is_clear)
    follows_plain_view = (since_plain <= MAX_DOUBT_MS) & (since_plain < since_clear)
    precedes_plain_view = (until_plain <= MAX_DOUBT_MS) & (until_plain < until_clear)
    is_outside = (values >= SURELY_OUTSIDE) | follows_plain_view | precedes_plain_view

    flags = np.zeros(len(probabilities), np.bool_)
    flags[has_picture] = _with_gaps_closed(times, is_outside, MAX_GAP_MS)
    return flags


def _with_gaps_closed(times: NDArray[np.float64], is_marked: Flags, max_gap_ms: int) -> Flags:
    """Returns the marks, with the moments added that lie between two marked ones at most that far apart."""
    since, until = _distances_ms(times, is_marked)
    return since + until <= max_gap_ms


def _distances_ms(times: NDArray[np.float64], is_marked: Flags) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Returns each moment's time since the last marked moment, and until the next. It is infinite if there is none."""
    last = np.maximum.accumulate(np.where(is_marked, times, -np.inf))
    following = np.minimum.accumulate(np.where(is_marked, times, np.inf)[::-1])[::-1]
    return times - last, following - times
