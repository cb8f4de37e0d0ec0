"""Gives masks to the instruments that have only a tip box, so that training can classify and paste them whole."""

from dataclasses import replace

from indexer.pipeline.stills import detect_in_stills
from indexer.structures.detections import Detector
from indexer.training.datasets import LabelledSet

SAME_TIP_IOU = 0.3


def with_outlines(labelled: LabelledSet, detector: Detector) -> LabelledSet:
    """Returns the set with the detector's masks on the training examples, where it found the labelled tip."""
    if labelled.has_masks:
        return labelled
    training = {example.image: example for example in labelled.split("train")}
    outlined = {}
    for path, size, detections in detect_in_stills(detector, list(training), detector.spec.min_score):
        whole = [(item.tip_box, item.mask) for item in detections if item.tip_box and item.tip_box != item.box]
        things = []
        for thing in training[path].things:
            masks = [mask for tip, mask in whole if thing.tip and tip.iou(thing.tip) >= SAME_TIP_IOU]
            rle = None
            if len(masks) == 1 and thing.name not in detector.spec.free_standing:
                rle = masks[0].encode(size)
            things.append(thing._replace(rle=rle.as_coco() if rle else None))
        outlined[path] = replace(training[path], things=tuple(things))
    return replace(labelled, examples=[outlined.get(example.image, example) for example in labelled.examples])
