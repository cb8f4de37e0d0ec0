"""From a plan to a model folder: weights, thresholds, scores and the card."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import torch
from huggingface_hub.errors import LocalEntryNotFoundError

from indexer.detection.loading import load_detector, load_folder
from indexer.detection.model_folder import PLAN, WEIGHTS, read_spec, write_model
from indexer.detection.weights import save_weights
from indexer.errors import IndexerError
from indexer.settings import RuntimeSettings
from indexer.structures.recipe import ModelSpec
from indexer.training.card import write_card
from indexer.training.datasets import LabelledSet, read_sets
from indexer.training.evaluation.scores import score_sets
from indexer.training.evaluation.thresholds import choose_thresholds
from indexer.training.fit import Learner, Report, fit
from indexer.training.maskrcnn import MaskRcnnLearner
from indexer.training.plan import Plan
from indexer.training.tipmask.learner import LessonLearner, SutureLearner, WholeLearner
from indexer.training.tipmask.outlining import with_outlines
from indexer.training.yolo import YoloLearner

LEARNERS = {"tip-mask": WholeLearner, "yolo9000": YoloLearner, "mask-rcnn": MaskRcnnLearner}


@dataclass(frozen=True)
class Training:
    plan: Plan
    start: Path | None  # weights to begin with
    is_lesson: bool
    home: Path
    runtime: RuntimeSettings

    def run(self, data: Path, out: Path, report: Report) -> ModelSpec:
        if self.start and out.resolve() == self.start.resolve():
            raise IndexerError("--out is the model that training starts from. Name a new folder.")
        sets = read_sets(self.plan, data)
        learner = self._learner(sets)
        out.mkdir(parents=True, exist_ok=True)
        fit(learner, self.plan.seed, out / "checkpoint.pt", self._identity(sets), report)
        if isinstance(learner, WholeLearner) and self.plan.sutures.types:
            torch.manual_seed(self.plan.seed)
            finder = SutureLearner(self.plan, sets)
            fit(finder, self.plan.seed, out / "checkpoint-sutures.pt", self.plan.sutures.model_dump_json(), report)
            learner.network.sutures = finder.network
        if isinstance(learner, WholeLearner):
            learner.calibrate()
        save_weights(learner.network, out / WEIGHTS)

        weights = (out / WEIGHTS).read_bytes()
        spec = self._spec(hashlib.sha256(weights).hexdigest(), sets)
        detector = load_detector(spec, lambda _: weights, self.home, self.runtime)
        if not self.is_lesson:
            detector.spec = choose_thresholds(detector, sets)
        write_model(out, detector.spec, weights)
        if not (out / PLAN).exists() or Plan.read(out / PLAN) != self.plan:
            self.plan.write(out / PLAN)
        origin = (read_spec(self.start).name if self.start.is_dir() else self.start.name) if self.start else None
        scores = score_sets(detector, sets, "test")
        write_card(out / "README.md", self.plan, sets, detector, scores, learner, origin, self.is_lesson)
        return detector.spec

    def _learner(self, sets: list[LabelledSet]) -> Learner:
        if not any(labelled.split("train") for labelled in sets):
            raise IndexerError("No labelled frame is left to train on.")
        torch.manual_seed(self.plan.seed)
        if self.start and self.plan.architecture == "tip-mask":
            teacher = load_folder(self.start, self.home, self.runtime)
            if teacher.spec.architecture != "tip-mask":
                raise IndexerError(f"The weights in {self.start} are not of this architecture.")
            sets = [with_outlines(labelled, teacher) for labelled in sets]
            if self.is_lesson:
                return LessonLearner(self.plan, sets, self.start)
        try:
            return LEARNERS[self.plan.architecture](self.plan, sets, self.start)
        except LocalEntryNotFoundError as error:
            raise IndexerError(
                "The backbone's ImageNet weights cannot be downloaded. Give --start, or set pretrained = false."
            ) from error

    def _identity(self, sets: list[LabelledSet]) -> str:
        """All that decides the weights."""
        prose = {"name": True, "notes": True, "strict_types": True, "sutures": True, "sets": {"__all__": {"credit"}}}
        labels = [(example.image.name, example.things) for labelled in sets for example in labelled.split("train")]
        return hashlib.sha256(f"{self.plan.model_dump_json(exclude=prose)}{labels}".encode()).hexdigest()  # type: ignore[arg-type]

    def _spec(self, digest: str, sets: list[LabelledSet]) -> ModelSpec:
        plan = self.plan
        values = plan.model_dump(include={"architecture", "types", "free_standing", "strict_types"})
        values |= {"name": f"{plan.name}-{digest[:6]}", "sha256": digest}
        if self.start and self.is_lesson:
            old = read_spec(self.start)
            return ModelSpec(**old.model_dump() | values | {"tipless": old.tipless + plan.types[len(old.types) :]})
        tipped = {name for labelled in sets if not labelled.has_masks for name in labelled.names()}
        tipless = tuple(name for name in plan.types if name not in tipped)
        return ModelSpec(**values, tipless=tipless, suturing=plan.sutures.types)
