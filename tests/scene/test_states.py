import cv2
import numpy as np
import pytest

from indexer.pipeline.stages.scene import MEMORY_SAMPLES
from indexer.pipeline.stills import images_below, read_image
from indexer.scene.field import picture_of
from indexer.scene.states import state_of
from indexer.structures.frames import State
from indexer.video.drawn_clip import tissue
from tests.support.filming import drapes, film

TISSUE = tissue(np.random.default_rng(0))
BARS = np.uint8([[[191, 191, 191], [191, 191, 0], [0, 191, 191], [0, 191, 0], [191, 0, 191], [191, 0, 0], [0, 0, 191]]])


def flat(*colour):
    return np.full_like(TISSUE, colour)


def through_scope(image):
    return image * cv2.circle(np.zeros_like(image), (320, 180), 250, (1, 1, 1), -1)


@pytest.mark.parametrize(
    ("frame", "state"),
    [
        (through_scope(TISSUE), State.SURGERY),
        (flat(0, 0, 0), State.BLANK),
        (flat(255, 255, 255), State.BLANK),
        (through_scope(flat(128, 128, 128)), State.BLANK),
        (cv2.putText(flat(0, 0, 0), "NO SIGNAL", (250, 180), 0, 0.7, (255, 255, 255)), State.BLANK),
        (cv2.resize(BARS, (640, 360), interpolation=cv2.INTER_NEAREST), State.COLOUR_BARS),
        (flat(0, 0, 255), State.CENSORED),
        (cv2.putText(flat(10, 20, 200), "censored", (250, 180), 0, 1, (255, 255, 255), 2), State.CENSORED),
        (drapes(TISSUE), State.OUT_OF_BODY),
    ],
)
def test_states(frame, state):
    assert state_of(picture_of(frame)[0])[0] == state


def test_a_resume_says_the_same_of_each_sample(read, tmp_path):
    half = np.hstack([drapes(TISSUE)[:, :320], TISSUE[:, 320:]])[::4, ::4]
    frames = [drapes(TISSUE)[::4, ::4] if n == MEMORY_SAMPLES else np.roll(half, n // 9, 0) for n in range(200)]
    whole = [sample for sample, _ in read(film(tmp_path / "a.mp4", frames), look=len)]
    assert [sample.frame_index for sample in whole if sample.state == State.OUT_OF_BODY] == list(range(100, 175))
    for first in (128, 176, 192):
        assert [sample for sample, _ in read(tmp_path / "a.mp4", look=len, first_sample=first)] == whole[first:]


def test_real_views_outside_the_body_are_found_and_few_others(read, data):
    def states(paths):
        return [sample.state != State.SURGERY for path in paths for sample, _ in read(path, 5, len)]

    outside = states(data / f"videos/out-of-body/part_{number}.mp4" for number in range(1, 7))
    assert np.mean(outside[36:100]) > 0.9 and not any(outside[:32] + outside[104:])
    assert np.mean(states([*(data / "videos/actions").iterdir(), *(data / "videos/full-size").iterdir()])) < 0.01
    stills = [path for folder in ("boxes", "masks") for path in images_below(data / folder)[::10]]
    assert np.mean([state_of(picture_of(read_image(path))[0])[0] != State.SURGERY for path in stills]) < 0.01
