"""The scene stage: draws each sample's picture, and finds its field and its state."""

from collections.abc import Sequence

from indexer.scene.diameter import diameter_of
from indexer.scene.following import LAYOUT_MEMORY, PERIOD, LayoutFollower
from indexer.scene.states import StateJudge
from indexer.structures.frames import FramePixels, Sample, State
from indexer.structures.geometry import Pixels

# A sample's state depends on the pictures of at most this many samples before it.
MEMORY_SAMPLES = 100


def warm_up_start(first_sample: int) -> int:
    """Returns the sample at which a resumed run must start to give the same results from `first_sample` on."""
    period_start = (first_sample - MEMORY_SAMPLES) // PERIOD * PERIOD
    return max(period_start - LAYOUT_MEMORY, 0)


class SceneStage:
    """Is given one video's samples in order, from the first one or from `warm_up_start`."""

    def __init__(self, inside_ms: Sequence[tuple[int, int]] = ()) -> None:
        """`inside_ms` are the stretches that a person has declared to be inside the body."""
        self._layout = LayoutFollower()
        self._states = StateJudge(inside_ms)

    def process(self, sample: Sample, pixels: FramePixels | None, picture: Pixels) -> Sample:
        """Draws the field into `picture`, and returns the sample with this stage's results."""
        sample = self._layout.draw(sample, pixels, picture)
        if sample.state == State.SURGERY:
            sample = self._states.judge(sample, picture)
        if sample.state == State.SURGERY:
            sample = sample._replace(diameter=diameter_of(sample, picture))
        return sample
