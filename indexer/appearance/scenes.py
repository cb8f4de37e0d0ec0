"""Describes a whole scene: by the network's features, and by its colours.

The network is trained to ignore light, colour casts and smoke. Those are what bleeding and smoke look like, so the
colours are measured apart.
"""

import cv2
import numpy as np

from indexer.appearance.layout import SCENE, WIDTH
from indexer.structures.geometry import WHOLE, Floats, Pixels
from indexer.structures.resizing import BLACK, cut_out

QUANTILES = (0.02, 0.1, 0.3, 0.5, 0.7, 0.9, 0.98)
DARK_OFFSET = 4  # grey levels; without it, the ratios of nearly black pixels are noise


def scene_image(picture: Pixels) -> Pixels:
    """Returns the network's input for a picture of any size. Its mask leaves out the black around a round field."""
    small = cut_out(picture, WHOLE, SCENE)
    is_lit = small.max(axis=2) > BLACK
    return np.dstack([small, np.where(is_lit, np.uint8(255), np.uint8(0))])


def colour_statistics(image: Pixels) -> Floats:
    """Returns quantiles of a `scene_image`'s redness, yellowness and haze, as they are and less their medians."""
    halved = cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA).reshape(-1, 4)
    lit = halved[halved[:, 3] >= halved[:, 3].max()]  # all pixels, if the picture is black
    red, green, blue = np.log(lit[:, :3].T.astype(np.float32) + DARK_OFFSET)
    haze = np.minimum(red, np.minimum(green, blue))  # smoke lifts a pixel's darkest channel
    quantiles = np.quantile([red - green, green - blue, haze], QUANTILES, axis=1)
    return np.concatenate([quantiles, quantiles - np.median(quantiles, axis=0)], dtype=np.float32).ravel()


def scene_features(features: Floats, images: Pixels) -> Floats:
    """Returns for each `scene_image` the mean of its patch tokens, which is WIDTH values, and then its colours."""
    return np.hstack([features[:, WIDTH : 2 * WIDTH], [colour_statistics(image) for image in images]])
