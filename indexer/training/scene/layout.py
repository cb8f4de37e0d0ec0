"""Trains and exports the layout networks. models/layout/README.md gives the commands."""

from pathlib import Path

import click
import torch
from safetensors.torch import load_file, save_file

from indexer.scene.regions import REGION_INPUT, REGIONS_PATH
from indexer.scene.text import TEXT_PATH
from indexer.training.scene.export import save_small_network
from indexer.training.scene.layout_learners import RegionLearner, TextLearner
from indexer.training.scene.layout_networks import Probabilities, RegionNetwork, TextNetwork
from indexer.training.scene.layout_sources import Split, load_sources
from indexer.training.scene.layout_text_examples import CROP
from indexer.training.scene.small_learner import train_small

KINDS = click.Choice(["text", "regions"])
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
FILE = click.Path(dir_okay=False, path_type=Path)


def network_of(kind: str, weights: Path | None) -> torch.nn.Module:
    """Returns the network with those weights, or with its initial ones."""
    torch.manual_seed(0)
    network = TextNetwork() if kind == "text" else RegionNetwork(pretrained=weights is None)
    if weights:
        network.load_state_dict(load_file(weights))
    return network


@click.group()
def main() -> None:
    """Trains and exports the text network and the region network."""


@main.command()
@click.argument("kind", type=KINDS)
@click.argument("weights", type=FILE)
@click.option("--data", type=FOLDER, required=True, help="The folder with boxes, masks, scenes, types and videos.")
@click.option("--fonts", type=FOLDER, default="/usr/share/fonts", show_default=True)
@click.option("--steps", type=click.IntRange(1), default=10_000, show_default=True)
@click.option("--minutes", type=click.FloatRange(0.01), help="Train for this long, instead of a number of steps.")
@click.option("--batch", type=click.IntRange(8), default=128, show_default=True)
@click.option("--start", type=FILE, help="Weights to go on from.")
@click.option("--seed", default=0, show_default=True)
def train(
    kind: str,
    weights: Path,
    data: Path,
    fonts: Path,
    steps: int,
    minutes: float | None,
    batch: int,
    start: Path | None,
    seed: int,
) -> None:
    """Trains one network, on a GPU if there is one, and saves it as WEIGHTS."""
    network = network_of(kind, start)
    learner_class = TextLearner if kind == "text" else RegionLearner
    learner = learner_class(network, load_sources(data, fonts, Split.TRAIN), steps, batch)
    train_small(learner, weights.with_suffix(".checkpoint"), minutes, seed)
    save_file({name: values.contiguous() for name, values in network.state_dict().items()}, weights)


@main.command()
@click.argument("kind", type=KINDS)
@click.argument("weights", type=FILE)
@click.argument("out", type=FOLDER)
def export(kind: str, weights: Path, out: Path) -> None:
    """Writes the network of WEIGHTS into the folder OUT, in the form in which it is shipped."""
    network = Probabilities(network_of(kind, weights))
    if kind == "text":
        save_small_network(network, CROP, out / TEXT_PATH.name)
    else:
        save_small_network(network, REGION_INPUT, out / REGIONS_PATH.name)


if __name__ == "__main__":
    main()
