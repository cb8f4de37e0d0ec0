"""Trains and scores the inside-or-outside test: `python -m indexer.training.scene.body DATA OUT`."""

import time
from pathlib import Path

import click
import cv2
import numpy as np
import torch

from indexer.scene.body import INPUT_SIZE, NETWORK_PATH, thumbnail_of
from indexer.scene.judging import CLEARLY_INSIDE, SURELY_OUTSIDE
from indexer.scene.network import SmallNetwork
from indexer.scene.states import state_without_content
from indexer.structures.geometry import Pixels
from indexer.training.scene.body_batches import TARGETS, BatchSampler
from indexer.training.scene.body_data import SPLITS, SURGERY, Pictures, load_pictures
from indexer.training.scene.body_network import BodyNetwork, fit
from indexer.training.scene.export import save_small_network

ALTERED_VIEWS = 1500  # of each kind


def train(pictures: Pictures, split: str, steps: int, path: Path) -> None:
    """Trains a network on all that the split does not keep aside, and saves it."""
    torch.manual_seed(0)
    network = BodyNetwork()
    fit(network, BatchSampler(pictures, ~pictures.kept_aside(split), np.random.default_rng(0)), steps)
    save_small_network(network, INPUT_SIZE, path)


def _summary(network: SmallNetwork, thumbnails: list[Pixels], kind: str) -> str:
    probabilities = np.array([network(thumbnail)[0] for thumbnail in thumbnails])
    is_empty = np.array([state_without_content(thumbnail) is not None for thumbnail in thumbnails])
    is_outside = ~is_empty & (probabilities >= SURELY_OUTSIDE)
    # An empty picture is wrong on both sides: it is not analysed, and it is not hidden.
    is_wrong = is_outside | is_empty if kind == SURGERY else ~is_outside
    clear = np.mean(probabilities < CLEARLY_INSIDE)
    return f"{is_wrong.sum()} of {len(thumbnails)} wrong ({is_empty.sum()} as empty), {clear:.1%} clearly inside"


def score(pictures: Pictures, split: str, path: Path) -> None:
    """Prints the mistakes on single pictures that the split keeps aside, as they are and randomly altered."""
    network = SmallNetwork(path)
    is_aside = pictures.kept_aside(split)
    random = np.random.default_rng(1)
    sampler = BatchSampler(pictures, np.ones_like(is_aside), random)
    for kind in np.unique(pictures.kinds[is_aside]):
        indices = np.flatnonzero(is_aside & (pictures.kinds == kind))
        plain = [thumbnail_of(pictures.images[index]) for index in indices]
        click.echo(f"{split}, {kind}: {_summary(network, plain, kind)}")
        views = map(sampler.view_of, random.choice(indices, ALTERED_VIEWS))
        altered = [view for view, target in views if target == TARGETS[kind]]
        click.echo(f"{split}, {kind}, altered: {_summary(network, altered, kind)}")


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("out", type=click.Path(file_okay=False, path_type=Path))
@click.option("--split", "splits", type=click.Choice(list(SPLITS)), multiple=True, help="The default is all of them.")
@click.option("--steps", default=2000, show_default=True, help="Batches for each network.")
def main(data: Path, out: Path, splits: tuple[str, ...], steps: int) -> None:
    """Trains a network for each split into a folder of its name in OUT, and scores it on what it did not learn from."""
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    out.mkdir(parents=True, exist_ok=True)
    pictures = load_pictures(data, out)
    for split in splits or SPLITS:
        path = out / split / NETWORK_PATH.name
        path.parent.mkdir(exist_ok=True)
        start = time.process_time()
        train(pictures, split, steps, path)
        click.echo(f"{split}: {steps} steps took {time.process_time() - start:.0f} s of processor time")
        score(pictures, split, path)


if __name__ == "__main__":
    main()
