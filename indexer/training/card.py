"""Writes a model's card."""

from collections.abc import Iterable
from pathlib import Path

from indexer.training.datasets import LabelledSet
from indexer.training.plan import Plan, Split
from indexer.training.scoring import F1_TOLERANCE, Scores
from indexer.vision.detect import Detector
from indexer.vision.layout import INPUT
from indexer.vision.network import BACKBONE

CARD = """\
# Model `{spec.name}`

**For research only.** It is not a medical device, and has not been validated for clinical use. The terms of the
data below apply to the weights too, whatever the code's licence.

It finds instruments, outlines them, and names them by their tips: {types}.
Any other instrument is meant to be Other, but can get one of those names.
{free_standing}
One backbone (timm's `{backbone}`) feeds a tip head, a whole-instrument head and a Mask R-CNN
mask branch. It sees each frame at {size.width}x{size.height}.

## Data

Split by operation. Each cell gives frames, then operations. `training.toml` names the operations.

{data}

## Scores on the test operations

Through the path that `index` uses ({engine}), on single frames, without tracking or recovery.
AP50 is pycocotools'. Presence AP ranks frames by a type's best score.

{tips}

{masks}

## Thresholds

A detection becomes an instance at {spec.min_score}, and a tip names it at {spec.min_type_score}.
Each is the lowest whose F1 on the validation operations is within {tolerance} of the best.

## Making it again

{plan.steps:,} steps of {images} images. `DATA` holds the sets in the folders that `training.toml` gives.

```sh
indexer train DATA --plan training.toml --out MODEL       # weights, thresholds and this card
indexer evaluate DATA --plan training.toml --model MODEL  # the scores alone
```
"""


def table(header: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))


def extent(labelled: LabelledSet, split: Split) -> str:
    examples = labelled.split(split)
    return f"{len(examples):,} ({len({example.operation for example in examples})})" if examples else "none"


def write_card(path: Path, plan: Plan, sets: list[LabelledSet], detector: Detector, scores: dict[str, Scores]) -> None:
    splits: tuple[Split, ...] = "train", "val", "test"
    data = [
        [
            item.name,
            "masks" if item.has_masks else "tip boxes",
            *(extent(item, split) for split in splits),
            item.plan.credit,
        ]
        for item in sets
    ]
    tips = [
        [
            name,
            title,
            *(f"{row[key][column]:.3f}" if column in row[key] else "absent" for column in ("mean", *plan.types)),
        ]
        for name, row in scores.items()
        for key, title in {"tip_ap50": "tip-box AP50", "presence_ap": "presence AP"}.items()
        if key in row
    ]
    masks = [[name, f"{row['mask_ap50']:.3f}"] for name, row in scores.items() if "mask_ap50" in row]
    notes = [f"A {name} usually gets an ellipse in its box and no true outline.\n" for name in plan.free_standing]
    path.write_text(
        CARD.format(
            spec=detector.spec,
            plan=plan,
            tolerance=F1_TOLERANCE,
            types=", ".join(plan.types),
            free_standing="".join(notes),
            backbone=BACKBONE,
            size=INPUT,
            images=2 * plan.images_per_kind,
            engine=detector.engine.description,
            data=table(["Set", "Labels", "Train", "Validation", "Test", "Credit"], data),
            tips=table(["Set", "Measure", "Mean", *plan.types], tips),
            masks=table(["Set", "Mask AP50, any instrument"], masks),
        )
    )
