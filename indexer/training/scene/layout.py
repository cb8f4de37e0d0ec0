"""Trains and exports the layout networks. models/layout/README.md gives the commands."""

from pathlib import Path

import click
import cv2
import numpy as np
import torch
from safetensors.torch import load_file, save_file

from indexer.scene.regions import REGION_INPUT, REGIONS_PATH
from indexer.scene.text import TEXT_PATH
from indexer.training.scene.export import save_small_network
from indexer.training.scene.layout_fitting import RegionTask, Schedule, TextTask, fit
from indexer.training.scene.layout_networks import Probabilities, RegionNetwork, TextNetwork
from indexer.training.scene.layout_sources import Split, load_sources
from indexer.training.scene.layout_text_examples import CROP

KINDS = click.Choice(["text", "regions"])
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
FILE = click.Path(dir_okay=False, path_type=Path)


def network_of(kind: str, checkpoint: Path | None) -> torch.nn.Module:
    """Returns the network with the checkpoint's weights, or with its initial ones."""
    torch.manual_seed(0)
    network = TextNetwork() if kind == "text" else RegionNetwork(pretrained=checkpoint is None)
    if checkpoint:
        network.load_state_dict(load_file(checkpoint))
    return network


def save_checkpoint(network: torch.nn.Module, path: Path) -> None:
    save_file({name: weights.cpu().contiguous() for name, weights in network.state_dict().items()}, path)


@click.group()
def main() -> None:
    """Trains and exports the text network and the region network."""


@main.command()
@click.argument("kind", type=KINDS)
@click.argument("checkpoint", type=FILE)
@click.option("--data", type=FOLDER, required=True, help="The folder with boxes, masks, scenes, types and videos.")
@click.option("--fonts", type=FOLDER, default="/usr/share/fonts", show_default=True)
@click.option("--steps", type=click.IntRange(1), default=10_000, show_default=True)
@click.option("--seconds", type=float, default=float("inf"), help="Shortens the schedule to end in this time.")
@click.option("--batch", type=click.IntRange(8), default=128, show_default=True)
@click.option("--start", type=FILE, help="A checkpoint to go on from.")
@click.option("--seed", default=0, show_default=True)
def train(
    kind: str,
    checkpoint: Path,
    data: Path,
    fonts: Path,
    steps: int,
    seconds: float,
    batch: int,
    start: Path | None,
    seed: int,
) -> None:
    """Trains one network, on a GPU if there is one, and saves it as CHECKPOINT."""
    torch.set_num_threads(1)
    cv2.setNumThreads(0)
    network = network_of(kind, start)
    sources = load_sources(data, fonts, Split.TRAIN)
    task = (TextTask if kind == "text" else RegionTask)(sources, np.random.default_rng(seed))
    for report in fit(network, task, Schedule(steps, seconds, batch)):
        click.echo(report, err=True)
        save_checkpoint(network, checkpoint)


@main.command()
@click.argument("kind", type=KINDS)
@click.argument("checkpoint", type=FILE)
@click.argument("out", type=FOLDER)
def export(kind: str, checkpoint: Path, out: Path) -> None:
    """Writes the network of CHECKPOINT into the folder OUT, in the form in which it is shipped."""
    network = Probabilities(network_of(kind, checkpoint))
    if kind == "text":
        save_small_network(network, CROP, out / TEXT_PATH.name)
    else:
        save_small_network(network, REGION_INPUT, out / REGIONS_PATH.name)


if __name__ == "__main__":
    main()
