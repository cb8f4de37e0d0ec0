"""Trains the layout networks. models/layout/README.md gives the command."""

import sys
import time
from collections.abc import Callable
from pathlib import Path

import click
import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from indexer.scene.regions import REGION_INPUT
from indexer.scene.text import TEXT_INPUTS
from indexer.structures.geometry import Pixels
from indexer.training.scene.export import save_small_network
from indexer.training.scene.layout_networks import Probabilities, RegionNetwork, TextNetwork
from indexer.training.scene.layout_region_examples import RegionExamples
from indexer.training.scene.layout_sources import UNKNOWN, Sources, Split, load_sources
from indexer.training.scene.layout_text_examples import TextExamples

TEXT_BATCH, REGION_BATCH = 24, 12
REGION_WEIGHTS = torch.tensor([1.0, 1.0, 1.5, 2.0])  # overlays are small, and missing one is a leak
HARD_CELL_SHARE = 0.02  # the cells with the largest loss count again, because nearly all cells are easy
MINING_STEPS, MINED_FRAMES, MAX_HARD_PLACES = 400, 200, 1200
REPORT_STEPS = 200


def batch_of(draw: Callable[[], tuple[Pixels, Pixels]], count: int) -> tuple[Tensor, list[Pixels]]:
    images, labels = zip(*(draw() for _ in range(count)), strict=True)
    return torch.from_numpy(np.stack(images)), list(labels)


def with_hard_cells(losses: Tensor) -> Tensor:
    hardest = losses.flatten().topk(round(HARD_CELL_SHARE * losses.numel()), sorted=False).values
    return losses.mean() + 0.1 * hardest.mean()


def fit(network: nn.Module, loss_at: Callable[[int], Tensor], steps: int, rate: float, checkpoint: Path) -> None:
    """Minimises the loss, which is given the number of the step."""
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=steps, pct_start=0.08)
    total = 0.0
    for step in range(1, steps + 1):
        with torch.autocast("cpu", torch.bfloat16):
            loss = loss_at(step)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        optimiser.step()
        schedule.step()
        total += loss.item()
        if step % REPORT_STEPS == 0 or step == steps:
            print(f"step {step}: loss {total / REPORT_STEPS:.4f}, {time.process_time():.0f} s", file=sys.stderr)
            torch.save(network.state_dict(), checkpoint)
            total = 0.0


def mine_hard_places(network: nn.Module, sources: Sources, examples: TextExamples) -> None:
    """Finds the places in real frames that look most like text, so that the next examples show them more often."""
    network.eval()
    with torch.no_grad():
        for number in examples.random.integers(len(sources.frames), size=MINED_FRAMES).tolist():
            logits = network(torch.from_numpy(sources.frames[number].pixels)[None])[0, 0]
            row, column = divmod(int(logits.argmax()), logits.shape[1])
            if logits.max() > -1.5:
                examples.hard_places.append((number, 4 * column, 4 * row))
    del examples.hard_places[:-MAX_HARD_PLACES]
    network.train()


def text_loss(network: nn.Module, sources: Sources, random: np.random.Generator) -> Callable[[int], Tensor]:
    examples = TextExamples(sources, random)

    def loss_at(step: int) -> Tensor:
        if step % MINING_STEPS == 0:
            mine_hard_places(network, sources, examples)
        images, masks = batch_of(examples.draw, TEXT_BATCH)
        cells = [cv2.resize(mask, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA) for mask in masks]
        # A cell that is half covered counts as text, so that the thinnest lines still give confident cells.
        targets = (torch.from_numpy(np.stack(cells)) / 127).clamp(max=1)
        losses = functional.binary_cross_entropy_with_logits(network(images)[:, 0].float(), targets, reduction="none")
        return with_hard_cells(losses)

    return loss_at


def region_loss(network: nn.Module, sources: Sources, random: np.random.Generator) -> Callable[[int], Tensor]:
    examples = RegionExamples(sources, random)
    size = REGION_INPUT.width // 2, REGION_INPUT.height // 2

    def loss_at(step: int) -> Tensor:
        images, labels = batch_of(examples.draw, REGION_BATCH)
        cells = [cv2.resize(label, size, interpolation=cv2.INTER_NEAREST_EXACT) for label in labels]
        targets = torch.from_numpy(np.stack(cells)).long()
        logits = network(images).float().contiguous()
        return functional.cross_entropy(logits, targets, REGION_WEIGHTS, ignore_index=UNKNOWN)

    return loss_at


@click.command()
@click.argument("kind", type=click.Choice(["text", "regions"]))
@click.option("--data", type=Path, required=True, help="The folder with boxes, masks, scenes, types and videos.")
@click.option("--fonts", type=Path, default="/usr/share/fonts", show_default=True)
@click.option("--steps", type=int, required=True, help="With 0, the weights of --start are only exported.")
@click.option("--rate", type=float, default=3e-3, show_default=True, help="The highest learning rate.")
@click.option("--start", type=Path, help="A checkpoint to go on from.")
@click.option("--checkpoint", type=Path, required=True, help="Where the PyTorch weights are saved.")
@click.option("--out", type=Path, required=True, help="The folder for the exported network.")
def main(
    kind: str, data: Path, fonts: Path, steps: int, rate: float, start: Path | None, checkpoint: Path, out: Path
) -> None:
    """Trains the text network or the region network on one core, and exports it."""
    torch.set_num_threads(1)
    cv2.setNumThreads(0)
    torch.manual_seed(0)
    network = TextNetwork() if kind == "text" else RegionNetwork(pretrained=start is None)
    if start:
        network.load_state_dict(torch.load(start))
    network.to(memory_format=torch.channels_last)
    if steps:
        make_loss = text_loss if kind == "text" else region_loss
        loss_at = make_loss(network, load_sources(data, fonts, Split.TRAIN), np.random.default_rng(steps))
        fit(network, loss_at, steps, rate, checkpoint)
    out.mkdir(parents=True, exist_ok=True)
    if kind == "text":
        for size in TEXT_INPUTS:
            save_small_network(Probabilities(network), size, out / f"text-{size.height}.xml")
    else:
        save_small_network(Probabilities(network), REGION_INPUT, out / "regions.xml")


if __name__ == "__main__":
    main()
