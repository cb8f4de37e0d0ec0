"""A PyTorch module's weights on disk."""

from pathlib import Path

from safetensors.torch import save
from torch import nn


def save_weights(network: nn.Module, path: Path) -> None:
    """Writes the weights as safetensors. Kernels get half precision; normalisation statistics need full precision."""
    state = network.state_dict()
    stored = {name: (value.half() if value.ndim > 1 else value).contiguous() for name, value in state.items()}
    path.write_bytes(save(stored))  # `save_file` would make a file that only its owner can read
