import pytest

from indexer.detection.architectures import check_input
from indexer.detection.mask_rcnn import network as mask_rcnn
from indexer.detection.weights import save_weights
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
    assert typed.input == binary.input
    for set_name, labelled in binary.sets.items():  # the typed model only draws the sets with types more often
        assert typed.sets[set_name].model_copy(update={"share": labelled.share}) == labelled
    assert typed.mask_rcnn.backbone == binary.mask_rcnn.backbone
    assert typed.mask_rcnn.channels == binary.mask_rcnn.channels


def test_the_narrow_mask_r_cnn_of_the_cpu_plan_loads_from_its_weights_alone(tmp_path):
    options = Plan.read(MODELS / "mask-rcnn/cpu.toml").mask_rcnn
    built = mask_rcnn.build(options.backbone, 2, 192, channels=options.channels)
    save_weights(built, tmp_path / "weights")
    loaded = mask_rcnn.load(tmp_path / "weights")
    assert loaded.backbone.out_channels == options.channels < 256
    assert loaded.state_dict().keys() == built.state_dict().keys()
