"""Writes a model's card."""

from collections.abc import Iterable
from pathlib import Path

from indexer.detection.tipmask.layout import INPUT
from indexer.detection.tipmask.network import BACKBONE
from indexer.structures.detections import Detector
from indexer.training.datasets import LabelledSet
from indexer.training.evaluation.scores import SetScores
from indexer.training.evaluation.tables import PAPERS_CAVEAT, Table, score_tables
from indexer.training.evaluation.thresholds import F1_TOLERANCE, MIN_RECOVERY_SCORE, NAME_PRECISION
from indexer.training.fit import Learner
from indexer.training.plan import Plan, Split

CARD = """\
# Model `{spec.name}`

**For research only.** It is not a medical device, and has not been validated for clinical use. The terms of the
data below apply to the weights too, whatever the code's licence.

{design}
{names}

{notes}## Data

Split by operation. Each cell gives frames, then operations. `training.toml` names the operations.

{data}

## Scores on the test operations

Through the path that `index` uses ({engine}). AP is pycocotools', on single frames; presence AP ranks frames by
a type's best score. {caveat}

{scores}

## Thresholds

A detection becomes an instance at {spec.min_score}, or in a recovery crop at {spec.min_recovery_score}.
It is named when its likeliest type has a chance of {spec.min_type_score}{strict}, and is otherwise Other.
{chosen}

## Making it again

{learner.steps:,} steps of {learner.batch_images} images{origin}.
`DATA` holds the sets in the folders that `training.toml` gives.

```sh
indexer train DATA --plan training.toml{options} --out MODEL
indexer evaluate DATA --model MODEL --page scores.html
```
"""
CHOSEN = (
    f"On the validation operations, the first is the highest whose F1 is within {F1_TOLERANCE} of the best, the second "
    f"the lowest from {MIN_RECOVERY_SCORE} that is so on sequences, and the third the lowest from 0.5 at which "
    f"{NAME_PRECISION:.0%} of names are right."
)


def markdown(rows: Iterable[list[str]]) -> str:
    header, *body = rows
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *body))


def extent(labelled: LabelledSet, split: Split) -> str:
    examples = labelled.split(split)
    return f"{len(examples):,} ({len({example.operation for example in examples})})" if examples else "none"


def design_of(plan: Plan) -> str:
    return {
        "tip-mask": f"One backbone (timm's `{BACKBONE}`) sees each picture at {INPUT.width}x{INPUT.height}. It feeds a "
        "tip head, a whole-instrument head, a naming head and a Mask R-CNN mask branch.",
        "yolo9000": f"YOLO9000 on Darknet-19, at {plan.yolo9000.side} pixels square. Its masks are ellipses.",
        "mask-rcnn": f"torchvision's Mask R-CNN on {plan.mask_rcnn.backbone}, at a height of {plan.mask_rcnn.height} "
        f"pixels. Augmentations: {', '.join(plan.mask_rcnn.augment) or 'none'}.",
    }[plan.architecture]


def write_card(
    path: Path,
    plan: Plan,
    sets: list[LabelledSet],
    detector: Detector,
    scores: list[SetScores],
    learner: Learner,
    origin: str | None,
    is_lesson: bool,
) -> None:
    splits: tuple[Split, ...] = "train", "val", "test"
    data: Table = [["Set", "Labels", "Train", "Validation", "Test", "Credit"]]
    for item in sets:
        kind = "masks" if item.has_masks else "tip boxes"
        data.append([item.name, kind, *(extent(item, split) for split in splits), item.plan.credit])
    names = f"It names {', '.join(plan.types)}." if plan.types else "It names nothing."
    for name in plan.free_standing:
        names += f" A {name} usually gets an ellipse in its box and no true outline."
    chosen = CHOSEN if any(item.plan.val for item in sets) else "With no validation operations, these are defaults."
    tables = (f"### {title}\n\n{markdown(table)}" for title, table in score_tables(detector.spec, scores).items())
    text = CARD.format(
        spec=detector.spec,
        learner=learner,
        design=design_of(plan),
        names=names,
        notes=f"{plan.notes.strip()}\n\n" if plan.notes else "",
        data=markdown(data),
        engine=detector.description,
        caveat=PAPERS_CAVEAT,
        scores="\n\n".join(tables) or "**No operation was held out, so nothing is measured.**",
        strict="".join(f" ({name}: {score})" for name, score in plan.strict_types.items()),
        chosen=f"They are those of `{origin}`." if is_lesson else chosen,
        origin=f", starting from `{origin}`" if origin else "",
        options=" --teach" * is_lesson + " --start START" * bool(origin),
    )
    path.write_text(text)
