"""The training loop, which resumes from its checkpoint."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

import torch
from torch.optim.swa_utils import get_ema_multi_avg_fn

from indexer.errors import IndexerError
from indexer.training.batches import Batches
from indexer.training.datasets import LabelledSet
from indexer.training.losses import Objective
from indexer.training.plan import Plan
from indexer.vision.network import Network

CHECKPOINT_STEPS = 250
WARM_UP_STEPS = 200
AVERAGE_DECAY = 0.998


def learning_rate_share(step: int, steps: int) -> float:
    return min(1, (step + 1) / WARM_UP_STEPS) * (0.01 + 0.99 * (1 + math.cos(math.pi * step / steps)) / 2)


def make_optimiser(objective: Objective, rate: float) -> torch.optim.Optimizer:
    """The pretrained backbone learns at half the rate, and only kernels decay."""
    groups: dict[tuple[bool, bool], list[torch.Tensor]] = {}
    for name, parameter in objective.named_parameters():
        groups.setdefault((".to_stride_" in name, parameter.ndim > 1), []).append(parameter)
    settings = [
        {"params": parameters, "peak_lr": rate / 2 if backbone else rate, "weight_decay": 0.05 if kernel else 0}
        for (backbone, kernel), parameters in groups.items()
    ]
    return torch.optim.AdamW(settings, fused=True)


def has_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported()
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def speed_up_on_cpu(network: Network) -> None:
    """PyTorch differentiates strided and wide depthwise convolutions several times faster in single precision."""

    def in_single_precision(forward: Callable[[torch.Tensor], torch.Tensor], features: torch.Tensor) -> torch.Tensor:
        with torch.autocast("cpu", enabled=False):
            return forward(features.float()).to(features.dtype)

    for layer in network.modules():
        if isinstance(layer, torch.nn.Conv2d) and layer.groups > 1 and layer.kernel_size[0] * layer.stride[0] > 3:
            layer.forward = partial(in_single_precision, layer.forward)  # type: ignore[method-assign]


def floats_of(network: Network) -> list[torch.Tensor]:
    return [value for value in network.state_dict().values() if value.is_floating_point()]


def fit(plan: Plan, sets: list[LabelledSet], checkpoint: Path, report: Callable[[int, int, float], None]) -> Network:
    """Returns the running average of the weights. `report` gets the steps done, the steps in all, and the last loss."""
    torch.manual_seed(plan.seed)
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    batches = Batches(plan, sets)
    objective = Objective(Network(len(plan.types), pretrained=plan.pretrained and not checkpoint.exists()))
    average = Network(len(plan.types))
    for module in (objective, average):
        module.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    # The first layers find edges and colours as they are, and training them would take a third of the time.
    objective.network.detector.stem.requires_grad_(False)
    if device.type == "cpu":
        speed_up_on_cpu(objective.network)
    optimiser = make_optimiser(objective, plan.learning_rate)
    parts: dict[str, torch.nn.Module | torch.optim.Optimizer] = {
        "objective": objective,
        "average": average,
        "optimiser": optimiser,
    }

    done, fingerprint = 0, plan.model_dump_json(exclude={"name", "free_standing"})
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=device)
        if saved["plan"] != fingerprint:
            raise IndexerError(f"{checkpoint} comes from another plan. Delete it to start again.")
        done = saved["done"]
        for name, part in parts.items():
            part.load_state_dict(saved[name])

    averaged, current = floats_of(average), floats_of(objective.network)
    for step in range(done, plan.steps):
        for group in optimiser.param_groups:
            group["lr"] = group["peak_lr"] * learning_rate_share(step, plan.steps)
        with torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device)):
            loss = torch.stack(list(objective(batches.draw(step, device)).values())).sum()
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(objective.parameters(), 10, foreach=True)
        optimiser.step()
        get_ema_multi_avg_fn(min(AVERAGE_DECAY, step / (step + 10)))(averaged, current, None)
        done = step + 1
        if done % CHECKPOINT_STEPS == 0 or done == plan.steps:
            state = {name: part.state_dict() for name, part in parts.items()}
            unfinished = checkpoint.with_suffix(".partial")
            torch.save({**state, "done": done, "plan": fingerprint}, unfinished)
            unfinished.replace(checkpoint)
        report(done, plan.steps, loss.item())
    return average.cpu().eval()
