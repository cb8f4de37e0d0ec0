"""The encoder's network in PyTorch: a DINOv2 vision transformer that is also told where the instrument is."""

from functools import partial

import torch
from timm.models.vision_transformer import Block
from torch import Tensor, nn
from torch.nn import functional

from indexer.appearance.close_ups import CLOSE_UP, SCENE
from indexer.appearance.layout import (
    HEADS,
    NORM_EPSILON,
    PATCH,
    PIXEL_DEVIATION,
    PIXEL_MEAN,
    PREFIX_TOKENS,
    WIDTH,
    Kind,
    depth_of,
)
from indexer.appearance.model_folder import Weights
from indexer.structures.geometry import Size


class Network(nn.Module):
    """Gives the features of close-ups and of scenes. The two differ only in their position embeddings."""

    pixel_mean: Tensor
    pixel_deviation: Tensor

    def __init__(self, depth: int, close_up: Size = CLOSE_UP) -> None:
        super().__init__()
        norm = partial(nn.LayerNorm, eps=NORM_EPSILON)
        self.sizes = {"close_up": close_up, "scene": SCENE}
        self.patches = nn.Conv2d(3, WIDTH, PATCH, stride=PATCH)
        self.positions = nn.ParameterDict(
            {kind: torch.zeros(size.width * size.height // PATCH**2, WIDTH) for kind, size in self.sizes.items()}
        )
        self.prefix = nn.Parameter(torch.zeros(PREFIX_TOKENS, WIDTH))
        self.on_mask = nn.Parameter(torch.zeros(WIDTH))  # is added to each token, as far as the mask covers its patch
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

    def forward(self, kind: Kind, images: Tensor) -> Tensor:
        """Returns the features that `Engine.features` describes, for (image, 4, row, column) from 0 to 255."""
        cover = functional.avg_pool2d(images[:, 3:].float() / 255, PATCH).flatten(1)[..., None]
        tokens = self.patches((images[:, :3] - self.pixel_mean) / self.pixel_deviation).flatten(2).transpose(1, 2)
        tokens = tokens + self.positions[kind] + cover * self.on_mask
        tokens = self.norm(self.blocks(torch.cat([self.prefix.expand(len(tokens), -1, -1), tokens], dim=1)))
        weights = cover + 1e-4  # an empty mask gives the mean of all patches
        pooled = (tokens[:, PREFIX_TOKENS:] * weights).sum(dim=1) / weights.sum(dim=1)
        return torch.cat([tokens[:, 0], pooled], dim=1).float()
