"""Names a track without any teaching, from the detector's probabilities and the track's embedding.

The encoder's weights hold the typical embedding of each device that it learnt from. A type's log-odds rise with the
detector's log-probability and with the similarity to the type's nearest device. Other competes with a fixed
similarity, so it wins when an instrument looks unlike every device.
"""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from pydantic import Field, TypeAdapter, ValidationError
from safetensors import safe_open

from indexer.appearance.embeddings import Vectors, unit
from indexer.appearance.model_folder import WEIGHTS, read_encoder_spec
from indexer.errors import IndexerError
from indexer.structures.geometry import Floats
from indexer.structures.names import OTHER, name_key
from indexer.structures.recipe import ModelSpec, Score
from indexer.utils.tomlfile import Section

CALIBRATIONS = "calibrations.json"
MIN_PROBABILITY = 0.003  # the detector is too sure of itself below this
# A name with this probability from the detector stands, unless the look is unlike the type, or far more like another.
# The close-up of a tip at the edge of the picture shows too little to overrule it.
SURE_DETECTION, MIN_SIMILARITY, MAX_SIMILARITY_GAP = 0.8, 0.15, 0.35


class Calibration(Section):
    """How much one detector and the encoder each count. `indexer calibrate` fits it."""

    detector: str  # its name, for the reader
    detector_weight: float = Field(ge=0)
    encoder_weight: float = Field(ge=0)
    unknown_similarity: float  # Other counts as a device with this similarity
    min_probability: Score  # an instrument whose most likely type has less is Other


CalibrationFile = TypeAdapter(dict[str, Calibration])  # by the SHA-256 of the detector's weights


def read_calibrations(folder: Path) -> dict[str, Calibration]:
    """Returns the encoder's calibration for each detector that has one."""
    path = folder / CALIBRATIONS
    try:
        return CalibrationFile.validate_json(path.read_bytes()) if path.exists() else {}
    except (OSError, ValidationError) as error:
        raise IndexerError(f"Cannot read {path}: {error}") from error


def read_devices(folder: Path) -> dict[str, Floats]:
    """Returns, for each name that the encoder learnt, the typical embedding of each of its devices."""
    names = np.array([device.name for device in read_encoder_spec(folder).devices])
    with safe_open(folder / WEIGHTS, "numpy") as weights:
        typical = weights.get_tensor("devices")
    return {name: typical[names == name] for name in dict.fromkeys(names.tolist())}


def prior_of(folder: Path, name: str) -> Floats | None:
    """Returns what the encoder in that folder knows of an instrument's name, as the `prior` of `fit_classifier`."""
    return {name_key(known): typical for known, typical in read_devices(folder).items()}.get(name_key(name))


def similarities(devices: dict[str, Floats], embeddings: Vectors) -> dict[str, Floats]:
    """Returns, for each name, each embedding's cosine to the nearest device of that name."""
    directions = unit(embeddings)
    return {name: (directions @ typical.T).max(axis=1) for name, typical in devices.items()}


def combined(calibration: Calibration, detector: ModelSpec, detected: Floats, nearest: dict[str, Floats]) -> Floats:
    """Returns the probability of each type, from the detector's probabilities and the result of `similarities`.

    A type that the encoder never learnt keeps the detector's probability.
    """
    types = detector.types
    shared = [index for index, name in enumerate(types) if name in nearest]
    unknown = np.full(len(detected), calibration.unknown_similarity)
    other = np.max([unknown, *(values for name, values in nearest.items() if name not in types)], axis=0)
    by_encoder = np.column_stack([*(nearest[types[index]] for index in shared), other])
    by_detector = np.column_stack([detected[:, shared], (1 - detected.sum(axis=1)).clip(0)])
    logits = calibration.encoder_weight * by_encoder
    logits += calibration.detector_weight * np.log(by_detector + MIN_PROBABILITY)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    result = detected.copy()
    result[:, shared] = odds[:, :-1] / odds.sum(axis=1, keepdims=True) * by_detector.sum(axis=1, keepdims=True)
    needed = (by_encoder.max(axis=1) - MAX_SIMILARITY_GAP).clip(MIN_SIMILARITY)
    for index in shared:
        if types[index] not in detector.suturing:  # a thread in view makes the detector sure of any instrument
            stands = (detected[:, index] >= SURE_DETECTION) & (nearest[types[index]] >= needed)
            stands &= detected[:, index] > result[:, index]
            result[stands] = detected[stands]
    return result


@dataclass(frozen=True)
class Naming:
    """Names the tracks of one detector. Without a calibration for that detector, its own names stand."""

    detector: ModelSpec
    devices: dict[str, Floats]
    calibration: Calibration | None

    def probabilities(self, detected: Floats, embeddings: Vectors) -> Floats:
        """Returns (track, type) for the detector's types. The rest up to 1 belongs to Other.

        `detected` is (track, type) too: the mean of the detector's probabilities over each track.
        """
        detected = np.asarray(detected, np.float32).reshape(len(embeddings), len(self.detector.types))
        if self.calibration is None:
            return detected
        return combined(self.calibration, self.detector, detected, similarities(self.devices, embeddings))

    def names(self, probabilities: Floats) -> list[str]:
        """Returns the name for each row of `probabilities`. It is Other unless one type is likely enough."""
        if self.calibration is None:
            return [self.detector.name_of(row) for row in probabilities.tolist()]
        minimum = self.calibration.min_probability
        return [self.detector.types[row.argmax()] if row.max(initial=0) >= minimum else OTHER for row in probabilities]


def load_naming(folder: Path, detector: ModelSpec) -> Naming:
    """Returns the naming of the encoder in that folder together with that detector. It runs no network."""
    return Naming(detector, read_devices(folder), read_calibrations(folder).get(detector.sha256))
