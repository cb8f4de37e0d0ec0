"""The network that tells inside from outside, and its training."""

from functools import cache, partial

import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

from indexer.training.scene.body_batches import BatchSampler

BACKBONE = "mobilenetv4_conv_small.e2400_r224_in1k"
LAST_STAGE_BLOCKS = 2  # of six; the rest would cost more time than a sample has
FEATURES = 128
BATCH_SIZE = 48
LEARNING_RATE = 1e-3
WEIGHT_DECAY = 0.05
DARK_LEVEL = 12  # limits the gain for a black picture


class BodyNetwork(nn.Module):
    """Takes bytes of shape (image, row, column, RGB), and returns the probability that each image is outside."""

    def __init__(self) -> None:
        super().__init__()
        backbone = dict(timm.create_model(BACKBONE, pretrained=True).named_children())
        stages = list(backbone["blocks"].children())
        last_blocks = list(stages[3].children())[:LAST_STAGE_BLOCKS]
        # The first layers see the most pixels, so not training them saves much time.
        self.frozen = nn.Sequential(backbone["conv_stem"], backbone["bn1"], stages[0]).requires_grad_(False)
        self.trained = nn.Sequential(stages[1], stages[2], *last_blocks)
        self.expand = nn.Sequential(nn.Conv2d(FEATURES, 2 * FEATURES, 1), nn.BatchNorm2d(2 * FEATURES), nn.ReLU())
        self.head = nn.Linear(2 * FEATURES, 1)

    def logits(self, images: Tensor) -> Tensor:
        """Returns the log odds, in the shape (image, 1)."""
        pixels = images.permute(0, 3, 1, 2).float()
        # Every picture is brought to the same brightness, so that a dark room is still seen as a room.
        gain = 2 / (pixels.mean(dim=(2, 3), keepdim=True).mean(dim=1, keepdim=True) + DARK_LEVEL)
        features = self.expand(self.trained(self.frozen(pixels * gain - 2)))
        return self.head(features.mean(dim=(2, 3))).float()

    def forward(self, images: Tensor) -> Tensor:
        return self.logits(images).sigmoid()


@cache
def _tap_matrices(rows: int, columns: int, kernel: int, stride: int) -> Tensor:
    """Returns which input pixel each tap joins to which output pixel: (tap, input, output row, output column)."""
    impulses = torch.eye(rows * columns).view(-1, 1, rows, columns)
    taps = torch.eye(kernel**2).view(-1, 1, kernel, kernel)
    return functional.conv2d(impulses, taps, stride=stride, padding=kernel // 2).transpose(0, 1).contiguous()


def _transposed(matrix: Tensor) -> Tensor:
    """Returns the transpose as a copy. The gradient is copied too, because later layers are slow on a strided one."""
    if matrix.requires_grad:
        matrix.register_hook(lambda gradient: gradient.contiguous())
    return matrix.t().contiguous()


def _depthwise_as_product(layer: nn.Conv2d, features: Tensor) -> Tensor:
    """Returns a depthwise convolution as one matrix product for each channel.

    On a CPU and for such small feature maps, the gradient of this is many times faster than PyTorch's own.
    """
    count, channels, rows, columns = features.shape
    taps = _tap_matrices(rows, columns, layer.kernel_size[0], layer.stride[0])
    matrices = (layer.weight.flatten(1) @ taps.flatten(1)).view(channels, rows * columns, -1)
    by_channel = _transposed(features.permute(0, 2, 3, 1).reshape(-1, channels)).view(channels, count, -1)
    result = _transposed(torch.bmm(by_channel, matrices).view(channels, -1))
    return result.view(count, *taps.shape[2:], channels).permute(0, 3, 1, 2)


def fit(network: BodyNetwork, sampler: BatchSampler, steps: int) -> None:
    """Trains the network for that many batches."""
    network.to(memory_format=torch.channels_last).train()
    network.frozen.eval()
    depthwise = [layer for layer in network.modules() if isinstance(layer, nn.Conv2d) and layer.groups > 1]
    for layer in depthwise:
        layer.forward = partial(_depthwise_as_product, layer)  # type: ignore[method-assign]
    parameters = [parameter for parameter in network.parameters() if parameter.requires_grad]
    optimizer = torch.optim.AdamW(parameters, LEARNING_RATE, weight_decay=WEIGHT_DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, LEARNING_RATE, steps, pct_start=0.1, cycle_momentum=False)
    for _ in range(steps):
        indices, images, targets = sampler.draw(BATCH_SIZE)
        with torch.autocast("cpu", torch.bfloat16):
            logits = network.logits(torch.from_numpy(images))[:, 0]
        optimizer.zero_grad()
        functional.binary_cross_entropy_with_logits(logits, torch.from_numpy(targets)).backward()
        optimizer.step()
        schedule.step()
        sampler.record_errors(indices, abs(logits.detach().sigmoid().numpy() - targets))
    for layer in depthwise:
        del layer.forward
    network.eval()
