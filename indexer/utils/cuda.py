"""Decides whether inference uses a GPU, without importing PyTorch on a machine that has none."""

import ctypes


def has_cuda_driver() -> bool:
    """Tells whether NVIDIA's driver is installed and finds a card."""
    try:
        return ctypes.CDLL("libcuda.so.1").cuInit(0) == 0
    except OSError:
        return False


def device_for(setting: str) -> str:
    """Returns "cuda" or "cpu". It asks the driver before PyTorch, because importing torch takes seconds."""
    if setting == "cpu" or (setting == "auto" and not has_cuda_driver()):
        return "cpu"
    from indexer.utils.devices import choose_device

    return choose_device(setting).type
