"""On a CPU, the costliest convolutions run in 8-bit integers. The ranges of their inputs are kept with the weights."""

import re
from collections.abc import Iterable
from functools import partial

import torch
from torch import Tensor, nn

from indexer.detection.tipmask.network import Network, ScoredDetector

# The output layers are cheap. The further classifier heads of an older model have no measured ranges.
NOT_QUANTISED = re.compile(r"\.(logits|reach|transformer|namers\.[1-9])")
BACKBONE_NAME = re.compile(r"\.(stem|to_stride_)")
MIN_CHANNELS = 16
WEIGHT_STEPS = 63  # with 127, processors without VNNI overflow


def int8_layers(network: Network) -> tuple[list[nn.Conv2d], list[nn.Conv2d]]:
    """Returns the convolutions that can run in 8-bit integers: the heads' wide ones, and the rest.

    The rest are mostly the backbone's. Rounding them costs 0.02 of AP, unless they were trained with `round_weights`.
    """
    wide: list[nn.Conv2d] = []
    rest: list[nn.Conv2d] = []
    for name, layer in ScoredDetector(network).named_modules():
        if not isinstance(layer, nn.Conv2d) or NOT_QUANTISED.search(name):
            continue
        if layer.groups == 1 and layer.in_channels >= MIN_CHANNELS:
            is_wide = layer.kernel_size[0] > 1 and not BACKBONE_NAME.search(name)
            (wide if is_wide else rest).append(layer)
    return wide, rest


def calibrate(network: Network, batches: Iterable[Tensor], *, backbone: bool) -> None:
    """Measures each layer's input range. It is the mean of the batches' extremes, so one odd image matters little."""
    wide, rest = int8_layers(network)
    seen: dict[nn.Module, list[Tensor]] = {layer: [] for layer in (*wide, *rest)}

    def note(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        seen[layer].append(torch.stack(inputs[0].aminmax()))

    def ranges_of(layers: list[nn.Conv2d]) -> Tensor:
        return torch.cat([torch.stack(seen[layer]).mean(dim=0) for layer in layers])

    hooks = [layer.register_forward_pre_hook(note) for layer in seen]
    with torch.no_grad():
        for images in batches:
            ScoredDetector(network).eval()(images)
    for hook in hooks:
        hook.remove()
    network.input_ranges = ranges_of(wide)
    network.backbone_ranges = ranges_of(rest) if backbone else None


def weight_steps(layer: nn.Conv2d) -> Tensor:
    """Returns the size of one integer step of the weights, for each output channel."""
    return layer.weight.detach().abs().amax(dim=(1, 2, 3)).clamp(min=1e-8) / WEIGHT_STEPS


def round_weights(network: Network) -> None:
    """Makes the backbone train with the rounded weights that it will run with. Gradients pass the rounding by."""

    def forward(layer: nn.Conv2d, features: Tensor) -> Tensor:
        steps = weight_steps(layer)[:, None, None, None]
        exact = layer.weight.detach()
        return layer._conv_forward(features, layer.weight + ((exact / steps).round() * steps - exact), layer.bias)

    for layer in int8_layers(network)[1]:
        layer.forward = partial(forward, layer)  # type: ignore[method-assign]


def quantised_forward(layer: nn.Conv2d, low: float, high: float, features: Tensor) -> Tensor:
    """Runs the convolution with its input and its weights rounded to 8-bit steps."""
    bounds = (-128, 127) if low < 0 else (0, 255)
    features = torch.fake_quantize_per_tensor_affine(features, max(-low, high, 1e-6) / bounds[1], 0, *bounds)
    steps = weight_steps(layer)
    weight = torch.fake_quantize_per_channel_affine(layer.weight, steps, torch.zeros(len(steps)).int(), 0, -127, 127)
    return layer._conv_forward(features, weight, layer.bias)


def mark_for_int8(network: Network) -> None:
    """Makes the measured layers round their inputs and weights. OpenVINO converts such layers to integer kernels."""
    for layers, ranges in zip(int8_layers(network), (network.input_ranges, network.backbone_ranges), strict=True):
        if ranges is not None:
            for layer, (low, high) in zip(layers, ranges.view(-1, 2).tolist(), strict=True):
                layer.forward = partial(quantised_forward, layer, low, high)  # type: ignore[method-assign]
