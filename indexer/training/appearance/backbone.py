"""Makes the encoder's network from DINOv2's published weights."""

from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from huggingface_hub.errors import HfHubHTTPError, LocalEntryNotFoundError
from safetensors import SafetensorError
from safetensors.torch import load_file
from timm.layers.pos_embed import resample_abs_pos_embed

from indexer.appearance.layout import PATCH, SIZES
from indexer.appearance.network import Network
from indexer.errors import IndexerError

BACKBONE = "timm/vit_small_patch14_reg4_dinov2.lvd142m"


def backbone_file() -> Path:
    """Returns the file of DINOv2's weights, and downloads it the first time."""
    try:
        return Path(hf_hub_download(BACKBONE, "model.safetensors"))
    except (HfHubHTTPError, LocalEntryNotFoundError) as error:
        raise IndexerError(f"{BACKBONE} cannot be downloaded. Give its model.safetensors with --start.") from error


def pretrained_network(file: Path, depth: int) -> Network:
    """Returns a network with the first `depth` blocks of the backbone in that file."""
    network = Network(depth)
    try:
        given = {name: values.float() for name, values in load_file(file).items()}
        given["prefix"] = torch.cat([given["cls_token"][0], given["reg_token"][0]])
        given["patches.weight"] = given["patch_embed.proj.weight"]
        given["patches.bias"] = given["patch_embed.proj.bias"]
        for kind, size in SIZES.items():
            grid = [size.height // PATCH, size.width // PATCH]
            given[f"positions.{kind}"] = resample_abs_pos_embed(given["pos_embed"], grid, num_prefix_tokens=0)[0]
        network.load_state_dict({name: given[name] for name in network.state_dict()})
    except (OSError, KeyError, RuntimeError, SafetensorError) as error:
        raise IndexerError(f"{file} is not the model.safetensors of {BACKBONE}.") from error
    return network
