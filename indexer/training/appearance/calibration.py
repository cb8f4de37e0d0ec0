"""Fits how much a detector and the encoder each count in a name, on instruments that neither of them learnt from.

The finished encoder has learnt from everything. So training keeps what the folds' encoders said of their held-out
instruments in `held-out.csv`, and a new detector can be calibrated from that file without training again.
"""

import csv
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from indexer.appearance.naming import CALIBRATIONS, Calibration, CalibrationFile, combined, read_calibrations
from indexer.errors import IndexerError
from indexer.structures.detections import Detector
from indexer.structures.geometry import Floats
from indexer.structures.recipe import ModelSpec
from indexer.training.appearance.instruments import Instrument
from indexer.training.appearance.outlines import outlines_of
from indexer.training.appearance.stills import stills_in
from indexer.training.datasets import Example
from indexer.utils.atomic import replacing

HELD_OUT = "held-out.csv"
MIN_INSTRUMENTS = 20
NAME_PRECISION = 0.8
DETECTOR_WEIGHTS = np.arange(0, 1.3, 0.1)
ENCODER_WEIGHTS = np.arange(0, 25, 1.0)
UNKNOWN_SIMILARITIES = np.arange(0, 0.85, 0.05)
MIN_PROBABILITIES = np.arange(0.5, 0.95, 0.05)


class HeldOut(NamedTuple):
    """One labelled instrument, and what an encoder that never saw its operation said of it."""

    file: Path  # relative to the data folder
    time_ms: int
    column: int  # of a cell in the middle of its `mask_image`
    row: int
    name: str
    nearest: dict[str, float]  # its similarity to each name's nearest device

    @classmethod
    def of(cls, instrument: Instrument, data: Path, nearest: dict[str, float]) -> "HeldOut":
        depth = cv2.distanceTransform(np.pad(instrument.mask // 128, 1), cv2.DIST_L2, 3)[1:-1, 1:-1]
        row, column = divmod(int(depth.argmax()), depth.shape[1])
        still = instrument.still
        return cls(still.file.relative_to(data), still.time_ms, column, row, str(instrument.name), nearest)


FIXED_COLUMNS = HeldOut._fields[:-1]


def write_held_out(folder: Path, instruments: Sequence[HeldOut]) -> None:
    """Writes one row for each instrument. A name that its fold never learnt gets the lowest similarity."""
    names = sorted({name for instrument in instruments for name in instrument.nearest})
    with (folder / HELD_OUT).open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow([*FIXED_COLUMNS, *names])
        writer.writerows(
            [*item[:-1], *(round(item.nearest.get(name, -1), 2) for name in names)] for item in instruments
        )


def read_held_out(folder: Path) -> list[HeldOut]:
    try:
        with (folder / HELD_OUT).open(newline="", encoding="utf-8") as file:
            header, *rows = csv.reader(file)
        names = header[len(FIXED_COLUMNS) :]
        return [
            HeldOut(Path(path), int(time), int(x), int(y), name, dict(zip(names, map(float, rest), strict=True)))
            for path, time, x, y, name, *rest in rows
        ]
    except (OSError, ValueError) as error:
        raise IndexerError(f"Cannot read {folder / HELD_OUT}, which a plan with `folds` writes: {error}") from error


def with_type_scores(
    instruments: Sequence[HeldOut], detector: Detector, data: Path, cache: Path
) -> list[tuple[HeldOut, tuple[float, ...]]]:
    """Returns the instruments that the detector finds, each with the detector's probabilities."""
    wanted = defaultdict(list)
    for instrument in instruments:
        wanted[data / instrument.file, instrument.time_ms].append(instrument)
    files = dict.fromkeys(file for file, _ in wanted)
    stills = [
        still for file in files for still in stills_in(Example(file, "", None, ())) if (file, still.time_ms) in wanted
    ]
    found = []
    for still, outlines in zip(stills, outlines_of(stills, detector, data, cache), strict=True):
        for instrument in wanted[still.file, still.time_ms]:
            under_point = (outline for outline in outlines if outline.mask()[instrument.row, instrument.column])
            if outline := next(under_point, None):
                found.append((instrument, outline.type_scores))
    return found


def fit_calibration(
    detector: ModelSpec, names: Sequence[str], detected: Floats, nearest: dict[str, Floats]
) -> Calibration:
    """Returns the calibration under which the true names are most likely. A name that is no type counts as Other.

    Its `min_probability` is the lowest at which NAME_PRECISION of the names that are given are right.
    """
    types = detector.types
    truth = np.array([types.index(name) if name in types else len(types) for name in names])
    counts = Counter(names)
    weights = np.array([counts[name] for name in names]) ** -0.5  # so that the commonest type does not decide alone

    def surprise(calibration: Calibration) -> float:
        probabilities = combined(calibration, types, detected, nearest)
        with_other = np.column_stack([probabilities, 1 - probabilities.sum(axis=1)])
        return float(-weights @ np.log(with_other[np.arange(len(truth)), truth].clip(1e-4)))

    candidates = (
        Calibration(
            detector=detector.name,
            detector_weight=round(detector_weight, 2),
            encoder_weight=encoder_weight,
            unknown_similarity=round(similarity, 2),
            min_probability=0.5,
        )
        for detector_weight, encoder_weight, similarity in product(
            DETECTOR_WEIGHTS, ENCODER_WEIGHTS, UNKNOWN_SIMILARITIES
        )
    )
    best = min(candidates, key=surprise)
    probabilities = combined(best, types, detected, nearest)
    is_right, highest = probabilities.argmax(axis=1) == truth, probabilities.max(axis=1)
    enough = (
        low for low in MIN_PROBABILITIES if is_right[highest >= low].sum() >= NAME_PRECISION * (highest >= low).sum()
    )
    return best.model_copy(update={"min_probability": round(float(next(enough, MIN_PROBABILITIES[-1])), 2)})


def calibrate(folder: Path, detector: Detector, data: Path, cache: Path) -> Calibration:
    """Calibrates the encoder in that folder for one detector, and adds the result to those that it has."""
    if not detector.spec.types:
        raise IndexerError(f"The model {detector.spec.name} recognises no types, so there is nothing to calibrate.")
    found = with_type_scores(read_held_out(folder), detector, data, cache)
    if len(found) < MIN_INSTRUMENTS:
        raise IndexerError(
            f"The model finds only {len(found)} instruments of {HELD_OUT}. A calibration needs {MIN_INSTRUMENTS}."
        )
    instruments, type_scores = zip(*found, strict=True)
    nearest = {
        name: np.array([item.nearest[name] for item in instruments], np.float32) for name in instruments[0].nearest
    }
    names = [instrument.name for instrument in instruments]
    calibration = fit_calibration(detector.spec, names, np.array(type_scores, np.float32), nearest)
    calibrations = read_calibrations(folder) | {detector.spec.sha256: calibration}
    with replacing(folder / CALIBRATIONS) as unfinished:
        unfinished.write_bytes(CalibrationFile.dump_json(calibrations, indent=2) + b"\n")
    return calibration
