"""Scores the default model's masks, a segmenter's own, and the default model's detections with the segmenter's masks.

The last is what `index` stores if `recipe.segmenter` is set. All are scored on the segmenter's test operations.
"""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path

from indexer.detection.loading import load_folder
from indexer.detection.model_folder import PLAN
from indexer.detection.resegmenting import with_masks_of
from indexer.settings import RuntimeSettings
from indexer.training.card import markdown
from indexer.training.datasets import read_sets
from indexer.training.evaluation.frames import ANY, Prediction, predict_examples, untyped_curves
from indexer.training.plan import Plan
from indexer.utils.packaged import DEFAULT_MODEL


def resegmented(prediction: Prediction, segments: Prediction) -> Prediction:
    """Returns the prediction with the segmenter's masks on its instances. Weaker detections never reach a segmenter."""
    instances = prediction.instances()
    weaker = prediction.detections[len(instances) :]
    return replace(prediction, detections=with_masks_of(instances, segments.instances()) + weaker)


def figures(predictions: list[Prediction]) -> str:
    """Returns the mask AP50 and AP50:95 for any instrument."""
    curves = untyped_curves(predictions)
    return "; ".join(f"{curves[measure][ANY].ap:.3f}" for measure in ("any_mask_ap50", "any_mask_ap"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("segmenter", type=Path, help="The folder of a model that `train` wrote.")
    options = parser.parse_args()

    rows = [["Mask AP50; AP50:95", "Default model", "Segmenter alone", "Default model with the segmenter"]]
    with tempfile.TemporaryDirectory() as home:
        default = load_folder(DEFAULT_MODEL, Path(home), RuntimeSettings())
        segmenter = load_folder(options.segmenter, Path(home), RuntimeSettings())
        for labelled in read_sets(Plan.read(options.segmenter / PLAN), options.data, ["test"]):
            if labelled.has_masks:
                own = predict_examples(default, labelled.split("test"))
                segments = predict_examples(segmenter, labelled.split("test"))
                combined = list(map(resegmented, own, segments))
                rows.append([labelled.name, figures(own), figures(segments), figures(combined)])
    print(markdown(rows))


if __name__ == "__main__":
    main()
