"""Chooses the instruments of each step."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from indexer.appearance.model_folder import Device
from indexer.errors import IndexerError
from indexer.training.appearance.instruments import Instrument
from indexer.training.appearance.plan import matches
from indexer.training.appearance.stills import Still

MIN_MEMBERS = 3  # of a device
UNNAMED = -1
UNNAMED_SHARE = 0.08  # of a batch, which is drawn from all instruments and teaches only that two views match
MAX_SAMPLES_APART = 5  # between the two views of a tracked instrument


class Batch(NamedTuple):
    """Arrays, which `fit` turns into tensors. Each has a row for each close-up: first views, and then second views."""

    instruments: Any
    devices: Any  # the number of its device, or UNNAMED
    tracks: Any
    tissue: Any  # a still, which may become its background


def numbered(keys: Iterable[Hashable]) -> NDArray[np.int64]:
    """Returns the same number for equal keys, from 0 in their order of appearance. None gets UNNAMED."""
    numbers: dict[Hashable, int] = {}
    return np.array([UNNAMED if key is None else numbers.setdefault(key, len(numbers)) for key in keys], np.int64)


def evened(*groupings: NDArray[np.int64]) -> NDArray[np.float64]:
    """Returns a probability for each row. A group that is four times as large is drawn only twice as often."""
    weights = np.ones(len(groupings[0]))
    for groups in groupings:
        weights /= np.sqrt(np.bincount(groups, weights)[groups])
    return weights / weights.sum()


class Batches:
    """Draws from the operations that are not held out. A device is one name in one source."""

    def __init__(self, stills: list[Still], instruments: list[Instrument], held_out: tuple[str, ...]) -> None:
        used = {name for name in {still.operation for still in stills} if not matches(name, held_out)}
        self.stills = np.flatnonzero([still.operation in used for still in stills])
        self._still_weights = evened(numbered(stills[index].operation for index in self.stills))
        self.instruments = np.flatnonzero([instrument.still.operation in used for instrument in instruments])
        self._operations = numbered(instrument.still.operation for instrument in instruments)
        self._tracks = numbered(instrument.track for instrument in instruments)
        self._weights = evened(self._tracks[self.instruments], self._operations[self.instruments])
        numbers = {instrument: number for number, instrument in enumerate(instruments)}
        self._previous = np.array([numbers[instrument.previous or instrument] for instrument in instruments])

        members = defaultdict(list)
        for index in self.instruments:
            if name := instruments[index].name:
                members[instruments[index].source, name].append(index)
        self.members = {
            Device(source=source, name=name): np.array(rows)
            for (source, name), rows in sorted(members.items())
            if len(rows) >= MIN_MEMBERS
        }
        if len(self.members) < 2:
            raise IndexerError(f"Training needs two types with at least {MIN_MEMBERS} labelled instruments each.")
        self._member_weights = [evened(self._tracks[rows], self._operations[rows]) for rows in self.members.values()]
        sizes = np.array([len(set(self._tracks[rows])) for rows in self.members.values()]) ** 0.3
        self._device_weights = sizes / sizes.sum()

    def draw(self, count: int, random: np.random.Generator) -> Batch:
        """Returns a batch of that many instruments, each twice. In a track, the second may be an earlier view."""
        members = list(self.members.values())
        devices = random.choice(len(members), count, p=self._device_weights)
        devices[random.random(count) < UNNAMED_SHARE] = UNNAMED
        first = second = np.array(
            [
                random.choice(self.instruments, p=self._weights)
                if device == UNNAMED
                else random.choice(members[device], p=self._member_weights[device])
                for device in devices
            ]
        )
        for _ in range(MAX_SAMPLES_APART):
            second = np.where(random.random(len(first)) < 0.5, self._previous[second], second)
        chosen = np.concatenate([first, second])
        tissue = random.choice(self.stills, len(chosen), p=self._still_weights)
        return Batch(chosen, np.tile(devices, 2), self._tracks[chosen], tissue)
