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
from indexer.training.outlining import as_mask_set, find_outlines, frames_without_masks, read_outlines, with_outlines
from indexer.training.plan import Plan
from indexer.training.tipmask.learner import MaskLearner, SutureLearner, WholeLearner
from indexer.training.yolo9000.learner import YoloLearner
from indexer.utils.devices import choose_device

LEARNERS = {"tip-mask": WholeLearner, "yolo9000": YoloLearner, "mask-rcnn": MaskRcnnLearner}
THRESHOLDS = {"min_score", "min_recovery_score", "min_type_score"}


@dataclass(frozen=True)
class Training:
    """One run of `train`."""

    plan: Plan
    start: Path | None  # the weights to start from
    home: Path
    runtime: RuntimeSettings

    def run(self, data: Path, out: Path, report: Report) -> ModelSpec:
        """Trains on the sets below `data`, writes the model folder `out`, and returns its model.json."""
        learner, sets = self.train(data, out, report)
        return self.release(learner, sets, out)

    def train(self, data: Path, out: Path, report: Report) -> tuple[Learner, list[LabelledSet]]:
        """Returns the trained learner and the sets that it was given. It keeps its checkpoint in `out`."""
        check_input(self.plan.architecture, self.plan.input)
        if self.start and out.resolve() == self.start.resolve():
            raise IndexerError("--out is the model that training starts from. Name a new folder.")
        if self.start and self.plan.architecture == "tip-mask" and read_spec(self.start).architecture != "tip-mask":
            raise IndexerError(f"The weights in {self.start} are not of this architecture.")
        resources = Resources(choose_device(self.runtime.device), self.runtime.cores, self.plan.minutes)
        sets = self._with_outlines(read_sets(self.plan, data), data)
        learner = self._learner(sets)
        out.mkdir(parents=True, exist_ok=True)
        fit(learner, self.plan.seed, out / "checkpoint.pt", self._identity(sets), report, resources)
        if isinstance(learner, WholeLearner) and self.plan.sutures.types and not learner.network.sutures:
            torch.manual_seed(self.plan.seed)
            finder = SutureLearner(self.plan, sets, learner.input)
            identity, by_steps = self.plan.sutures.model_dump_json(), replace(resources, minutes=None)
            fit(finder, self.plan.seed, out / "checkpoint-sutures.pt", identity, report, by_steps)
            learner.network.sutures = finder.network
        return learner, sets

    def release(self, learner: Learner, sets: list[LabelledSet], out: Path) -> ModelSpec:
        """Writes the trained model into `out`, with its thresholds and its card, and returns its model.json."""
        if isinstance(learner, WholeLearner):
            learner.calibrate()
        save_weights(learner.network, out / WEIGHTS)

        weights = (out / WEIGHTS).read_bytes()
        spec = self._spec(weights, learner, sets)
        detector = load_detector(spec, lambda _: weights, self.home, self.runtime)
        if self.start and self.plan.tip_mask.masks_only:  # the scores have not changed
            detector.spec = spec.model_copy(update=read_spec(self.start).model_dump(include=THRESHOLDS))
        else:
            detector.spec = choose_thresholds(detector, sets)
        write_model(out, detector.spec, weights)
        if not (out / PLAN).exists() or Plan.read(out / PLAN) != self.plan:
            self.plan.write(out / PLAN)
        scores = score_sets(detector, sets, "test")
        write_card(out / "README.md", self.plan, sets, detector, scores, learner, self._origin())
        return detector.spec

    def _origin(self) -> str | None:
        """Returns the name of the model or file that training started from."""
        if self.start is None:
            return None
        return read_spec(self.start).name if self.start.is_dir() else self.start.name

    def _with_outlines(self, sets: list[LabelledSet], data: Path) -> list[LabelledSet]:
        """Returns the sets with model-labelled masks: those of the plan's file, or else of the model to start from."""
        if self.plan.outlines:
            outlines = read_outlines(data / self.plan.outlines)
        elif self.start and self.plan.architecture == "tip-mask":
            teacher = load_folder(self.start, self.home, self.runtime)
            outlines = find_outlines(frames_without_masks(sets), teacher, lambda _: None)
        else:
            return sets
        sets = [with_outlines(labelled, outlines, self.plan.free_standing) for labelled in sets]
        return [as_mask_set(labelled) for labelled in sets] if self.plan.architecture == "mask-rcnn" else sets

    def _learner(self, sets: list[LabelledSet]) -> Learner:
        if not any(labelled.split("train") for labelled in sets):
            raise IndexerError("No labelled frame is left to train on.")
        torch.manual_seed(self.plan.seed)
        learner = MaskLearner if self.plan.tip_mask.masks_only else LEARNERS[self.plan.architecture]
        try:
            return learner(self.plan, sets, self.start)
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
        tipped = {name for labelled in sets if not labelled.has_masks for name in labelled.names()}
        tipless = tuple(name for name in plan.types if name not in tipped)
        things = (thing for labelled in sets for example in labelled.split("train") for thing in example.things)
        has_outlines = any(thing.rle and thing.name in plan.free_standing for thing in things)
        values["outlines_free_standing"] = has_outlines and plan.architecture == "tip-mask"
        return ModelSpec(**values, tipless=tipless, suturing=plan.sutures.types)
