"""Embeds the held-out instruments and scenes for `encoder.py`, each with an encoder that never saw its operation."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer.appearance.encoder import Encoder
from indexer.structures.detections import Detector
from indexer.training.appearance.instruments import Instrument
from indexer.training.appearance.outlines import outlines_of
from indexer.training.appearance.stills import Still

PERIOD_MS = 1000  # of a clip, one sample in this time is used


@dataclass(frozen=True)
class Items:
    """Instruments or scenes. Each array has one row for each."""

    vectors: NDArray[np.int8]
    names: NDArray[np.str_]  # empty where the labels give none
    operations: NDArray[np.str_]
    files: NDArray[np.str_]
    detected: NDArray[np.float32]  # the detector's probability of each type

    def __getitem__(self, rows: Any) -> "Items":
        return Items(*(getattr(self, field.name)[rows] for field in fields(self)))

    def __len__(self) -> int:
        return len(self.vectors)

    @property
    def are_scenes(self) -> bool:
        return self.detected.shape[1] == 0


def is_used(still: Still) -> bool:
    return still.time_ms % PERIOD_MS < PERIOD_MS / 5


def action_of(clip: Path | str) -> str:
    return Path(clip).stem.split("_")[1]


def instrument_items(encoder: Encoder, instruments: list[Instrument]) -> Items:
    used = [instrument for instrument in instruments if is_used(instrument.still)]
    return Items(
        encoder.embed_close_ups([instrument.close_up() for instrument in used]),
        np.array([instrument.name or "" for instrument in used]),
        np.array([instrument.still.operation for instrument in used]),
        np.array([instrument.still.file.name for instrument in used]),
        np.array([instrument.type_scores for instrument in used], np.float32),
    )


def type_scores(instruments: list[Instrument], detector: Detector, data: Path, cache: Path) -> NDArray[np.float32]:
    """Returns the `detected` of `instrument_items` from another detector's nearest outlines."""
    used = [instrument for instrument in instruments if is_used(instrument.still)]
    stills = list(dict.fromkeys(instrument.still for instrument in used))
    outlines = dict(zip(stills, outlines_of(stills, detector, data, cache), strict=True))

    def scores(instrument: Instrument) -> tuple[float, ...]:
        found = sorted(outlines[instrument.still], key=lambda outline: (outline.mask() != instrument.mask).sum())
        return found[0].type_scores if found else (0,) * len(detector.spec.types)

    return np.array(list(map(scores, used)), np.float32)


def scene_items(encoder: Encoder, stills: list[Still]) -> Items:
    """Returns the scenes of clips. Each has the name of its clip's action."""
    used = list(filter(is_used, stills))
    return Items(
        encoder.embed_scenes([still.picture for still in used]),
        np.array([action_of(still.file) for still in used]),
        np.array([still.operation for still in used]),
        np.array([still.file.name for still in used]),
        np.zeros((len(used), 0), np.float32),
    )
