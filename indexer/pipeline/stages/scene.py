"""The scene stage: draws each sample's picture, and finds its field, its state and the camera's motion."""

from collections.abc import Sequence

from indexer.scene.camera import CameraTracker
from indexer.scene.field import find_field
from indexer.scene.states import StateJudge
from indexer.structures.frames import FramePixels, Sample, State
from indexer.structures.geometry import Pixels

# A sample's result depends on at most this many samples before it, so a resumed run reads those again first.
MEMORY_SAMPLES = 100


class SceneStage:
    """Is given one video's samples in order."""

    def __init__(self, inside_ms: Sequence[tuple[int, int]] = ()) -> None:
        """`inside_ms` are the stretches that a person has declared to be inside the body."""
        self._camera = CameraTracker()
        self._states = StateJudge(inside_ms)

    def process(self, sample: Sample, pixels: FramePixels | None, picture: Pixels) -> Sample:
        """Draws the field into `picture`, and returns the sample with this stage's results."""
        if pixels is not None:
            sample = sample._replace(field=find_field(*pixels.luma()))
            pixels.draw(sample.field, picture)
        if sample.state == State.SURGERY:
            sample = self._states.judge(sample, picture)
        return self._camera.follow(sample, picture)
