"""Gives masks to the instruments that have only a tip box, so that they can be named whole and pasted."""

from dataclasses import replace

from indexer.pipeline.stills import detect_in_stills
from indexer.structures.detections import Detector
from indexer.training.datasets import LabelledSet

SAME_TIP_IOU = 0.3


def with_outlines(labelled: LabelledSet, detector: Detector) -> LabelledSet:
    """Only the training operations get them, and only where the detector found the labelled tip on an instrument."""
    if labelled.has_masks:
        return labelled
    training = {example.image: example for example in labelled.split("train")}
    outlined = {}
    for path, size, detections in detect_in_stills(detector, list(training), detector.spec.min_score):
        whole = [(item.tip_box, item.mask) for item in detections if item.tip_box and item.tip_box != item.box]
        things = []
        for thing in training[path].things:
            masks = [mask for tip, mask in whole if thing.tip and tip.iou(thing.tip) >= SAME_TIP_IOU]
            rle = masks[0].encode(size) if len(masks) == 1 and thing.name not in detector.spec.free_standing else None
            things.append(thing._replace(rle=rle.as_coco() if rle else None))
        outlined[path] = replace(training[path], things=tuple(things))
    return replace(labelled, examples=[outlined.get(example.image, example) for example in labelled.examples])
