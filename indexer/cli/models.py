"""Commands about the model: `predict`, `train` and `evaluate`."""

import json
import sys
from pathlib import Path

import click

from indexer.cli.arguments import NewFile
from indexer.cli.encoder import train_encoder
from indexer.cli.options import FILE, FOLDER
from indexer.utils.packaged import DEFAULT_MODEL


@click.command()
@click.argument("folder", type=FOLDER)
@click.option("--min-score", type=click.FloatRange(0, 1), help="By default, the threshold that `index` uses.")
@click.option("--out", type=NewFile(".json"), required=True, help="The COCO file to write.")
def predict(folder: Path, min_score: float | None, out: Path) -> None:
    """Run the model that `index` uses on the still images in FOLDER."""
    from indexer.cli.terminal import progress, say
    from indexer.jobs import prediction
    from indexer.jobs.recipe_choice import recipe_in_use
    from indexer.settings import home_folder, load_settings
    from indexer.utils.wording import counted

    images = prediction.list_images(folder)
    choice = recipe_in_use()
    detector = choice.load_detector(home_folder(), load_settings().runtime)
    with progress("Predicting") as show:
        threshold = choice.recipe.threshold if min_score is None else min_score
        unread = prediction.predict(detector, folder, images, threshold, out, show)
    for path in unread:
        say(f"Left out, because it is not a readable image: {path}")
    say(f"Wrote {counted(len(images) - len(unread), 'image')} to {out}.")
    sys.exit(1 if unread else 0)


@click.command()
@click.argument("data", type=FOLDER)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True, help="The model's folder.")
@click.option("--plan", "plan_file", type=FILE, help="Sets, splits and architecture. By default, the default model's.")
@click.option("--start", type=click.Path(exists=True, path_type=Path), help="A model folder, or a .pth, to start from.")
def train(data: Path, out: Path, plan_file: Path | None, start: Path | None) -> None:
    """Train a model on the COCO, Pascal VOC or YOLO labels below DATA, score it and write its card.

    With an encoder's plan, it trains an appearance encoder instead.
    An interrupted training resumes from the checkpoint in its folder.
    """
    from indexer.cli.terminal import progress, say
    from indexer.detection.model_folder import PLAN
    from indexer.settings import home_folder, load_settings
    from indexer.training.appearance.plan import is_encoder_plan
    from indexer.training.plan import Plan
    from indexer.training.release import Training

    with progress("Training") as show:

        def report(done: int, steps: int, loss: float) -> None:
            show(done, steps)
            if done % 100 == 0:
                say(f"Step {done} of {steps}: loss {loss:.2f}")

        if plan_file and is_encoder_plan(plan_file):
            train_encoder(plan_file, data, out, start, report)
            return
        plan = Plan.read(plan_file or DEFAULT_MODEL / PLAN)
        Training(plan, start, home_folder(), load_settings().runtime).run(data, out, report)
    say(f'Wrote the model and its card to {out}. To use it, set recipe.model = "{out.absolute()}".')


@click.command()
@click.argument("data", type=FOLDER)
@click.option("--model", type=FOLDER, default=DEFAULT_MODEL, help="A model's folder. By default, the packaged model.")
@click.option("--plan", "plan_file", type=FILE, help="The labelled sets and their splits. By default, the model's own.")
@click.option("--split", type=click.Choice(["val", "test"]), default="test", show_default=True)
@click.option(
    "--page", type=NewFile(".html", ".htm"), help="Also write an HTML page with curves and the worst mistakes."
)
def evaluate(data: Path, model: Path, plan_file: Path | None, split: str, page: Path | None) -> None:
    """Score a model, compiled as for `index`, on held-out operations below DATA. Prints JSON."""
    from indexer.detection.loading import load_folder
    from indexer.detection.model_folder import PLAN, read_spec
    from indexer.errors import IndexerError
    from indexer.settings import home_folder, load_settings
    from indexer.training.datasets import read_sets
    from indexer.training.evaluation.page import write_page
    from indexer.training.evaluation.scores import score_sets
    from indexer.training.plan import Plan, Split

    held_out: Split = "val" if split == "val" else "test"
    plan = Plan.read(plan_file or model / PLAN).model_copy(update={"types": read_spec(model).types})
    if not (sets := read_sets(plan, data, [held_out])):
        raise IndexerError(f"The plan names no `{split}` operations.")
    detector = load_folder(model, home_folder(), load_settings().runtime)
    scores = score_sets(detector, sets, held_out)
    if page:
        write_page(page, detector, held_out, scores)
    print(json.dumps({item.name: item.as_json() for item in scores}, indent=2))
