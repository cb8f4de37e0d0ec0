import json
import shutil

import numpy as np
import pytest
import timm
import torch
from click.testing import CliRunner
from safetensors.torch import save_file

from indexer.appearance.encoder import load_encoder
from indexer.appearance.layout import FEATURES, PIXEL_DEVIATION, PIXEL_MEAN, SCENE
from indexer.appearance.model_folder import Device, read_encoder_spec
from indexer.appearance.naming import CALIBRATIONS, Naming, load_naming
from indexer.cli.encoder import calibrate
from indexer.cli.models import train
from indexer.errors import IndexerError
from indexer.settings import RuntimeSettings
from indexer.training.appearance.backbone import BACKBONE, pretrained_network
from indexer.training.appearance.batches import UNNAMED, Batches
from indexer.training.appearance.calibration import HeldOut, fit_calibration, read_held_out
from indexer.training.appearance.instruments import SetReader
from indexer.training.appearance.learner import DeviceLoss, view_loss
from indexer.training.appearance.plan import EncoderPlan
from indexer.training.appearance.views import Views
from tests.appearance.test_naming import DETECTOR
from tests.support.devices import CUDA

PLAN = r"""
architecture = "Encoder"
blocks = 1
frozen_blocks = 0
steps = 2
batch_images = 8
aliases.Sucker = "Irrigator"
folds.only = ["p03"]
sets.stills = {folder = "types/hysterectomy", labels = "folders", files = "p0[13]_*", operation = '/(p\d\d)_'}

[sets.clips]
folder = "videos/actions"
files = "GraSP_tissueRetraction*"
labels = "none"
prompts = "prompts.csv"
"""
PROMPTS = "video,time,instrument,x,y\nGraSP_tissueRetraction_523_case053.mp4,1.0,sucker,90,100\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The plan, and random weights in DINOv2's layout."""
    folder = tmp_path_factory.mktemp("encoder-plan")
    (folder / "plan.toml").write_text(PLAN)
    (folder / "prompts.csv").write_text(PROMPTS)
    save_file(random_backbone().state_dict(), folder / "backbone.safetensors")
    return folder


@pytest.fixture(scope="module")
def sets(folder, data, detector):
    reader = SetReader(EncoderPlan.read(folder / "plan.toml"), folder, data, detector, folder / "out/work")
    return {name: reader.read(name) for name in reader.plan.sets}


@pytest.fixture
def run(folder, model_home):
    env = {"INDEXER_HOME": str(model_home), "INDEXER_CONFIG": None}
    return lambda command, *words: CliRunner(env=env, catch_exceptions=False).invoke(command, list(map(str, words)))


def random_backbone():
    torch.manual_seed(0)
    name = BACKBONE.removeprefix("timm/")
    return timm.create_model(name, depth=1, init_values=0.5, dynamic_img_size=True).eval()


def test_the_network_starts_as_the_backbone_is(folder):
    images = torch.rand(2, 4, SCENE.height, SCENE.width) * 255
    images[:, 3] = 255
    mean, deviation = (torch.tensor(values).view(3, 1, 1) for values in (PIXEL_MEAN, PIXEL_DEVIATION))
    tokens = random_backbone().forward_features((images[:, :3] - mean) / deviation)
    features = pretrained_network(folder / "backbone.safetensors", 1)("scene", images)
    assert torch.allclose(features, torch.cat([tokens[:, 0], *[tokens[:, 5:].mean(dim=1)] * 3], dim=1), atol=1e-3)
    with pytest.raises(IndexerError, match="is not the model"):
        pretrained_network(folder / "plan.toml", 1)


def test_one_prompt_names_its_whole_track_and_no_other(sets):
    instruments = sets["clips"].instruments
    named = [instrument for instrument in instruments if instrument.name]
    assert {instrument.name for instrument in named} == {"Irrigator"} and 5 <= len(named) < len(instruments)
    assert all(instrument.place.x < instrument.still.aspect / 2 for instrument in named)


@pytest.mark.parametrize("device", ["cpu", CUDA])
def test_training_cuts_the_same_close_ups_as_indexing(sets, device):
    stills, instruments = sets["stills"].stills, sets["stills"].instruments[::8]
    cut = Views(stills, instruments, torch.device(device)).close_ups(torch.arange(len(instruments)))
    expected = np.stack([np.dstack(instrument.close_up()) for instrument in instruments])
    assert np.abs(cut.permute(0, 2, 3, 1).cpu().numpy() - expected).mean(axis=(1, 2, 3)).max() < 1


def test_a_batch_shows_nothing_of_a_held_out_operation(sets):
    stills, instruments = sets["stills"].stills, sets["stills"].instruments
    batch = Batches(stills, instruments, ("p?3",)).draw(400, np.random.default_rng(0))
    shown = [instruments[row].still for row in batch.instruments] + [stills[row] for row in batch.tissue]
    assert {still.operation for still in shown} == {"p01"}
    pairs = {(number, instruments[row].name) for row, number in zip(batch.instruments, batch.devices, strict=True)}
    assert {name for number, name in pairs if number == 0} == {"Bipolar"} and UNNAMED in batch.devices


def test_the_losses_are_low_only_for_the_right_device_name_and_view():
    devices = [Device(source=source, name=name) for source in "ab" for name in ("Grasper", "Hook")]
    looks, numbers = torch.eye(4, FEATURES), torch.arange(4)

    def loss_after(learnt, shown, labels=numbers):
        loss = DeviceLoss(devices)
        assert loss(learnt, numbers) == 0  # it knows no device yet
        return loss(shown, labels)

    by_name = looks[[0, 1, 0, 1]]
    assert loss_after(by_name, by_name) < 0.001 and loss_after(by_name, by_name.flip(0)) > 10
    # Devices that are all unlike are told apart, but their names are a guess between two in the other hospital.
    assert loss_after(looks, looks) == pytest.approx(0.5 * np.log(2), abs=0.001)
    assert loss_after(looks, looks.flip(0), torch.full((4,), UNNAMED)) == 0
    tracks = torch.tensor([0, 1, 0, 1])
    assert view_loss(by_name, tracks) < 0.001 and view_loss(looks[[0, 1, 1, 0]], tracks) > 10


@pytest.mark.parametrize("encoder_skill_at_home", [2, -2])
def test_a_calibration_gains_in_other_hospitals_only_what_costs_nothing_at_home(encoder_skill_at_home):
    random = np.random.default_rng(0)
    truth, is_home = random.integers(2, size=800), np.arange(800) < 200
    skills = np.where(is_home[:, None], (2, encoder_skill_at_home), (0, 2))
    of_detector, of_encoder = random.normal(size=(2, 800, 2)) + skills.T[..., None] * np.eye(2)[truth]
    odds = np.exp(of_detector)
    detected = np.pad(odds / odds.sum(axis=1, keepdims=True), ((0, 0), (0, 1))).astype(np.float32)
    names = np.array(DETECTOR.types)[truth]
    instruments = [
        HeldOut(None, 0, 0, 0, str(source), name, dict(zip(DETECTOR.types, 0.5 + 0.1 * row, strict=False)))
        for source, name, row in zip(is_home, names, of_encoder, strict=True)
    ]
    devices = {name: np.eye(3)[[index]] for index, name in enumerate(DETECTOR.types[:2])}
    cosines = (0.5 + 0.1 * of_encoder) / 2
    embeddings = np.column_stack([cosines, np.sqrt(1 - (cosines**2).sum(axis=1))])
    devices = {name: 2 * device for name, device in devices.items()}  # so that the similarities are those above

    def right_names(calibration):
        naming = Naming(DETECTOR, devices, calibration)
        given = np.array(naming.names(naming.probabilities(detected, embeddings)))
        return (
            (given == names)[is_home].sum(),
            (given == names).sum(),
            (given == names).sum() / (given != "Other").sum(),
        )

    home, total, share = right_names(fit_calibration(DETECTOR, instruments, detected))
    home_before, total_before, share_before = right_names(None)
    assert home >= 0.97 * home_before and total >= total_before
    assert share >= share_before + (0.25 if encoder_skill_at_home > 0 else 0)


def test_train_makes_an_encoder_that_loads_and_calibrate_repeats_its_calibration(folder, data, sets, detector, run):
    out = folder / "out"
    result = run(train, data, "--plan", folder / "plan.toml", "--start", folder / "backbone.safetensors", "--out", out)
    assert result.exit_code == 0, result.output
    encoder = load_encoder(out, RuntimeSettings(device="cpu"))
    assert {(device.source, device.name) for device in encoder.spec.devices} == {
        *(("stills", name) for name in ("Bipolar", "Grasper", "Irrigator")),
        ("clips", "Irrigator"),
    }
    assert read_encoder_spec(out / "folds/only").sha256 != encoder.spec.sha256
    assert {item.file.name[:3] for item in read_held_out(out)} == {"p03"}
    assert "| stills | 2 | 69 |" in (out / "README.md").read_text() and (out / "prompts.csv").exists()

    # Indexing embeds an instrument as training did: the mean of a device's close-ups is that device.
    naming = load_naming(out, detector.spec)
    own = [instrument.close_up() for instrument in sets["clips"].instruments if instrument.name]
    vectors = encoder.embed_close_ups(own).astype(float)
    mean = (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).mean(axis=0)
    assert naming.devices["Irrigator"][0] @ mean / np.linalg.norm(mean) > 0.98

    copy = shutil.copytree(out, folder / "copy", ignore=shutil.ignore_patterns("work", "folds", CALIBRATIONS))
    result = run(calibrate, data, "--encoder", copy)
    assert json.loads(result.stdout) == naming.calibration.model_dump()
    assert load_naming(copy, detector.spec).calibration == naming.calibration
    with pytest.raises(IndexerError, match=r"p03_.* is not a readable image"):
        run(calibrate, folder, "--encoder", copy)


def test_a_fold_that_leaves_out_no_operation_is_refused(folder, data, sets, run):
    (folder / "typo.toml").write_text(PLAN.replace('["p03"]', '["p3"]'))
    start = folder / "backbone.safetensors"
    with pytest.raises(IndexerError, match="leaves out 'p3', but no set has such an operation"):
        run(train, data, "--plan", folder / "typo.toml", "--start", start, "--out", folder / "out")
