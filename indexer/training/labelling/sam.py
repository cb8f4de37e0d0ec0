"""Follows prompted instruments through frames with SAM 2."""

from collections.abc import Iterable, Iterator
from typing import Any

import cv2
import numpy as np
import torch

from indexer.errors import IndexerError
from indexer.structures.geometry import Pixels, Size
from indexer.training.labelling.prompts import Prompt
from indexer.utils.devices import has_bfloat16

# SAM 2 was trained at 1024. On a CPU, half of that is several times as fast and still finer than our own masks.
SIDES = {"cuda": 1024, "cpu": 512}
IMAGENET_MEAN = torch.tensor([123.675, 116.28, 103.53])
IMAGENET_STD = torch.tensor([58.395, 57.12, 57.375])
# SAM 2's labels for the points of a prompt.
ON_OBJECT = 1
BOX_CORNERS = [2, 3]  # top left, bottom right


class Follower:
    """SAM 2, loaded from a name on the hub or from a folder."""

    def __init__(self, model: str, device: torch.device) -> None:
        try:
            import transformers
        except ImportError as error:
            raise IndexerError("This command needs SAM 2. Install the extra: pip install '.[label]'") from error
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self._device = device
        side = SIDES[self._device.type]
        self._side = side
        self._session_class = transformers.Sam2VideoInferenceSession
        try:
            config: Any = transformers.Sam2VideoConfig.from_pretrained(model)
            config.image_size = side
            config.prompt_encoder_config.image_size = side
            config.vision_config.backbone_feature_sizes = [[side // stride] * 2 for stride in (4, 8, 16)]
            config.memory_attention_rope_feat_sizes = [side // 16] * 2
            self._model: Any = transformers.Sam2VideoModel.from_pretrained(model, config=config)
        except (OSError, ValueError) as error:
            raise IndexerError(f"Cannot load {model}. Without a network, give --sam a folder. {error}") from error
        self._model.to(self._device).eval()

    def follow(self, prompts: list[Prompt], frames: Iterable[Pixels]) -> Iterator[Pixels]:
        """Yields a map for each frame. A pixel is 0 for the background, or 1 + the position of its prompt.

        The prompts describe the first frame.
        """
        session = self._session_class(
            inference_device=self._device, inference_state_device=self._device, dtype=torch.float32
        )
        for number, frame in enumerate(frames):
            size = Size.of(frame)
            if number == 0:
                self._add_prompts(session, prompts, size)
            square = torch.from_numpy(cv2.resize(frame, (self._side, self._side), interpolation=cv2.INTER_AREA))
            normalised = ((square - IMAGENET_MEAN) / IMAGENET_STD).permute(2, 0, 1)
            with (
                torch.inference_mode(),
                torch.autocast(self._device.type, torch.bfloat16, enabled=has_bfloat16(self._device)),
            ):
                output = self._model(session, frame=normalised, frame_idx=number)
            logits = [cv2.resize(plane, size) for plane in output.pred_masks[:, 0].float().cpu().numpy()]
            background = np.zeros_like(logits[0])
            yield np.argmax([background, *logits], axis=0).astype(np.uint8)

    def _add_prompts(self, session: Any, prompts: list[Prompt], size: Size) -> None:
        for number, prompt in enumerate(prompts):
            places = torch.tensor([*prompt.corners, *prompt.points]) / torch.tensor(size)
            if places.max() > 1:
                raise prompt.row.error(f"it lies outside the frame, which is {size.width}x{size.height}.")
            kinds = [ON_OBJECT] * len(prompt.points)
            if prompt.corners:
                kinds = BOX_CORNERS + kinds
            inputs = {"point_coords": places[None, None] * self._side, "point_labels": torch.tensor([[kinds]]).int()}
            session.add_point_inputs(session.obj_id_to_idx(number), 0, inputs)
        session.obj_with_new_inputs = list(range(len(prompts)))
