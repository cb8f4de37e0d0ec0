"""Commands about the model: `predict`, `train` and `evaluate`."""

import json
import sys
from pathlib import Path

import click

from indexer.packaged import DEFAULT_MODEL

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
plan_option = click.option(
    "--plan",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    default=DEFAULT_MODEL / "training.toml",
    help="The labelled sets, their splits and the schedule. By default, the default model's.",
)


@click.command()
@click.argument("folder", type=FOLDER)
@click.option("--min-score", type=click.FloatRange(0, 1), help="By default, the threshold that `index` uses.")
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), required=True, help="The COCO file to write.")
def predict(folder: Path, min_score: float | None, out: Path) -> None:
    """Run the model that `index` uses on the still images in FOLDER."""
    from indexer.cli.environment import existing_database
    from indexer.cli.terminal import counted, progress, say
    from indexer.jobs import prediction
    from indexer.jobs.recipe_choice import choose_recipe
    from indexer.settings import home_folder, load_settings
    from indexer.vision.detect import load_detector

    settings, images = load_settings(), prediction.list_images(folder)
    recipe, fetch_weights = choose_recipe(settings.recipe, existing_database())
    detector = load_detector(recipe.model, fetch_weights, home_folder(), settings.runtime)
    with progress("Predicting") as show:
        threshold = recipe.threshold if min_score is None else min_score
        unread = prediction.predict(detector, folder, images, threshold, out, show)
    for path in unread:
        say(f"Left out, because it is not a readable image: {path}")
    say(f"Wrote {counted(len(images) - len(unread), 'image')} to {out}.")
    sys.exit(bool(unread))


@click.command()
@click.argument("data", type=FOLDER)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True, help="The model's folder.")
@plan_option
def train(data: Path, out: Path, plan: Path) -> None:
    """Train a model on the labelled sets below DATA, score it and write its card.

    An interrupted training resumes from the checkpoint in its folder.
    """
    from indexer.cli.terminal import progress, say
    from indexer.settings import home_folder, load_settings
    from indexer.training.release import train_model

    with progress("Training") as show:

        def report(done: int, steps: int, loss: float) -> None:
            show(done, steps)
            if done % 100 == 0:
                say(f"Step {done} of {steps}: loss {loss:.2f}")

        train_model(plan, data, out, home_folder(), load_settings().runtime, report)
    say(f'Wrote the model and its card to {out}. To use it, set recipe.model = "{out.absolute()}".')


@click.command()
@click.argument("data", type=FOLDER)
@click.option("--model", type=FOLDER, default=DEFAULT_MODEL, help="A model's folder. By default, the packaged model.")
@click.option("--split", type=click.Choice(["val", "test"]), default="test", show_default=True)
@plan_option
def evaluate(data: Path, model: Path, split: str, plan: Path) -> None:
    """Score a model, compiled as for `index`, on held-out operations below DATA. Prints JSON."""
    from indexer.settings import home_folder, load_settings
    from indexer.training.datasets import read_sets
    from indexer.training.plan import Plan
    from indexer.training.scoring import score_sets
    from indexer.vision.detect import load_detector
    from indexer.vision.model_folder import read_spec, read_weights

    sets = read_sets(Plan.read(plan), data)
    detector = load_detector(read_spec(model), lambda: read_weights(model), home_folder(), load_settings().runtime)
    print(json.dumps(score_sets(detector, sets, "val" if split == "val" else "test"), indent=2))
