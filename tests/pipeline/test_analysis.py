import os
from dataclasses import replace

import pytest
from pycocotools import mask as coco_mask

from indexer.pipeline.analysis import Analysis, Models
from indexer.pipeline.stopwatch import Stopwatch
from indexer.records.geometry import PICTURE
from indexer.records.recipe import Recipe
from indexer.video.decoder import Decoder
from indexer.video.messages import ReadRequest


class Blinking:
    """The real detector, but its first pass misses everything in some samples."""

    def __init__(self, detector, blind):
        self._detector, self._blind, self._seen = detector, blind, 0

    def detect(self, pictures, min_score):
        found = self._detector.detect(pictures, min_score)
        if pictures[0].shape[1] != PICTURE.width:
            return found
        self._seen += len(found)
        return [[] if n in self._blind else row for n, row in enumerate(found, self._seen - len(found))]


@pytest.fixture
def analyse(tmp_path, clips, detector):
    path = os.fsencode(clips(0, 16, tmp_path / "a.mp4"))

    def chunks(blind=(), fps="5", first=0, carry=None, **tuning):
        analysis = Analysis(
            Models(Blinking(detector, blind)), Recipe(model=detector.spec, **tuning), carry, Stopwatch()
        )
        with Decoder(30) as decoder:
            return list(analysis.chunks(decoder.read(ReadRequest.at_rate(path, fps, first, "pyav", 1)), first))

    return chunks


def in_sample(chunk, number):
    return {item.track_id: item for item in chunk.instances if item.sample == chunk.samples[number]}


def test_a_missed_instrument_is_recovered_from_a_crop_with_its_track_and_a_mask(analyse):
    (seeing,), (blinking,), (without,) = analyse(), analyse({65}), analyse({65}, recovery=False)
    ((track_id, seen),), ((same_id, recovered),) = in_sample(seeing, 65).items(), in_sample(blinking, 65).items()
    assert (same_id, seen.recovered, recovered.recovered) == (track_id, False, True)
    assert coco_mask.iou([seen.rle.as_coco()], [recovered.rle.as_coco()], [0])[0, 0] > 0.6
    assert in_sample(without, 65) == {}


def test_recovery_does_not_keep_itself_alive(analyse):
    (chunk,) = analyse(range(60, 80))
    assert [len(in_sample(chunk, number)) for number in range(59, 70)] == [1, 1, 1, 1] + [0] * 7


def test_resuming_from_a_chunk_gives_the_same_chunks(analyse):
    whole = analyse(range(60, 120), fps="all")  # the gap uses up a track id, which a resume must remember
    assert [chunk.first_sample for chunk in whole] == [0, 128, 256, 384]
    assert analyse(fps="all", first=256, carry=whole[1].carry) == whole[2:]
    assert replace(analyse(fps="all", first=256)[0], carry="") != replace(whole[2], carry="")
