"""Whatever is done to a file, each row that comes of it names the right frame."""

import os
import random
import resource

import psutil
import pytest

from indexer.errors import UnreadableVideoError
from indexer.pipeline.decoder_messages import ReadRequest
from indexer.structures.frames import State
from tests.support.formats import FORMATS
from tests.support.numbered import FRAMES, number_in
from tests.support.plain_decoder import PlainDecoder

GOP = 25
MEMORY_BYTES, STALL_SECONDS = 2 << 30, 10
VICTIMS = [
    *("closed.mp4", "closed.MKV", "open-gop.mp4", "hevc.mp4", "h264.ts", "interlaced.mts", "mpeg2.ts", "mpeg2.mpg"),
    *("xvid.avi", "mjpeg.avi", "wmv.wmv", "h264-in-fragments.dcm", "faststart.mp4"),
]


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    for name in VICTIMS[:-1]:
        FORMATS[name](folder / name, grain=30)
    FORMATS["closed.mp4"](folder / VICTIMS[-1], grain=30, muxer={"movflags": "faststart"})
    return {name: (folder / name).read_bytes() for name in VICTIMS}


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    others = psutil.Process().children()
    with PlainDecoder(STALL_SECONDS) as decoder:
        with pytest.raises(UnreadableVideoError):
            decoder.probe(os.fsencode(__file__))
        (process,) = set(psutil.Process().children()) - set(others)
        process.rlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
        yield decoder


def corrupted(content, rng):
    """What disks and copies do: cut a file off, or lose, zero or overwrite some sectors of it."""
    start, length = rng.randrange(len(content)), rng.choice([512, 512, 4096, 4096, 16384])
    if (how := rng.choice(["cut", "zero", "zero", "noise", "noise", "lose"])) == "cut":
        return content[:start]
    length = min(length, len(content) - start)
    return (
        content[:start]
        + {"zero": bytes(length), "noise": rng.randbytes(length), "lose": b""}[how]
        + content[start + length :]
    )


def rows(decoder, path, fps):
    batches = decoder.read(ReadRequest(os.fsencode(path), fps))
    return [
        (sample, number_in(picture))
        for batch in batches
        for sample, picture in zip(batch.samples, batch.pictures, strict=True)
    ]


@pytest.mark.parametrize("trials", [150, pytest.param(500, marks=pytest.mark.long)])
def test_no_corruption_gives_a_row_the_wrong_number_or_time(originals, capped, tmp_path, trials):
    """These codecs have no checksums, so now and then noise decodes as a picture. That ends at the next keyframe."""
    wrong, garbled, refused = [], [], 0
    for seed in range(trials):
        rng, name = random.Random(seed), VICTIMS[seed % len(VICTIMS)]
        (path := tmp_path / name).write_bytes(content := corrupted(originals[name], rng))
        try:
            seen = [row for row in rows(capped, path, rng.choice([5, None])) if row[0].state < State.UNREADABLE]
        except UnreadableVideoError:
            refused += 1
            continue
        # A stream whose beginning is lost starts at the first frame that it still has.
        starts_late = name.endswith(("ts", "mpg", "dcm", "wmv")) and content[:8000] != originals[name][:8000]
        first = seen[0][1] - seen[0][0].frame_index if starts_late else 0
        if name.endswith(("ts", "mpg")) and originals[name].startswith(
            content[: -30_000 * name.endswith("mpg") or None]
        ):
            # A stream may end before the B-frames that precede its last frame, which then is counted without them.
            seen = seen[:-3]
        odd = [sample.frame_index for sample, number in seen if number != sample.frame_index + first]
        if any(sample.time_ms != 40 * sample.frame_index for sample, _ in seen) or (odd and odd[-1] - odd[0] >= GOP):
            wrong.append(seed)
        elif odd:
            garbled.append(seed)
    print(f"{trials} trials: {refused} refused, {len(garbled)} with garbled pictures: {garbled}")
    assert wrong == [] and len(garbled) < 0.02 * trials and refused < 0.2 * trials


@pytest.mark.parametrize("name", VICTIMS)
def test_damage_costs_only_the_frames_up_to_the_next_keyframe(originals, capped, tmp_path, name):
    content, middle = originals[name], len(originals[name]) // 2
    (path := tmp_path / name).write_bytes(content[:middle] + bytes(middle // 10) + content[middle + middle // 10 :])
    samples = [sample for sample, _ in rows(capped, path, None)]
    assert [sample.frame_index for sample in samples] == list(range(FRAMES))
    lost = [sample.frame_index for sample in samples if sample.state == State.UNREADABLE]
    assert 30 < lost[0] <= lost[-1] < FRAMES and lost[-1] - lost[0] < 3 * GOP


@pytest.mark.parametrize("name", ["faststart.mp4", "closed.MKV", "xvid.avi", "mjpeg.avi"])
def test_a_file_that_was_cut_off_is_read_up_to_there_and_the_rest_is_unreadable(originals, capped, tmp_path, name):
    (path := tmp_path / name).write_bytes(originals[name][: len(originals[name]) * 2 // 3])
    readable = [sample.state != State.UNREADABLE for sample, _ in rows(capped, path, None)]
    assert len(readable) == FRAMES and 70 < sum(readable) < 95 and readable == sorted(readable, reverse=True)
    assert capped.finished.ending.is_cut_off


@pytest.mark.parametrize("name", ["h264.ts", "mpeg2.mpg"])
def test_a_stream_that_ends_at_any_byte_is_not_damaged(originals, capped, tmp_path, name):
    (path := tmp_path / name).write_bytes(originals[name][: len(originals[name]) // 2 + 50])
    samples = rows(capped, path, None)
    assert 40 < len(samples) < 90 and all(sample.state != State.UNREADABLE for sample, _ in samples)
