"""Trains the inside-or-outside test: `python -m indexer.training.scene.body --help`."""

from pathlib import Path

import click
import torch
from safetensors.torch import load_file, save_file

from indexer.scene.body import INPUT_SIZE, NETWORK_PATH
from indexer.training.scene.body_data import SPLITS, load_pictures
from indexer.training.scene.body_network import BodyLearner, BodyNetwork
from indexer.training.scene.export import save_small_network
from indexer.training.scene.small_learner import train_small

STEPS, BATCH_SIZE = 4000, 256
WEIGHTS = "weights.safetensors"


def save_weights(network: BodyNetwork, folder: Path) -> None:
    """Writes the weights into a folder, in half precision."""
    folder.mkdir(parents=True, exist_ok=True)
    tensors = {name: tensor.cpu().contiguous() for name, tensor in network.state_dict().items()}
    halved = {name: tensor.half() if tensor.is_floating_point() else tensor for name, tensor in tensors.items()}
    save_file(halved, folder / WEIGHTS)


def export_weights(folder: Path) -> None:
    """Converts the weights in a folder to the network that the indexer runs, and writes it beside them."""
    network = BodyNetwork(pretrained=False)
    network.load_state_dict(load_file(folder / WEIGHTS))
    save_small_network(network, INPUT_SIZE, folder / NETWORK_PATH.name)


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("out", type=click.Path(file_okay=False, path_type=Path))
@click.option("--split", "splits", type=click.Choice(list(SPLITS)), multiple=True, help="The default is all of them.")
@click.option("--steps", type=click.IntRange(1), default=STEPS, show_default=True)
@click.option("--batch-size", type=click.IntRange(16), default=BATCH_SIZE, show_default=True)
@click.option("--minutes", type=click.FloatRange(0.01), help="Train each for this long, instead of a number of steps.")
def main(data: Path, out: Path, splits: tuple[str, ...], steps: int, batch_size: int, minutes: float | None) -> None:
    """Trains a network for each split, into a folder of its name in OUT. It uses a GPU if there is one."""
    pictures = load_pictures(data)
    for split in splits or SPLITS:
        click.echo(f"Training {split}.", err=True)
        torch.manual_seed(0)
        learner = BodyLearner(BodyNetwork(), pictures.for_split(split), steps, batch_size)
        train_small(learner, out / f"{split}.checkpoint", minutes)
        save_weights(learner.network, out / split)
        export_weights(out / split)


if __name__ == "__main__":
    main()
