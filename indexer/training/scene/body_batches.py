"""Draws batches of training views, each with the probability that the network should give it."""

import cv2
import numpy as np
from numpy.random import Generator

from indexer.structures.geometry import Floats, Pixels
from indexer.training.scene import body_views as views
from indexer.training.scene.body_data import CLOSE_UP, DEMO, DRAWN, PHOTOGRAPH, ROOM, SKIN, SURGERY, Pictures

KIND_SHARES = {SURGERY: 0.42, DEMO: 0.02, PHOTOGRAPH: 0.31, CLOSE_UP: 0.1, ROOM: 0.04, SKIN: 0.03, DRAWN: 0.08}
# Skin can look like tissue, and a trocar's tube is neither side. The neighbouring samples decide about those.
TARGETS = {SURGERY: 0.0, DEMO: 0.0, PHOTOGRAPH: 1.0, CLOSE_UP: 0.9, ROOM: 1.0, SKIN: 0.85, DRAWN: 1.0}
DOUBTFUL_TARGET = 0.3
# Wet film and cloth look much like tissue, but no real frame of surgery is blue-green all over.
DRAPE_COLOURED_TARGET = 0.7
MIN_CROP_SHARES = {PHOTOGRAPH: 0.3, SURGERY: 0.45}


def _is_greener_than_red(view: Pixels) -> bool:
    red, green, _, _ = cv2.mean(view)
    return green > 1.05 * red


class BatchSampler:
    """Draws each kind of picture at a fixed rate. Within a kind, it prefers small sources."""

    def __init__(self, pictures: Pictures) -> None:
        self._pictures = pictures
        _, source_numbers, source_sizes = np.unique(pictures.sources, return_inverse=True, return_counts=True)
        weights = source_sizes[source_numbers] ** -0.5
        for kind, share in KIND_SHARES.items():
            is_of_kind = pictures.kinds == kind
            weights[is_of_kind] *= share / weights[is_of_kind].sum()
        self._probabilities = weights / weights.sum()
        self._of_kind = {kind: np.flatnonzero(pictures.kinds == kind) for kind in (SURGERY, PHOTOGRAPH)}

    def draw(self, count: int, random: Generator) -> tuple[Pixels, Floats]:
        """Returns views of random pictures, and the views' targets."""
        indices = random.choice(len(self._probabilities), count, p=self._probabilities)
        images, targets = zip(*(self.view_of(index, random) for index in indices), strict=True)
        return np.stack(images), np.array(targets, np.float32)

    def _any_picture(self, kind: str, random: Generator) -> Pixels:
        return self._pictures.images[random.choice(self._of_kind[kind])]

    def view_of(self, index: int, random: Generator) -> tuple[Pixels, float]:
        """Returns a random view of one picture, and its target."""
        kind = str(self._pictures.kinds[index])
        target = TARGETS[kind]
        view = views.crop(self._pictures.images[index], random, MIN_CROP_SHARES.get(kind, 0.55))
        if kind == PHOTOGRAPH and random.random() < 0.25:
            view = views.with_colours_of(view, self._any_picture(SURGERY, random))

        if kind in (PHOTOGRAPH, CLOSE_UP) and random.random() < 0.3:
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
            views.add_inset(view, self._any_picture(PHOTOGRAPH if random.random() < 0.6 else SURGERY, random), random)
        if random.random() < 0.2:
            views.add_overlays(view, random)
        return views.add_recording_noise(view, random), target
