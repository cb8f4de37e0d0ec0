"""A page of scores, curves and the worst mistakes."""

import base64
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from pycocotools import mask as coco_mask

from indexer.pipeline.stills import read_image
from indexer.playback.colours import colour_of
from indexer.structures.detections import Detector
from indexer.structures.geometry import Box, Size
from indexer.structures.names import UNTYPED
from indexer.training.evaluation.frames import Prediction
from indexer.training.evaluation.measures import SAME_MASK_IOU
from indexer.training.evaluation.scores import TITLES, SetScores
from indexer.training.evaluation.tables import PAPERS_CAVEAT, score_tables
from indexer.training.evaluation.thresholds import SAME_TIP_IOU
from indexer.training.formats.shapes import CocoRle
from indexer.utils import pages

MAX_MISTAKES = 12
MISS_WEIGHT = 0.5
SIZE = Size(400, 250)
GREEN = (0, 255, 0)
YELLOW = (0, 255, 255)  # in OpenCV's order: blue, green, red


class Mistake(NamedTuple):
    weight: float
    text: str


def mistakes_in(prediction: Prediction) -> list[Mistake]:
    """Returns the mistakes in one image. A false detection or a wrong name weighs as much as the model was sure."""
    things = prediction.example.things
    spec = prediction.spec
    has_masks = any(thing.rle for thing in things)
    matches = prediction.matches(prediction.instances(), SAME_MASK_IOU if has_masks else SAME_TIP_IOU)
    mistakes = []
    for thing in things:
        if not any(thing is matched for _, matched in matches):
            mistakes.append(Mistake(MISS_WEIGHT, f"missed {thing.name}"))
    for detection, matched in matches:
        name = spec.name_of(detection.type_scores)
        if matched is None:
            mistakes.append(Mistake(detection.score, f"false {name}"))
        elif spec.types and matched.name not in (name, UNTYPED):
            confidence = detection.score * max(detection.type_scores)
            mistakes.append(Mistake(confidence, f"{matched.name} taken for {name}"))
    return mistakes


def picture_of(prediction: Prediction) -> str:
    """Returns a small JPEG in base64, with the labels and the model's instances drawn on it."""
    image = cv2.resize(read_image(prediction.example.image)[..., ::-1], SIZE, interpolation=cv2.INTER_AREA)

    def draw(rle: CocoRle | None, tip: Box | None, colour: tuple[int, int, int]) -> None:
        if rle:
            mask = cv2.resize(np.ascontiguousarray(coco_mask.decode(rle)), SIZE)
            contours, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
            cv2.drawContours(image, contours, -1, colour)
        if tip:
            x0, y0, x1, y1 = tip.in_pixels(SIZE)
            cv2.rectangle(image, (x0, y0), (x1, y1), colour)

    for thing in prediction.example.things:
        draw(thing.rle, thing.tip, GREEN)
    for detection in prediction.instances():
        rle = detection.mask.encode(SIZE)
        draw(rle.as_coco() if rle else None, detection.tip_box, YELLOW)
    _, jpeg = cv2.imencode(".jpg", image)
    return base64.b64encode(jpeg.tobytes()).decode()


def worst_mistakes(predictions: list[Prediction]) -> list[tuple[str, str]]:
    """Returns a picture and a caption for each of the images whose mistakes weigh most."""
    wrong = [(mistakes, prediction) for prediction in predictions if (mistakes := mistakes_in(prediction))]
    wrong.sort(key=lambda item: -sum(mistake.weight for mistake in item[0]))
    figures = []
    for mistakes, prediction in wrong[:MAX_MISTAKES]:
        texts = ", ".join(mistake.text for mistake in mistakes)
        figures.append((picture_of(prediction), f"{prediction.example.image.name}: {texts}"))
    return figures


def write_page(path: Path, detector: Detector, split: str, scores: list[SetScores]) -> None:
    """Writes the scores as one HTML file, which needs no other file."""
    names = {name for item in scores for curves in item.curves.values() for name in curves}
    page = pages.render(
        "evaluation.html",
        model=detector.spec.name,
        runtime=detector.description,
        split=split,
        caveat=PAPERS_CAVEAT,
        titles=TITLES,
        colours={name: colour_of(name) for name in names},
        tables=score_tables(detector.spec, scores),
        sets=[(item, worst_mistakes(item.predictions)) for item in scores],
    )
    pages.save(path, page)
