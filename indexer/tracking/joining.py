"""Continues tracks across the joins of an operation's files, so that they get the same types as in one long file."""

from itertools import pairwise
from typing import NamedTuple

from indexer.structures.chunks import TrackSummary
from indexer.structures.recipe import ModelSpec, Recipe
from indexer.tracking.track import mean_probabilities
from indexer.tracking.tracker import CONFIDENT_TYPE_SCORE, MIN_AFFINITY, closeness
from indexer.utils.matching import match_greedily

Key = tuple[int, int]  # the index of the part, and the track's id in that part
MIN_RELIABLE_HITS = 3


class PartTracks(NamedTuple):
    """The tracks of one file of an operation."""

    duration_ms: int
    period_ms: float  # between two samples
    tracks: dict[int, TrackSummary]  # at least those near the file's two ends


def reliable_type(track: TrackSummary, model: ModelSpec) -> int | None:
    """Returns the track's type if it has several detections or a confident one, and otherwise None."""
    probabilities = mean_probabilities(track.votes, track.hits)
    if track.hits >= MIN_RELIABLE_HITS or max(probabilities, default=0) >= CONFIDENT_TYPE_SCORE:
        return model.type_of(probabilities)
    return None


def have_different_types(first: TrackSummary, second: TrackSummary, model: ModelSpec) -> bool:
    """Tells whether both tracks have reliable types that differ. Joining them would give one of them a wrong name."""
    first_type = reliable_type(first, model)
    second_type = reliable_type(second, model)
    return first_type is not None and second_type is not None and first_type != second_type


def links(before: PartTracks, after: PartTracks, recipe: Recipe) -> dict[int, int]:
    """Returns, for each track of the later part that continues a track of the earlier part, that track's id."""
    max_gap_ms = max(recipe.coast_seconds * 1000, 1.5 * before.period_ms)
    candidates = []
    # Of two pairs that are equally close, the one with the newer tracks wins.
    for old_id, old in sorted(before.tracks.items(), reverse=True):
        for new_id, new in sorted(after.tracks.items(), reverse=True):
            gap_ms = before.duration_ms - old.last_ms + new.first_ms
            if gap_ms <= max_gap_ms and not have_different_types(old, new, recipe.model):
                candidates.append((closeness(old.last_box, new.first_box), new_id, old_id))
    return match_greedily(candidates, MIN_AFFINITY)


def joined_probabilities(parts: list[PartTracks], recipe: Recipe) -> dict[Key, list[float]]:
    """Returns for each track the mean probability of each type, over all the tracks that are linked to it."""
    # Linked tracks share one list, which is their chain.
    chains = {(index, track_id): [(index, track_id)] for index, part in enumerate(parts) for track_id in part.tracks}
    for index, (before, after) in enumerate(pairwise(parts)):
        for new_id, old_id in links(before, after, recipe).items():
            chain = chains[index, old_id]
            chain.append((index + 1, new_id))
            chains[index + 1, new_id] = chain

    probabilities: dict[Key, list[float]] = {}
    for key, chain in chains.items():
        if key == chain[0]:
            tracks = [parts[index].tracks[track_id] for index, track_id in chain]
            votes = [sum(of_one_type) for of_one_type in zip(*(track.votes for track in tracks), strict=True)]
            hits = sum(track.hits for track in tracks)
            probabilities |= dict.fromkeys(chain, mean_probabilities(votes, hits))
    return probabilities
