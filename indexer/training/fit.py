"""The training loop, for any architecture. It resumes from its checkpoint."""

import math
import time
from collections import deque
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

import numpy as np
import torch
from safetensors import SafetensorError
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.optim.swa_utils import get_ema_multi_avg_fn

from indexer.detection.model_folder import WEIGHTS
from indexer.errors import IndexerError
from indexer.structures.recipe import InputSpec
from indexer.training.feeding import batches_from
from indexer.utils.atomic import replacing
from indexer.utils.devices import has_bfloat16

CHECKPOINT_SECONDS = 60
WARM_UP_STEPS = 200
MAX_GRADIENT = 10
GPU_REPORT_STEPS = 20  # reading the loss waits for the GPU, so it is not read after every step
FIRST_STEP_GUESS = 2000  # the length of a training by the clock, until its speed is known
TIMED_STEPS = 100  # the speed is that of about this many recent steps

Report = Callable[[int, int, float], None]  # the steps done, the steps in all, and the last loss


@dataclass(frozen=True)
class Resources:
    """What a training may use."""

    device: torch.device
    cores: int = 1
    minutes: float | None = None  # if given, the clock decides the number of steps

    @property
    def workers(self) -> int:
        """The number of processes that draw batches. On a CPU, the network itself needs every core."""
        return self.cores - 1 if self.device.type == "cuda" else 0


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

    def prepare(self, resources: Resources) -> None:
        """Is called once before the first step, and before any worker process starts."""

    def make_optimiser(self) -> torch.optim.Optimizer:
        raise NotImplementedError

    def rate_factor(self, step: int) -> float:
        """Returns the learning rate at this step, as a fraction of the optimiser's own."""
        return 1

    def draw(self, step: int, random: np.random.Generator) -> Any:
        """Returns the part of one step's batch that the CPU makes, as arrays in lists, tuples or dictionaries.

        It may run in a worker process, so it must not use the GPU or change the learner. There, `steps` keeps the
        value that it had at the start.
        """
        return ()

    def loss(self, batch: Any, step: int, random: np.random.Generator, device: torch.device) -> Tensor:
        """Returns the loss of one step. `batch` is the result of `draw`, as tensors on the device."""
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


class Clock:
    """Estimates how many steps fit into a training's time, from the speed of the recent steps."""

    def __init__(self, seconds_used: float) -> None:
        self._started = time.monotonic() - seconds_used
        self._marks: deque[tuple[int, float]] = deque()  # the steps done, and the seconds used

    @property
    def seconds_used(self) -> float:
        return time.monotonic() - self._started

    def steps_in(self, minutes: float, done: int) -> int:
        """Returns the number of steps that will have been done after that time."""
        now = self.seconds_used
        if now >= 60 * minutes:
            return done
        self._marks.append((done, now))
        while done - self._marks[0][0] > TIMED_STEPS:
            self._marks.popleft()
        earlier_done, earlier = self._marks[0]
        if earlier_done == done:  # the first steps include starting up, so they are not timed
            return done + FIRST_STEP_GUESS
        return done + math.ceil((60 * minutes - now) * (done - earlier_done) / (now - earlier))


def fit(learner: Learner, seed: int, checkpoint: Path, identity: str, report: Report, resources: Resources) -> None:
    """Trains the learner's network, starting from the checkpoint if there is one.

    A step depends only on the seed and its number, so on a CPU a resumed training gives the same weights as an
    uninterrupted one. `identity` is saved in the checkpoint, so that the checkpoint of another training is refused.
    If the clock decides the length, `learner.steps` follows the estimate, and ends as the number of steps done.
    """
    device = resources.device
    learner.prepare(resources)
    learner.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimiser = learner.make_optimiser()
    done, clock = 0, Clock(0)
    peak_rates = [group["lr"] for group in optimiser.param_groups]
    current = floats_of(learner.network)
    averaged = [value.clone() for value in current] if learner.average_decay else []
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device)
        if saved["identity"] != identity:
            raise IndexerError(f"{checkpoint} comes from another plan or other labels. Delete it to start again.")
        done, averaged, clock = saved["done"], saved["averaged"], Clock(saved.get("seconds", 0))
        learner.load_state_dict(saved["learner"])
        optimiser.load_state_dict(saved["optimiser"])
    if resources.minutes:
        learner.steps = Clock(clock.seconds_used).steps_in(resources.minutes, done)

    saved_at = time.monotonic()
    report_steps = GPU_REPORT_STEPS if device.type == "cuda" else 1
    with closing(batches_from(done, learner.draw, seed, device, resources.workers)) as batches:
        while done < learner.steps:
            for group, peak in zip(optimiser.param_groups, peak_rates, strict=True):
                group["lr"] = peak * learner.rate_factor(done)
            loss = take_step(learner, optimiser, next(batches), done, seed, device)
            if averaged:
                decay = min(learner.average_decay, done / (done + 10))  # early weights are forgotten faster
                get_ema_multi_avg_fn(decay)(averaged, current, None)
            done += 1
            if done % report_steps and done < learner.steps:
                continue
            if not loss.isfinite():
                raise IndexerError(f"Training diverged by step {done}. Lower learning_rate.")
            if resources.minutes:
                learner.steps = clock.steps_in(resources.minutes, done)
            if time.monotonic() - saved_at >= CHECKPOINT_SECONDS or done == learner.steps:
                state = {"learner": learner.state_dict(), "optimiser": optimiser.state_dict(), "averaged": averaged}
                with replacing(checkpoint) as unfinished, unfinished.open("wb") as file:
                    torch.save(state | {"done": done, "identity": identity, "seconds": clock.seconds_used}, file)
                saved_at = time.monotonic()
            report(done, learner.steps, loss.item())
    for value, average in zip(current, averaged, strict=False):
        value.copy_(average)
    learner.cpu().eval()


def take_step(
    learner: Learner, optimiser: torch.optim.Optimizer, batch: Any, step: int, seed: int, device: torch.device
) -> Tensor:
    """Changes the weights for one batch, and returns its loss."""
    random = np.random.default_rng([seed, step])
    torch.manual_seed(random.integers(2**31))
    with torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device)):
        loss = learner.loss(batch, step, random, device)
    optimiser.zero_grad()
    loss.backward()
    nn.utils.clip_grad_norm_(learner.parameters(), MAX_GRADIENT, foreach=True)
    optimiser.step()
    return loss.detach()
