"""Carries out a plan, and writes the model folder: weights, thresholds, scores and the card."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path

import torch
from huggingface_hub.errors import LocalEntryNotFoundError

from indexer.detection.architectures import check_input
from indexer.detection.loading import load_detector, load_folder
from indexer.detection.model_folder import PLAN, WEIGHTS, identity_of, read_spec, write_model
from indexer.detection.weights import save_weights
from indexer.errors import IndexerError
from indexer.settings import RuntimeSettings
from indexer.structures.recipe import ModelSpec
from indexer.training.card import write_card
from indexer.training.datasets import LabelledSet, read_sets
from indexer.training.evaluation.scores import score_sets
from indexer.training.evaluation.thresholds import choose_thresholds
from indexer.training.fit import Learner, Report, Resources, fit
from indexer.training.mask_rcnn.learner import MaskRcnnLearner
from indexer.training.plan import Plan
from indexer.training.tipmask.learner import FineTuningLearner, SutureLearner, WholeLearner
from indexer.training.tipmask.outlining import with_outlines
from indexer.training.yolo9000.learner import YoloLearner
from indexer.utils.devices import choose_device

LEARNERS = {"tip-mask": WholeLearner, "yolo9000": YoloLearner, "mask-rcnn": MaskRcnnLearner}


@dataclass(frozen=True)
class Training:
    """One run of `train`."""

    plan: Plan
    start: Path | None  # the weights to start from
    is_fine_tuning: bool
    home: Path
    runtime: RuntimeSettings

    def run(self, data: Path, out: Path, report: Report) -> ModelSpec:
        """Trains on the sets below `data`, writes the model folder `out`, and returns its model.json."""
        check_input(self.plan.architecture, self.plan.input)
        if self.start and out.resolve() == self.start.resolve():
            raise IndexerError("--out is the model that training starts from. Name a new folder.")
        resources = Resources(choose_device(self.runtime.device), self.runtime.cores, self.plan.minutes)
        sets = read_sets(self.plan, data)
        learner = self._learner(sets)
        out.mkdir(parents=True, exist_ok=True)
        fit(learner, self.plan.seed, out / "checkpoint.pt", self._identity(sets), report, resources)
        if isinstance(learner, WholeLearner) and self.plan.sutures.types:
            torch.manual_seed(self.plan.seed)
            finder = SutureLearner(self.plan, sets, learner.input)
            identity, by_steps = self.plan.sutures.model_dump_json(), replace(resources, minutes=None)
            fit(finder, self.plan.seed, out / "checkpoint-sutures.pt", identity, report, by_steps)
            learner.network.sutures = finder.network
        if isinstance(learner, WholeLearner):
            learner.calibrate()
        save_weights(learner.network, out / WEIGHTS)

        weights = (out / WEIGHTS).read_bytes()
        spec = self._spec(weights, learner, sets)
        detector = load_detector(spec, lambda _: weights, self.home, self.runtime)
        if not self.is_fine_tuning:
            detector.spec = choose_thresholds(detector, sets)
        write_model(out, detector.spec, weights)
        if not (out / PLAN).exists() or Plan.read(out / PLAN) != self.plan:
            self.plan.write(out / PLAN)
        scores = score_sets(detector, sets, "test")
        write_card(out / "README.md", self.plan, sets, detector, scores, learner, self._origin(), self.is_fine_tuning)
        return detector.spec

    def _origin(self) -> str | None:
        """Returns the name of the model or file that training started from."""
        if self.start is None:
            return None
        return read_spec(self.start).name if self.start.is_dir() else self.start.name

    def _learner(self, sets: list[LabelledSet]) -> Learner:
        if not any(labelled.split("train") for labelled in sets):
            raise IndexerError("No labelled frame is left to train on.")
        torch.manual_seed(self.plan.seed)
        if self.start and self.plan.architecture == "tip-mask":
            teacher = load_folder(self.start, self.home, self.runtime)
            if teacher.spec.architecture != "tip-mask":
                raise IndexerError(f"The weights in {self.start} are not of this architecture.")
            sets = [with_outlines(labelled, teacher) for labelled in sets]
            if self.is_fine_tuning:
                return FineTuningLearner(self.plan, sets, self.start)
        try:
            return LEARNERS[self.plan.architecture](self.plan, sets, self.start)
        except LocalEntryNotFoundError as error:
            raise IndexerError(
                "The backbone's ImageNet weights cannot be downloaded. Give --start, or set pretrained = false."
            ) from error

    def _identity(self, sets: list[LabelledSet]) -> str:
        """Returns a hash of everything that decides the weights."""
        irrelevant = {
            "name": True,
            "notes": True,
            "strict_types": True,
            "sutures": True,
            "sets": {"__all__": {"credit"}},
        }
        labels = [(example.image.name, example.things) for labelled in sets for example in labelled.split("train")]
        return hashlib.sha256(f"{self.plan.model_dump_json(exclude=irrelevant)}{labels}".encode()).hexdigest()  # type: ignore[arg-type]

    def _spec(self, weights: bytes, learner: Learner, sets: list[LabelledSet]) -> ModelSpec:
        """Returns the new model's model.json, before its thresholds are chosen."""
        plan = self.plan
        values = plan.model_dump(include={"architecture", "types", "free_standing", "strict_types"})
        values |= identity_of(plan.name, weights)
        values["input"] = learner.input
        if self.start and self.is_fine_tuning:
            old = read_spec(self.start)
            new_types = plan.types[len(old.types) :]
            return ModelSpec(**old.model_dump() | values | {"tipless": old.tipless + new_types})
        tipped = {name for labelled in sets if not labelled.has_masks for name in labelled.names()}
        tipless = tuple(name for name in plan.types if name not in tipped)
        return ModelSpec(**values, tipless=tipless, suturing=plan.sutures.types)
