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
from indexer.structures.recipe import InputSpec
from indexer.utils.atomic import replacing
from indexer.utils.devices import best_device, has_bfloat16

CHECKPOINT_SECONDS = 60
WARM_UP_STEPS = 200
MAX_GRADIENT = 10

Report = Callable[[int, int, float], None]  # the steps done, the steps in all, and the last loss


class Learner(nn.Module):
    """A network with its training method. Each architecture has a subclass."""

    average_decay = 0.0  # above 0, the result is a running average of the weights
    batch_images: int
    design = ""  # a few sentences about the network, for the model's card

    def __init__(self, network: nn.Module, model_input: InputSpec, steps: int) -> None:
        super().__init__()
        self.network = network
        self.input = model_input
        self.steps = steps

    def make_optimiser(self) -> torch.optim.Optimizer:
        raise NotImplementedError

    def rate_factor(self, step: int) -> float:
        """Returns the learning rate at this step, as a fraction of the optimiser's own."""
        return 1

    def loss(self, step: int, random: np.random.Generator, device: torch.device) -> Tensor:
        """Draws one batch with `random`, and returns its loss."""
        raise NotImplementedError


def warm_cosine(step: int, steps: int) -> float:
    """Returns the factor of a learning rate that rises linearly at first, and then falls along a cosine."""
    warm = min(1, (step + 1) / min(WARM_UP_STEPS, steps / 10))
    return warm * (0.01 + 0.99 * (1 + math.cos(math.pi * step / steps)) / 2)


def load_what_fits(network: nn.Module, start: Path) -> None:
    """Loads weights from a model folder or a PyTorch file. It skips layers of another shape, such as the classes'."""
    try:
        given = load_file(start / WEIGHTS) if start.is_dir() else torch.load(start, "cpu", weights_only=True)
    except (OSError, RuntimeError, EOFError, UnpicklingError, SafetensorError) as error:
        raise IndexerError(f"{start} is neither a model folder nor a file of PyTorch weights.") from error
    own = network.state_dict()
    # torchvision renames the layers of its older files as it loads them, so the unknown ones are passed on too.
    fitting = {name: value for name, value in given.items() if name not in own or own[name].shape == value.shape}
    for name, _ in network.named_buffers(recurse=False):  # the input size and the anchors belong to the new plan
        fitting.pop(name, None)
    if len(network.load_state_dict(fitting, strict=False).missing_keys) > len(own) / 2:
        raise IndexerError(f"The weights in {start} are not of this architecture.")


def floats_of(network: nn.Module) -> list[Tensor]:
    """Returns the network's floating-point weights and statistics, without copying them."""
    return [value for value in network.state_dict().values() if value.is_floating_point()]


def fit(learner: Learner, seed: int, checkpoint: Path, identity: str, report: Report) -> None:
    """Trains the learner's network, starting from the checkpoint if there is one.

    A step depends only on the seed and its number, so a resumed training gives the same weights as an uninterrupted
    one. `identity` is saved in the checkpoint, so that the checkpoint of another training is refused.
    """
    device = best_device()
    learner.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimiser = learner.make_optimiser()
    done = 0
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
            group["lr"] = peak * learner.rate_factor(step)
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
            decay = min(learner.average_decay, step / (step + 10))  # early weights are forgotten faster
            get_ema_multi_avg_fn(decay)(averaged, current, None)
        if time.monotonic() - saved_at >= CHECKPOINT_SECONDS or step + 1 == learner.steps:
            state = {"learner": learner.state_dict(), "optimiser": optimiser.state_dict(), "averaged": averaged}
            with replacing(checkpoint) as unfinished, unfinished.open("wb") as file:
                torch.save(state | {"done": step + 1, "identity": identity}, file)
            saved_at = time.monotonic()
        report(step + 1, learner.steps, loss.item())
    for value, average in zip(current, averaged, strict=False):
        value.copy_(average)
    learner.cpu().eval()
