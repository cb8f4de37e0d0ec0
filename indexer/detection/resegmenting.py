"""Gives one model's detections the masks of another model."""

from dataclasses import replace

from indexer.structures.detections import Detection
from indexer.utils.matching import match_greedily

MIN_FIT = 0.1


def with_masks_of(detections: list[Detection], segments: list[Detection]) -> list[Detection]:
    """Returns the detections, each with the mask of the unused segment that overlaps it most.

    A detection that no segment overlaps keeps its own mask.
    """
    candidates = [
        (detection.mask.shared_with(segment.mask) * segment.score, detection_index, segment_index)
        for detection_index, detection in enumerate(detections)
        for segment_index, segment in enumerate(segments)
    ]
    results = list(detections)
    # Of two pairs that fit equally well, the later one wins.
    for detection_index, segment_index in match_greedily(reversed(candidates), MIN_FIT).items():
        results[detection_index] = replace(detections[detection_index], mask=segments[segment_index].mask)
    return results
