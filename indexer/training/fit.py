"""The training loop, for any architecture. It resumes from its checkpoint."""

import math
import time
from collections.abc import Callable
from pathlib import Path
from pickle import UnpicklingError

import numpy as np
import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.optim.swa_utils import get_ema_multi_avg_fn

from indexer.detection.model_folder import WEIGHTS
from indexer.errors import IndexerError
from indexer.utils.atomic import replacing
from indexer.utils.devices import best_device, has_bfloat16

CHECKPOINT_SECONDS = 60
WARM_UP_STEPS = 200
MAX_GRADIENT = 10

Report = Callable[[int, int, float], None]  # the steps done, the steps in all, and the last loss


class Learner(nn.Module):
    """A network, and the way in which it learns."""

    average_decay = 0.0  # above 0, the result is a running average of the weights
    batch_images: int

    def __init__(self, network: nn.Module, steps: int) -> None:
        super().__init__()
        self.network = network
        self.steps = steps

    def make_optimiser(self) -> torch.optim.Optimizer:
        raise NotImplementedError

    def rate_share(self, step: int) -> float:
        return 1

    def loss(self, step: int, random: np.random.Generator, device: torch.device) -> Tensor:
        """Of one batch."""
        raise NotImplementedError


def warm_cosine(step: int, steps: int) -> float:
    warm = min(1, (step + 1) / min(WARM_UP_STEPS, steps / 10))
    return warm * (0.01 + 0.99 * (1 + math.cos(math.pi * step / steps)) / 2)


def load_what_fits(network: nn.Module, start: Path) -> None:
    """From a model folder or a PyTorch file. Layers of another shape, such as the classes', stay as they are."""
    try:
        given = load_file(start / WEIGHTS) if start.is_dir() else torch.load(start, "cpu", weights_only=True)
    except (OSError, RuntimeError, EOFError, UnpicklingError, SafetensorError) as error:
        raise IndexerError(f"{start} is neither a model folder nor a file of PyTorch weights.") from error
    own = network.state_dict()
    # torchvision renames the layers of its older files as it loads them, so the unknown ones are passed on too.
    fitting = {name: value for name, value in given.items() if name not in own or own[name].shape == value.shape}
    fitting = {name: value for name, value in fitting.items() if name not in dict(network.named_buffers(recurse=False))}
    if len(network.load_state_dict(fitting, strict=False).missing_keys) > len(own) / 2:
        raise IndexerError(f"The weights in {start} are not of this architecture.")


def floats_of(network: nn.Module) -> list[Tensor]:
    return [value for value in network.state_dict().values() if value.is_floating_point()]


def fit(learner: Learner, seed: int, checkpoint: Path, identity: str, report: Report) -> None:
    """A step depends on the seed and its number alone, so a resumed training ends as an unbroken one would.

    `identity` tells this training's checkpoint from another's.
    """
    device = best_device()
    learner.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimiser, done = learner.make_optimiser(), 0
    peak_rates = [group["lr"] for group in optimiser.param_groups]
    current = floats_of(learner.network)
    averaged = [value.clone() for value in current] if learner.average_decay else []
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device)
        if saved["identity"] != identity:
            raise IndexerError(f"{checkpoint} comes from another plan or other labels. Delete it to start again.")
        done, averaged = saved["done"], saved["averaged"]
        learner.load_state_dict(saved["learner"])
        optimiser.load_state_dict(saved["optimiser"])

    saved_at = time.monotonic()
    for step in range(done, learner.steps):
        for group, peak in zip(optimiser.param_groups, peak_rates, strict=True):
            group["lr"] = peak * learner.rate_share(step)
        random = np.random.default_rng([seed, step])
        torch.manual_seed(random.integers(2**31))
        with torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device)):
            loss = learner.loss(step, random, device)
        if not loss.isfinite():
            raise IndexerError(f"Training diverged at step {step + 1}. Lower learning_rate.")
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(learner.parameters(), MAX_GRADIENT, foreach=True)
        optimiser.step()
        if averaged:
            get_ema_multi_avg_fn(min(learner.average_decay, step / (step + 10)))(averaged, current, None)
        if time.monotonic() - saved_at >= CHECKPOINT_SECONDS or step + 1 == learner.steps:
            state = {"learner": learner.state_dict(), "optimiser": optimiser.state_dict(), "averaged": averaged}
            with replacing(checkpoint) as unfinished, unfinished.open("wb") as file:
                torch.save(state | {"done": step + 1, "identity": identity}, file)
            saved_at = time.monotonic()
        report(step + 1, learner.steps, loss.item())
    for value, average in zip(current, averaged, strict=False):
        value.copy_(average)
    learner.cpu().eval()
