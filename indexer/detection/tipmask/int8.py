"""On a CPU, the costliest convolutions run in 8-bit integers. The ranges of their inputs are kept with the weights."""

import re
from collections.abc import Iterable
from functools import partial

import torch
from torch import Tensor, nn

from indexer.detection.tipmask.network import Network, ScoredDetector

# Quantising the backbone too would cost 0.02 of AP. The classifier heads that fine-tuning adds have no measured ranges.
NOT_QUANTISED = re.compile(r"\.(stem|to_stride_|namers\.[1-9])")
MIN_CHANNELS = 16
WEIGHT_STEPS = 63  # with 127, processors without VNNI overflow


def wide_layers(network: Network) -> list[nn.Conv2d]:
    """Returns the convolutions that run in 8-bit integers."""
    allowed = (layer for name, layer in ScoredDetector(network).named_modules() if not NOT_QUANTISED.search(name))
    wide = (layer for layer in allowed if isinstance(layer, nn.Conv2d) and layer.kernel_size[0] > 1)
    return [layer for layer in wide if layer.in_channels >= MIN_CHANNELS]


def calibrate(network: Network, batches: Iterable[Tensor]) -> None:
    """Measures each layer's input range. It is the mean of the batches' extremes, so one odd image matters little."""
    seen: dict[nn.Module, list[Tensor]] = {layer: [] for layer in wide_layers(network)}

    def note(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        seen[layer].append(torch.stack(inputs[0].aminmax()))

    hooks = [layer.register_forward_pre_hook(note) for layer in seen]
    with torch.no_grad():
        for images in batches:
            ScoredDetector(network).eval()(images)
    for hook in hooks:
        hook.remove()
    network.input_ranges = torch.cat([torch.stack(extremes).mean(dim=0) for extremes in seen.values()])


def quantised_forward(layer: nn.Conv2d, low: float, high: float, features: Tensor) -> Tensor:
    """Runs the convolution with its input and its weights rounded to 8-bit steps."""
    bounds = (-128, 127) if low < 0 else (0, 255)
    features = torch.fake_quantize_per_tensor_affine(features, max(-low, high, 1e-6) / bounds[1], 0, *bounds)
    steps = layer.weight.detach().abs().amax(dim=(1, 2, 3)).clamp(min=1e-8) / WEIGHT_STEPS
    weight = torch.fake_quantize_per_channel_affine(layer.weight, steps, torch.zeros(len(steps)).int(), 0, -127, 127)
    return layer._conv_forward(features, weight, layer.bias)


def mark_for_int8(network: Network) -> None:
    """Makes the wide layers round their inputs and weights. OpenVINO converts such layers to integer kernels."""
    if network.input_ranges is not None:
        for layer, (low, high) in zip(wide_layers(network), network.input_ranges.view(-1, 2).tolist(), strict=True):
            layer.forward = partial(quantised_forward, layer, low, high)  # type: ignore[method-assign]
