"""Fits how much a detector and the encoder each count in a name, on instruments that neither of them learnt from.

The finished encoder has learnt from everything. So training keeps what the folds' encoders said of their held-out
instruments in `held-out.csv`, and a new detector can be calibrated from that file without training again.
"""

import csv
from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from indexer.appearance.naming import (
    CALIBRATIONS,
    SURE_DETECTION,
    Calibration,
    CalibrationFile,
    combined,
    read_calibrations,
)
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
MIN_KEPT = 0.97  # of the detector's right names in each source
DETECTOR_WEIGHTS = (1.0, 0.5)
ENCODER_WEIGHTS = (0.0, 4.0, 6.0, 8.0, 10.0, 13.0, 16.0)
UNKNOWN_SIMILARITIES = (0.3, 0.4, 0.5)
MIN_PROBABILITIES = np.arange(1, 100 * SURE_DETECTION + 1) / 100


class HeldOut(NamedTuple):
    """One labelled instrument, and what an encoder that never saw its operation said of it."""

    file: Path  # relative to the data folder
    time_ms: int
    column: int  # of a cell in the middle of its `mask_image`
    row: int
    source: str
    name: str
    nearest: dict[str, float]  # its similarity to each name's nearest device

    @classmethod
    def of(cls, instrument: Instrument, data: Path, nearest: dict[str, float]) -> "HeldOut":
        depth = cv2.distanceTransform(np.pad(instrument.mask // 128, 1), cv2.DIST_L2, 3)[1:-1, 1:-1]
        row, column = divmod(int(depth.argmax()), depth.shape[1])
        still = instrument.still
        file = still.file.relative_to(data)
        return cls(file, still.time_ms, column, row, instrument.source, str(instrument.name), nearest)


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
            HeldOut(
                Path(path), int(time), int(x), int(y), source, name, dict(zip(names, map(float, rest), strict=True))
            )
            for path, time, x, y, source, name, *rest in rows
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


def fit_calibration(detector: ModelSpec, instruments: Sequence[HeldOut], detected: Floats) -> Calibration:
    """Returns the calibration with the highest share of right names, of those that lose none of the detector's.

    It must give as many right names as the detector alone, and nearly as many in each source. So a gain in other
    hospitals cannot be paid for with the surgery that the detector knows well.
    """
    truth, sources = np.array([(item.name, item.source) for item in instruments]).T
    nearest = {
        name: np.array([item.nearest[name] for item in instruments], np.float32) for name in instruments[0].nearest
    }
    groups = np.column_stack([np.ones(len(truth)), sources[:, None] == np.unique(sources)])
    needed = (np.array([detector.name_of(row) for row in detected.tolist()]) == truth) @ groups
    needed[1:] *= MIN_KEPT

    # The first candidate, which ignores the encoder, always gives enough right names at its lowest threshold.
    candidates = []
    for detector_weight, encoder_weight, similarity in product(DETECTOR_WEIGHTS, ENCODER_WEIGHTS, UNKNOWN_SIMILARITIES):
        calibration = Calibration(
            detector=detector.name,
            detector_weight=detector_weight,
            encoder_weight=encoder_weight,
            unknown_similarity=similarity,
            min_probability=0.5,  # replaced below
        )
        probabilities = combined(calibration, detector, detected, nearest)
        is_named = probabilities.max(axis=1) >= MIN_PROBABILITIES[:, None]  # (threshold, instrument)
        right = (is_named & (np.array(detector.types)[probabilities.argmax(axis=1)] == truth)) @ groups
        for index in np.flatnonzero((right >= needed).all(axis=1)):
            threshold = {"min_probability": float(MIN_PROBABILITIES[index])}
            candidates.append(
                (right[index, 0] / max(is_named[index].sum(), 1), calibration.model_copy(update=threshold))
            )
    return max(candidates, key=lambda candidate: candidate[0])[1]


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
    calibration = fit_calibration(detector.spec, instruments, np.array(type_scores, np.float32))
    calibrations = read_calibrations(folder) | {detector.spec.sha256: calibration}
    with replacing(folder / CALIBRATIONS) as unfinished:
        unfinished.write_bytes(CalibrationFile.dump_json(calibrations, indent=2) + b"\n")
    return calibration
