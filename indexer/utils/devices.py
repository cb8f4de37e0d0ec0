"""Where PyTorch runs, and in which precision."""

import functools
import logging

import torch

from indexer.errors import IndexerError

log = logging.getLogger(__name__)


def choose_device(setting: str) -> torch.device:
    """Returns the device for a value of `runtime.device`: "auto", "cpu" or "cuda"."""
    if setting == "cpu":
        return torch.device("cpu")
    problem = gpu_problem() if torch.cuda.is_available() else "PyTorch finds no GPU"
    if problem is None:
        return torch.device("cuda")
    if setting == "cuda":
        raise IndexerError(f'runtime.device is "cuda", but {problem}.')
    if torch.cuda.is_available():
        log.warning("Using the CPU, because %s.", problem)
    return torch.device("cpu")


@functools.cache
def gpu_problem() -> str | None:
    """Returns why PyTorch cannot compute on the GPU, or None if it can.

    PyTorch also lists a card that it was not built for. Only running a kernel tells whether the card works.
    """
    try:
        torch.ones(1, device="cuda").sum().item()
    except RuntimeError as error:
        return f"PyTorch {torch.__version__} cannot run on this GPU ({str(error).splitlines()[0]})"
    return None


def has_bfloat16(device: torch.device) -> bool:
    """Tells whether the hardware computes in bfloat16. Emulating it is slower than single precision."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))
