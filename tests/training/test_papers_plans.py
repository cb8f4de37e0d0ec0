import pytest

from indexer.detection.architectures import check_input
from indexer.training.plan import Plan
from indexer.utils.packaged import DEFAULT_MODEL, MODELS

PLANS = [
    *(f"{folder}/{name}.toml" for folder in ("yolo9000", "mask-rcnn") for name in ("training", "cpu", "paper")),
    "mask-rcnn/binary/training.toml",
    "mask-rcnn/binary/cpu.toml",
]


@pytest.mark.parametrize("name", PLANS)
def test_each_plan_is_valid_and_tests_on_the_default_model_s_operations(name):
    """Otherwise their scores could not be compared."""
    plan, default = Plan.read(MODELS / name), Plan.read(DEFAULT_MODEL / "training.toml")
    check_input(plan.architecture, plan.input)
    assert name.startswith(plan.architecture) and bool(plan.types) == ("binary" not in name)
    for set_name, labelled in plan.sets.items():
        assert set(labelled.test) == set(default.sets[set_name].test)


@pytest.mark.parametrize("name", ["training.toml", "cpu.toml"])
def test_the_typed_mask_r_cnn_has_the_network_and_the_splits_of_the_binary_one(name):
    typed, binary = Plan.read(MODELS / "mask-rcnn" / name), Plan.read(MODELS / "mask-rcnn/binary" / name)
    assert (typed.input, typed.sets) == (binary.input, binary.sets)
    assert typed.mask_rcnn.backbone == binary.mask_rcnn.backbone
