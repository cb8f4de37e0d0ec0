import os
from dataclasses import replace

import pytest
from pycocotools import mask as coco_mask

from indexer.pipeline.analysis import Analysis
from indexer.pipeline.decoder import Decoder
from indexer.pipeline.decoder_messages import ReadRequest
from indexer.pipeline.stages.motion import FLOW
from indexer.pipeline.stages.store import INSTANCES, MASKS
from indexer.pipeline.stopwatch import Stopwatch
from indexer.structures.geometry import PICTURE
from indexer.structures.recipe import Recipe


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

    def chunks(blind=(), fps="5", first=0, state=None, **tuning):
        analysis = Analysis(
            {"model": Blinking(detector, blind)}, Recipe(model=detector.spec, **tuning), state, Stopwatch()
        )
        with Decoder(30) as decoder:
            return list(analysis.chunks(decoder.read(ReadRequest.at_rate(path, fps, first, "pyav", 1)), first))

    return chunks


def in_sample(chunk, number, table=INSTANCES):
    return {
        item.track_id: item for item in chunk.rows_of(table) if item.frame_index == chunk.samples[number].frame_index
    }


def test_a_missed_instrument_is_recovered_from_a_crop_with_its_track_and_a_mask(analyse):
    (seeing,), (blinking,), (without,) = analyse(), analyse({65}), analyse({65}, recovery=False)
    ((track_id, seen),), ((same_id, recovered),) = in_sample(seeing, 65).items(), in_sample(blinking, 65).items()
    assert (same_id, seen.recovered, recovered.recovered) == (track_id, False, True)
    masks = [in_sample(chunk, 65, MASKS)[track_id] for chunk in (seeing, blinking)]
    first, second = ({"size": [mask.height, mask.width], "counts": mask.counts} for mask in masks)
    assert coco_mask.iou([first], [second], [0])[0, 0] > 0.6
    assert in_sample(without, 65) == {}


def test_recovery_does_not_keep_itself_alive(analyse):
    (chunk,) = analyse(range(60, 80))
    assert [len(in_sample(chunk, number)) for number in range(59, 70)] == [1, 1] + [0] * 9


def test_resuming_from_a_chunk_gives_the_same_chunks(analyse):
    whole = analyse(range(60, 120), fps="all")  # the gap uses up a track id, which a resume must remember
    assert [chunk.first_sample for chunk in whole] == [0, 128, 256, 384]
    assert analyse(fps="all", first=256, state=whole[1].state) == whole[2:]
    first_steps = in_sample(whole[2], 0, FLOW).values()  # these need the picture from before the resumed run
    assert any(row.dx for row in first_steps)
    assert replace(analyse(fps="all", first=256)[0], state="") != replace(whole[2], state="")
