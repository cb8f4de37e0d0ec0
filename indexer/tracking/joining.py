"""Carries tracks across the joins of an operation's files, so that they settle on types as in one long file."""

from itertools import pairwise
from typing import NamedTuple

from indexer.structures.chunks import TrackSummary
from indexer.structures.recipe import ModelSpec, Recipe
from indexer.tracking.track import mean_probabilities
from indexer.tracking.tracker import CONFIDENT_TYPE_SCORE, MIN_AFFINITY, closeness

Key = tuple[int, int]  # the part's place, and the track's id in it
FIRM_HITS = 3


class PartTracks(NamedTuple):
    duration_ms: int
    period_ms: float
    tracks: dict[int, TrackSummary]  # at least those near its two ends


def firm_type(track: TrackSummary, model: ModelSpec) -> int | None:
    probabilities = mean_probabilities(track.votes, track.hits)
    is_firm = track.hits >= FIRM_HITS or max(probabilities, default=0) >= CONFIDENT_TYPE_SCORE
    return model.type_of(probabilities) if is_firm else None


def are_named_apart(first: TrackSummary, second: TrackSummary, model: ModelSpec) -> bool:
    """Pooling the probabilities of two instruments would cost one its name, or both."""
    one, other = (firm_type(track, model) for track in (first, second))
    return None not in (one, other) and one != other


def links(before: PartTracks, after: PartTracks, recipe: Recipe) -> dict[int, int]:
    """For each track of the later part that goes on from one of the earlier, that one's id."""
    pairs = [
        (closeness(old.last_box, new.first_box), old_id, new_id)
        for old_id, old in before.tracks.items()
        for new_id, new in after.tracks.items()
        if before.duration_ms - old.last_ms + new.first_ms <= max(recipe.coast_seconds * 1000, 1.5 * before.period_ms)
        and not are_named_apart(old, new, recipe.model)
    ]
    linked: dict[int, int] = {}
    for affinity, old_id, new_id in sorted(pairs, reverse=True):
        if affinity >= MIN_AFFINITY and new_id not in linked and old_id not in linked.values():
            linked[new_id] = old_id
    return linked


def joined_names(parts: list[PartTracks], recipe: Recipe) -> dict[Key, str]:
    chains = {(place, number): [(place, number)] for place, part in enumerate(parts) for number in part.tracks}
    for place, (before, after) in enumerate(pairwise(parts)):
        for new_id, old_id in links(before, after, recipe).items():
            chains[place + 1, new_id] = chains[place, old_id]
            chains[place, old_id].append((place + 1, new_id))
    names: dict[Key, str] = {}
    for key, chain in chains.items():
        if key == chain[0]:
            tracks = [parts[place].tracks[number] for place, number in chain]
            votes = map(sum, zip(*(track.votes for track in tracks), strict=True))
            names |= dict.fromkeys(
                chain, recipe.model.name_of(mean_probabilities(votes, sum(track.hits for track in tracks)))
            )
    return names
