"""Carries out an encoder's plan: an encoder for each fold, then one that learns from everything, with its card."""

import hashlib
import shutil
from dataclasses import dataclass
from pathlib import Path

import torch

from indexer.appearance.encoder import engine_for
from indexer.appearance.model_folder import EncoderSpec, write_encoder
from indexer.appearance.naming import CALIBRATIONS, read_devices, similarities
from indexer.appearance.network import Network
from indexer.detection.model_folder import PLAN
from indexer.errors import IndexerError
from indexer.structures.detections import Detector
from indexer.training.appearance.backbone import backbone_file, pretrained_network
from indexer.training.appearance.batches import Batches
from indexer.training.appearance.calibration import HeldOut, calibrate, write_held_out
from indexer.training.appearance.card import write_encoder_card
from indexer.training.appearance.instruments import SetContent, SetReader
from indexer.training.appearance.learner import EncoderLearner
from indexer.training.appearance.plan import EncoderPlan, matches
from indexer.training.appearance.projections import Features, balanced_weights, finishing_weights
from indexer.training.appearance.views import Views
from indexer.training.fit import Report, Resources, fit

FOLDS_FOLDER, WORK_FOLDER = "folds", "work"
HELD_OUT_PERIOD_MS = 1000  # of a video, the calibration uses one sample in this time


@dataclass(frozen=True)
class Trained:
    """One encoder that is written to its folder."""

    spec: EncoderSpec
    steps: int
    held_out: list[HeldOut]


@dataclass(frozen=True)
class EncoderTraining:
    """One run of `train` with an encoder's plan."""

    plan_file: Path
    data: Path
    out: Path
    start: Path | None  # a copy of DINOv2's weights, if they are not to be downloaded
    detector: Detector
    device: torch.device
    cores: int
    report: Report

    def run(self) -> EncoderSpec:
        """Writes the encoder's folder, and returns its model.json."""
        plan = EncoderPlan.read(self.plan_file)
        backbone = self.start or backbone_file()
        reader = SetReader(plan, self.plan_file.parent, self.data, self.detector, self.out / WORK_FOLDER, self.cores)
        sets = {name: reader.read(name) for name in plan.sets}
        check_folds(plan, sets)
        stills = [still for content in sets.values() for still in content.stills]
        instruments = [instrument for content in sets.values() for instrument in content.instruments]
        if not instruments:
            raise IndexerError("The sets have no instrument to train on.")
        views = Views(stills, instruments, self.device)
        network, held_out = pretrained_network(backbone, plan.blocks), []
        for fold in plan.folds:
            network = pretrained_network(backbone, plan.blocks)
            held_out += self.train(plan, views, network, fold).held_out
        final = self.train(plan, views, network, None)

        write_encoder_card(self.out / "README.md", final.spec, plan, sets, final.steps, self.detector.spec.name)
        self._copy_plan(plan)
        (self.out / CALIBRATIONS).unlink(missing_ok=True)  # it belongs to earlier weights
        if held_out:
            write_held_out(self.out, held_out)
            calibrate(self.out, self.detector, self.data, self.out / WORK_FOLDER)
        return final.spec

    def train(self, plan: EncoderPlan, views: Views, network: Network, fold: str | None) -> Trained:
        """Trains the network without the operations of that fold, or on everything, and writes it."""
        patterns = plan.folds[fold] if fold else ()
        folder = self.out / FOLDS_FOLDER / fold if fold else self.out
        batches = Batches(views.stills, views.instruments, patterns)
        learner = EncoderLearner(plan, network, views, batches)
        checkpoint = self.out / WORK_FOLDER / (f"checkpoint-{fold}.pt" if fold else "checkpoint.pt")
        checkpoint.parent.mkdir(parents=True, exist_ok=True)
        # The batches are only indices, so they need no worker processes.
        resources = Resources(self.device, 1, plan.minutes)
        seed = plan.seed if fold else plan.seed + 1  # so that it does not repeat the fold's random choices
        fit(learner, seed, checkpoint, identity_of(plan, views, patterns), self.report, resources)

        weights = balanced_weights(network, views, batches)
        features = Features(engine_for(weights, self.device.type, self.cores), views)
        weights = {**weights, **finishing_weights(features, batches)}
        spec = write_encoder(folder, f"{plan.name}-{fold}" if fold else plan.name, weights, tuple(batches.members))

        rows = [
            row
            for row, instrument in enumerate(views.instruments)
            if instrument.name
            and instrument.still.time_ms % HELD_OUT_PERIOD_MS < HELD_OUT_PERIOD_MS / 5
            and matches(instrument.still.operation, patterns)
            and matches(instrument.still.operation, plan.calibrate_on)
        ]
        nearest = similarities(read_devices(folder), features.embeddings(rows, weights)) if rows else {}
        held_out = [
            HeldOut.of(views.instruments[row], self.data, {name: float(nearest[name][index]) for name in nearest})
            for index, row in enumerate(rows)
        ]
        return Trained(spec, learner.steps, held_out)

    def _copy_plan(self, plan: EncoderPlan) -> None:
        """Puts the plan into the encoder's folder, with the prompts that lie below the plan's own folder."""
        if self.plan_file.parent.resolve() == self.out.resolve():
            return
        shutil.copyfile(self.plan_file, self.out / PLAN)
        for file in {file for set_plan in plan.sets.values() for file in set_plan.prompts}:
            if not file.is_absolute() and ".." not in file.parts:
                (self.out / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(self.plan_file.parent / file, self.out / file)


def check_folds(plan: EncoderPlan, sets: dict[str, SetContent]) -> None:
    """Refuses a pattern that fits no operation. If a held-out operation is misspelt, the real one is trained on."""
    operations = {still.operation for content in sets.values() for still in content.stills}
    for fold, patterns in plan.folds.items():
        for pattern in patterns:
            if not any(matches(operation, (pattern,)) for operation in operations):
                raise IndexerError(f"The fold {fold} leaves out {pattern!r}, but no set has such an operation.")


def identity_of(plan: EncoderPlan, views: Views, held_out: tuple[str, ...]) -> str:
    """Returns a hash of everything that decides the weights."""
    settings = plan.model_dump_json(exclude={"name", "notes", "calibrate_on", "sets"})
    labels = [(item.still.file.name, item.still.operation, item.source, item.name) for item in views.instruments]
    return hashlib.sha256(f"{settings}{held_out}{labels}".encode()).hexdigest()
