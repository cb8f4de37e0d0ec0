import numpy as np
import pytest

from indexer.appearance.naming import CALIBRATIONS, Calibration, Naming, load_naming, prior_of, read_calibrations
from indexer.detection.model_folder import read_spec
from indexer.errors import IndexerError
from indexer.structures.recipe import ModelSpec
from indexer.utils.packaged import DEFAULT_ENCODER, DEFAULT_MODEL

GRASPER, OTHER_GRASPER, HOOK, SEALER, STRANGE = np.eye(5, 128, dtype=np.float32)
DEVICES = {"Grasper": np.stack([GRASPER, OTHER_GRASPER]), "Hook": HOOK[None], "Sealer-Divider": SEALER[None]}
DETECTOR = ModelSpec(name="own", sha256="0" * 64, types=("Grasper", "Hook", "Stapler"))
CALIBRATION = Calibration(
    detector="own", detector_weight=0.4, encoder_weight=8, unknown_similarity=0.4, min_probability=0.6
)


@pytest.mark.parametrize(
    ("detected", "embedding", "name"),
    [
        ((0.9, 0.1, 0), GRASPER, "Grasper"),
        ((0.1, 0.9, 0), OTHER_GRASPER, "Grasper"),  # a clear look overrules the detector
        ((0.1, 0.9, 0), GRASPER + HOOK, "Hook"),  # and an unclear one does not
        ((0.5, 0.5, 0), GRASPER + HOOK, "Other"),
        ((0.82, 0.15, 0), 0.25 * GRASPER + 0.55 * HOOK + 0.8 * STRANGE, "Grasper"),  # a poor view leaves a sure name
        ((0.78, 0.15, 0), 0.25 * GRASPER + 0.55 * HOOK + 0.8 * STRANGE, "Hook"),
        ((0.82, 0.15, 0), 0.25 * GRASPER + HOOK, "Hook"),
        ((0.95, 0, 0), STRANGE, "Other"),
        ((0.95, 0, 0), SEALER, "Other"),  # the encoder knows it, but it is none of the detector's types
        ((0.1, 0, 0.9), GRASPER, "Stapler"),  # the encoder cannot judge a type that it never learnt
    ],
)
def test_a_name_needs_the_detector_and_the_look(detected, embedding, name):
    naming = Naming(DETECTOR, DEVICES, CALIBRATION)
    assert naming.names(naming.probabilities(np.array([detected]), embedding[None])) == [name]


def test_the_results_are_probabilities_for_any_number_of_tracks():
    random = np.random.default_rng(0)
    for count in 0, 1, 500:
        detected = random.dirichlet(np.full(4, 0.1), count)[:, :3]
        result = Naming(DETECTOR, DEVICES, CALIBRATION).probabilities(detected, random.integers(-1, 2, (count, 128)))
        assert result.shape == (count, 3) and (result >= 0).all() and (result.sum(axis=1) < 1.0001).all()


def test_a_detector_without_a_calibration_keeps_its_own_names():
    naming = load_naming(DEFAULT_ENCODER, DETECTOR)
    detected = np.array([[0.1, 0.55, 0], [0.4, 0.3, 0]])
    assert naming.names(naming.probabilities(detected, np.stack([GRASPER, GRASPER]))) == ["Hook", "Other"]


def test_the_packaged_encoder_is_calibrated_for_the_packaged_detector_and_knows_its_types():
    naming = load_naming(DEFAULT_ENCODER, read_spec(DEFAULT_MODEL))
    assert set(naming.detector.types) <= set(naming.devices) and naming.calibration


def test_a_prior_is_found_under_any_spelling_of_a_known_name():
    assert np.array_equal(prior_of(DEFAULT_ENCODER, "needle holder"), prior_of(DEFAULT_ENCODER, "Needle-Holder"))
    assert prior_of(DEFAULT_ENCODER, "Needle-Holder").shape[1] == 128 and prior_of(DEFAULT_ENCODER, "Loop") is None


def test_a_broken_calibration_file_is_named(tmp_path):
    (tmp_path / CALIBRATIONS).write_text("{")
    with pytest.raises(IndexerError, match=CALIBRATIONS):
        read_calibrations(tmp_path)
