"""A page of scores, curves and the worst mistakes."""

import base64
from pathlib import Path

import cv2
import numpy as np
from pycocotools import mask as coco_mask

from indexer.pipeline.stills import read_image
from indexer.playback.colours import colour_of
from indexer.structures.detections import Detector
from indexer.structures.geometry import Box, Size
from indexer.structures.names import UNTYPED
from indexer.training.evaluation.frames import Answer
from indexer.training.evaluation.scores import TITLES, SetScores
from indexer.training.evaluation.tables import PAPERS_CAVEAT, score_tables
from indexer.training.evaluation.thresholds import SAME_MASK_IOU, SAME_TIP_IOU
from indexer.training.formats.shapes import CocoRle
from indexer.utils import pages

MAX_MISTAKES = 12
SIZE = Size(400, 250)
GREEN, YELLOW = (0, 255, 0), (0, 255, 255)


def mistakes_in(answer: Answer) -> list[tuple[float, str]]:
    """Each with its weight: a false find or a wrong name counts as much as the model was sure, and a miss a half."""
    things, spec = answer.example.things, answer.spec
    pairs = answer.pairs(answer.instances(), SAME_MASK_IOU if any(thing.rle for thing in things) else SAME_TIP_IOU)
    found = [(0.5, f"missed {thing.name}") for thing in things if all(thing is not other for _, other in pairs)]
    for detection, thing in pairs:
        name = spec.name_of(detection.type_scores)
        if thing is None:
            found.append((detection.score, f"false {name}"))
        elif spec.types and thing.name not in (name, UNTYPED):
            found.append((detection.score * max(detection.type_scores), f"{thing.name} taken for {name}"))
    return found


def picture_of(answer: Answer) -> str:
    image = cv2.resize(read_image(answer.example.image)[..., ::-1], SIZE, interpolation=cv2.INTER_AREA)

    def draw(rle: CocoRle | None, tip: Box | None, colour: tuple[int, int, int]) -> None:
        if rle:
            mask = cv2.resize(np.ascontiguousarray(coco_mask.decode(rle)), SIZE)
            cv2.drawContours(image, cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0], -1, colour)
        if tip:
            cv2.rectangle(image, tip.in_pixels(SIZE)[:2], tip.in_pixels(SIZE)[2:], colour)

    for thing in answer.example.things:
        draw(thing.rle, thing.tip, GREEN)
    for detection in answer.instances():
        rle = detection.mask.encode(SIZE)
        draw(rle.as_coco() if rle else None, detection.tip_box, YELLOW)
    return base64.b64encode(cv2.imencode(".jpg", image)[1].tobytes()).decode()


def worst_mistakes(answers: list[Answer]) -> list[tuple[str, str]]:
    wrong = [(mistakes, answer) for answer in answers if (mistakes := mistakes_in(answer))]
    wrong.sort(key=lambda item: -sum(weight for weight, _ in item[0]))
    return [
        (picture_of(answer), f"{answer.example.image.name}: {', '.join(text for _, text in mistakes)}")
        for mistakes, answer in wrong[:MAX_MISTAKES]
    ]


def write_page(path: Path, detector: Detector, split: str, scores: list[SetScores]) -> None:
    page = pages.render(
        "evaluation.html",
        model=detector.spec.name,
        runtime=detector.description,
        split=split,
        caveat=PAPERS_CAVEAT,
        titles=TITLES,
        colours={name: colour_of(name) for item in scores for row in item.curves.values() for name in row},
        tables=score_tables(detector.spec, scores),
        sets=[(item, worst_mistakes(item.answers)) for item in scores],
    )
    pages.save(path, page)
