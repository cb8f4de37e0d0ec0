"""Commands about the appearance encoder: `calibrate`, and what `train` does with an encoder's plan."""

import tempfile
from collections.abc import Callable
from pathlib import Path

import click

from indexer.cli.options import FOLDER
from indexer.utils.packaged import DEFAULT_MODEL


def train_encoder(
    plan_file: Path, data: Path, out: Path, start: Path | None, report: Callable[[int, int, float], None]
) -> None:
    """Trains an encoder. The packaged detector outlines the instruments of the sets that have no masks."""
    from indexer.cli.terminal import say
    from indexer.detection.loading import load_folder
    from indexer.settings import home_folder, load_settings
    from indexer.training.appearance.release import EncoderTraining
    from indexer.utils.devices import choose_device

    runtime = load_settings().runtime
    detector = load_folder(DEFAULT_MODEL, home_folder(), runtime)
    EncoderTraining(plan_file, data, out, start, detector, choose_device(runtime.device), runtime.cores, report).run()
    say(f'Wrote the encoder and its card to {out}. To use it, set recipe.encoder = "{out.absolute()}".')


@click.command()
@click.argument("data", type=FOLDER)
@click.option("--encoder", type=FOLDER, required=True, help="The encoder's folder, to which the calibration is added.")
@click.option("--model", type=FOLDER, default=DEFAULT_MODEL, help="A model's folder. By default, the packaged model.")
def calibrate(data: Path, encoder: Path, model: Path) -> None:
    """Fit how much a detector and the encoder each count in an untaught name. Prints JSON.

    DATA is the folder that the encoder was trained from. Without a calibration, a detector's own names stand.
    """
    from indexer.detection.loading import load_folder
    from indexer.settings import home_folder, load_settings
    from indexer.training.appearance import calibration

    detector = load_folder(model, home_folder(), load_settings().runtime)
    with tempfile.TemporaryDirectory() as scratch:
        print(calibration.calibrate(encoder, detector, data, Path(scratch)).model_dump_json(indent=2))
