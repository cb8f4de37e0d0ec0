"""Gives one model's detections the masks of another."""

from dataclasses import replace

from indexer.structures.detections import Detection

MIN_FIT = 0.1


def with_masks_of(detections: list[Detection], segments: list[Detection]) -> list[Detection]:
    """Each takes the free segment that overlaps its own mask most, or keeps that mask if there is none."""
    fits = [
        (detection.mask.shared_with(segment.mask) * segment.score, number, other)
        for number, detection in enumerate(detections)
        for other, segment in enumerate(segments)
    ]
    chosen: dict[int, int] = {}
    for fit, number, other in sorted(fits, reverse=True):
        if fit >= MIN_FIT and number not in chosen and other not in chosen.values():
            chosen[number] = other
    return [
        replace(detection, mask=segments[chosen[number]].mask) if number in chosen else detection
        for number, detection in enumerate(detections)
    ]
