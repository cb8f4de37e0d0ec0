"""Writes a model's card."""

from collections.abc import Iterable
from pathlib import Path

from indexer.structures.detections import Detector
from indexer.structures.recipe import InputSpec
from indexer.training.datasets import LabelledSet
from indexer.training.evaluation.scores import SetScores
from indexer.training.evaluation.tables import PAPERS_CAVEAT, Table, score_tables
from indexer.training.evaluation.thresholds import F1_TOLERANCE, MIN_RECOVERY_FRACTION, NAME_PRECISION
from indexer.training.fit import Learner
from indexer.training.plan import Plan, Split

CARD = """\
# Model `{spec.name}`

**For research only.** It is not a medical device, and has not been validated for clinical use. The terms of the
data below apply to the weights too, whatever the code's licence.

{design}
{names}

{notes}## Data

The data is split by operation. Each cell gives the number of frames, and in brackets the number of operations.
`training.toml` names the operations.

{data}

## Scores on the test operations

The model ran as it does in `index` ({engine}). Average precision (AP) is calculated by pycocotools on single
frames. Presence AP ranks the frames by a type's best score in each. {caveat}

{scores}

## Thresholds

A detection needs a score of {spec.min_score} to become an instance, or {spec.min_recovery_score} to be recovered.
It gets its most likely type if that has a probability of at least {spec.min_type_score}{strict}. Otherwise it is Other.
{chosen}

## Training it again

It was trained for {learner.steps:,} steps of {learner.batch_images} images{origin}.
`DATA` holds the sets in the folders that `training.toml` gives.

```sh
indexer train DATA --plan training.toml{options} --out MODEL
indexer evaluate DATA --model MODEL --page scores.html
```
"""
CHOSEN = (
    "These were chosen on the validation operations. The first is the highest threshold whose F1 is within "
    f"{F1_TOLERANCE} of the best. The second is the lowest, from {MIN_RECOVERY_FRACTION} times the first up, that "
    "passes the same test on sequences. The third is the lowest, from 0.5 up, at which "
    f"{NAME_PRECISION:.0%} of the types are right."
)


def markdown(rows: Iterable[list[str]]) -> str:
    """Returns a Markdown table whose header is the first row."""
    header, *body = rows
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *body))


def extent(labelled: LabelledSet, split: Split) -> str:
    """Returns the number of frames in a split of the set, and in brackets the number of operations."""
    examples = labelled.split(split)
    return f"{len(examples):,} ({len({example.operation for example in examples})})" if examples else "none"


def kind_of_labels(labelled: LabelledSet) -> str:
    if labelled.plan.labels == "none":
        return "model-labelled masks"
    if labelled.has_masks:
        return "masks"
    has_outlines = any(thing.rle for example in labelled.examples for thing in example.things)
    return "tip boxes, with model-labelled masks" if has_outlines else "tip boxes"


def input_in_words(model_input: InputSpec) -> str:
    size = f"{model_input.width}x{model_input.height}"
    if model_input.keep_aspect:
        return f"It sees the field in its true shape, within {size} pixels."
    return f"It sees the field stretched to {size} pixels."


def write_card(
    path: Path,
    plan: Plan,
    sets: list[LabelledSet],
    detector: Detector,
    scores: list[SetScores],
    learner: Learner,
    origin: str | None,
) -> None:
    """Writes the card as Markdown. `origin` names the weights that training started from."""
    splits: tuple[Split, ...] = "train", "val", "test"
    data: Table = [["Set", "Labels", "Train", "Validation", "Test", "Credit"]]
    for item in sets:
        data.append([item.name, kind_of_labels(item), *(extent(item, split) for split in splits), item.plan.credit])
    names = f"It recognises {', '.join(plan.types)}." if plan.types else "It recognises no types."
    for name in plan.free_standing:
        if detector.spec.outlines_free_standing:
            names += f" It outlines a {name} too."
        else:
            names += f" The mask of a {name} is sometimes only an ellipse in its box."
    chosen = CHOSEN if any(item.plan.val for item in sets) else "With no validation operations, these are defaults."
    tables = (f"### {title}\n\n{markdown(table)}" for title, table in score_tables(detector.spec, scores).items())
    text = CARD.format(
        spec=detector.spec,
        learner=learner,
        design=f"{learner.design} {input_in_words(learner.input)}",
        names=names,
        notes=f"{plan.notes.strip()}\n\n" if plan.notes else "",
        data=markdown(data),
        engine=detector.description,
        caveat=PAPERS_CAVEAT,
        scores="\n\n".join(tables) or "**No operation was held out, so nothing is measured.**",
        strict="".join(f" ({name}: {score})" for name, score in plan.strict_types.items()),
        chosen=chosen,
        origin=f", starting from `{origin}`" if origin else "",
        options=" --start START" if origin else "",
    )
    path.write_text(text)
