"""The encoder's network in PyTorch: a DINOv2 vision transformer that looks only at the patches near the instrument."""

from functools import partial
from typing import Any

import torch
from timm.models.vision_transformer import Block
from torch import Tensor, nn
from torch.nn import functional

from indexer.appearance.layout import (
    HEADS,
    MIN_COVER,
    NORM_EPSILON,
    OWN_WEIGHT,
    PATCH,
    PATCHES,
    PIXEL_DEVIATION,
    PIXEL_MEAN,
    PREFIX_TOKENS,
    SIZES,
    WIDTH,
    Kind,
    depth_of,
    part_shares,
    tip_bonus,
)
from indexer.appearance.model_folder import Weights


class Network(nn.Module):
    """Gives the features of close-ups and of scenes. The two differ only in their position embeddings."""

    pixel_mean: Tensor
    pixel_deviation: Tensor

    def __init__(self, depth: int) -> None:
        super().__init__()
        norm: Any = partial(nn.LayerNorm, eps=NORM_EPSILON)
        self.patches = nn.Conv2d(3, WIDTH, PATCH, stride=PATCH)
        self.positions = nn.ParameterDict(
            {kind: torch.zeros(size.width * size.height // PATCH**2, WIDTH) for kind, size in SIZES.items()}
        )
        self.prefix = nn.Parameter(torch.zeros(PREFIX_TOKENS, WIDTH))
        self.blocks = nn.Sequential(
            *(Block(WIDTH, HEADS, qkv_bias=True, init_values=1.0, norm_layer=norm) for _ in range(depth))
        )
        self.norm = norm(WIDTH)
        self.register_buffer("pixel_mean", torch.tensor(PIXEL_MEAN).view(3, 1, 1), persistent=False)
        self.register_buffer("pixel_deviation", torch.tensor(PIXEL_DEVIATION).view(3, 1, 1), persistent=False)

    @classmethod
    def of(cls, weights: Weights) -> "Network":
        """Returns the network that has these weights."""
        network = cls(depth_of(weights))
        network.load_state_dict({name: torch.from_numpy(weights[name]) for name in network.state_dict()})
        return network

    def forward(self, kind: Kind, images: Tensor, share: float = 1) -> Tensor:
        """Returns the features that `Engine.features` describes, for (image, 4, row, column) from 0 to 255.

        With a `share` below 1, it looks at only that random part of a close-up's near patches. That speeds training up.
        """
        cover = functional.avg_pool2d(images[:, 3:].float() / 255, PATCH).flatten(1)[..., None]
        weights = (cover + MIN_COVER) * torch.from_numpy(part_shares(kind).T).to(cover.device)
        tokens = self.patches((images[:, :3] - self.pixel_mean) / self.pixel_deviation).flatten(2).transpose(1, 2)
        tokens = tokens + self.positions[kind]
        if kind == "close_up":
            patches = near_patches(images)
            if share < 1:
                order = torch.rand(patches.shape, device=patches.device).argsort(dim=1)
                patches = patches.take_along_dim(order[:, : round(share * PATCHES)], dim=1)
            tokens, weights = (values.take_along_dim(patches[..., None], dim=1) for values in (tokens, weights))
        tokens = self.norm(self.blocks(torch.cat([self.prefix.expand(len(tokens), -1, -1), tokens], dim=1)))
        parts = (weights / weights.sum(dim=1, keepdim=True)).transpose(1, 2) @ tokens[:, PREFIX_TOKENS:]
        return torch.cat([tokens[:, 0], parts.flatten(1)], dim=1).float()


def near_patches(close_ups: Tensor) -> Tensor:
    """Returns (image, PATCHES): the numbers of the patches on and around each mask, as `layout` describes."""
    is_on_mask = (close_ups[:, 3:] > 127).float()
    cover = functional.avg_pool2d(is_on_mask, PATCH, divisor_override=1)
    around = functional.avg_pool2d(cover, 3, 1, 1, divisor_override=1)
    worth = (around + OWN_WEIGHT * cover).flatten(1) * cover[0].numel() + torch.from_numpy(tip_bonus()).to(cover.device)
    return worth.topk(PATCHES).indices
