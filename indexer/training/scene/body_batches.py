"""Draws batches of training views, each with the probability that the network should give it."""

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from indexer.structures.geometry import Floats, Pixels
from indexer.training.scene import body_views as views
from indexer.training.scene.body_data import DEMO, DRAWN, PHOTOGRAPH, ROOM, SKIN, SURGERY, Pictures

KIND_SHARES = {SURGERY: 0.42, DEMO: 0.02, PHOTOGRAPH: 0.41, ROOM: 0.04, SKIN: 0.03, DRAWN: 0.08}
# Skin can look like tissue, and a trocar's tube is neither side. The neighbouring samples decide about those.
TARGETS = {SURGERY: 0.0, DEMO: 0.0, PHOTOGRAPH: 1.0, ROOM: 1.0, SKIN: 0.85, DRAWN: 1.0}
DOUBTFUL_TARGET = 0.3
# Wet film and cloth look much like tissue, but no real frame of surgery is blue-green all over.
DRAPE_COLOURED_TARGET = 0.7
MIN_CROP_SHARES = {PHOTOGRAPH: 0.3, SURGERY: 0.45}
EASY_WEIGHT = 0.15  # how often a picture with no error is drawn, beside one whose error is 1


def _is_greener_than_red(view: Pixels) -> bool:
    red, green, _, _ = cv2.mean(view)
    return green > 1.05 * red


class BatchSampler:
    """Draws each kind of picture at a fixed rate. Within a kind, it prefers small sources and recent mistakes."""

    def __init__(self, pictures: Pictures, is_used: NDArray[np.bool_], random: Generator) -> None:
        self._pictures = pictures
        self._random = random
        self._indices = {kind: np.flatnonzero(is_used & (pictures.kinds == kind)) for kind in KIND_SHARES}
        _, source_numbers, source_sizes = np.unique(pictures.sources, return_inverse=True, return_counts=True)
        self._source_weights = source_sizes[source_numbers] ** -0.5
        self._errors = np.full(len(is_used), 0.1)

    def draw(self, count: int) -> tuple[NDArray[np.int64], Pixels, Floats]:
        """Returns the indices of some pictures, a view of each, and the views' targets."""
        weights = self._source_weights * (EASY_WEIGHT + self._errors)
        chosen = []
        for kind, number in zip(KIND_SHARES, self._random.multinomial(count, list(KIND_SHARES.values())), strict=True):
            candidates = self._indices[kind]
            chosen += list(self._random.choice(candidates, number, p=weights[candidates] / weights[candidates].sum()))
        images, targets = zip(*map(self.view_of, chosen), strict=True)
        return np.array(chosen), np.stack(images), np.array(targets, np.float32)

    def record_errors(self, indices: NDArray[np.int64], errors: Floats) -> None:
        """Notes how far the network's answers for those pictures were from their targets."""
        self._errors[indices] += 0.3 * (errors - self._errors[indices])

    def _any_picture(self, kind: str) -> Pixels:
        return self._pictures.images[self._random.choice(self._indices[kind])]

    def view_of(self, index: int) -> tuple[Pixels, float]:
        """Returns a random view of one picture, and its target."""
        random = self._random
        kind = str(self._pictures.kinds[index])
        target = TARGETS[kind]
        view = views.crop(self._pictures.images[index], random, MIN_CROP_SHARES.get(kind, 0.55))
        if kind == PHOTOGRAPH and random.random() < 0.25:
            view = views.with_colours_of(view, self._any_picture(SURGERY))

        if kind == PHOTOGRAPH and random.random() < 0.3:
            view = views.under_endoscope_light(view, random)

        effect = random.random()
        if effect < 0.1:
            view = views.add_smoke(view, random)
        elif effect < 0.13:
            view = views.add_glare(view, random)
        elif effect < 0.16 and kind == SURGERY:
            view = views.add_blood(view, random)
        elif effect < 0.18 and kind == SURGERY:
            view = views.through_trocar(view, random)
            target = DOUBTFUL_TARGET

        if random.random() < 0.7:
            view = views.recolour(view, random)
        camera_mode = random.random()
        if camera_mode < 0.08:
            view = views.monochrome(view, random)
        elif camera_mode < 0.13 and kind in (SURGERY, DEMO, PHOTOGRAPH):
            view = views.add_fluorescence(view, random)
        elif camera_mode < 0.18 and kind == SURGERY:
            view = views.in_colours_of_drapes(view, random)
            target = DRAPE_COLOURED_TARGET
        elif kind == SURGERY and _is_greener_than_red(view):
            target = DOUBTFUL_TARGET
        view = views.change_sharpness(view, random)
        # Many pictures of surgery have a border already.
        if random.random() < (0.3 if kind in (SURGERY, ROOM) else 0.55):
            view = views.add_border(view, random)
        if random.random() < 0.1:
            views.add_inset(view, self._any_picture(PHOTOGRAPH if random.random() < 0.6 else SURGERY), random)
        if random.random() < 0.2:
            views.add_overlays(view, random)
        return views.add_recording_noise(view, random), target
