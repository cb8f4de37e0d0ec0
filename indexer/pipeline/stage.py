"""What every analysis stage is given, and what it must provide."""

from dataclasses import dataclass, field
from typing import Any, NotRequired, TypedDict

from indexer.appearance.encoder import Encoder
from indexer.structures.chunks import Rows
from indexer.structures.detections import Detection, Detector
from indexer.structures.frames import Sample, State
from indexer.structures.geometry import Pixels
from indexer.structures.recipe import Recipe
from indexer.tracking.track import Track
from indexer.tracking.tracker import Missing


class Models(TypedDict):
    """The loaded models, by the recipe's fields that name them."""

    model: Detector
    segmenter: NotRequired[Detector]
    encoder: NotRequired[Encoder]


@dataclass
class Frame:
    """One sample, with what the stages have found in it so far."""

    number: int  # counts the video's samples from 0
    sample: Sample
    picture: Pixels  # valid only during `BaseStage.process`
    detections: list[Detection] = field(default_factory=list)
    tracks: list[Track] = field(default_factory=list)  # one for each detection
    first_pass_count: int = 0  # the detections after this many were recovered
    weak_detections: list[Detection] = field(default_factory=list)  # below the threshold; only recovery uses them
    missing: list[Missing] = field(default_factory=list)  # the instruments to look for in a crop

    @property
    def shows_surgery(self) -> bool:
        return self.sample.state == State.SURGERY

    def add_recovered(self, detection: Detection, track: Track) -> None:
        self.detections.append(detection)
        self.tracks.append(track)


class BaseStage:
    """One step of the analysis of one video. Each module in `stages` has a subclass that is called `Stage`."""

    def __init__(self, recipe: Recipe, models: Models) -> None:
        self.recipe = recipe
        self.models = models

    def process(self, frames: list[Frame]) -> None:
        """Adds this stage's results to a batch of consecutive frames."""
        raise NotImplementedError

    def take_rows(self) -> Rows:
        """Returns the rows to store for the frames since the last call."""
        return {}

    def save_state(self) -> Any:
        """Returns what a resumed run must remember, as a value that JSON can hold."""
        return None

    def load_state(self, state: Any) -> None:
        """Continues from a result of `save_state`."""

    def resume_after(self, sample: Sample, picture: Pixels) -> None:
        """Is shown the last sample before a resumed run's first, so that no pixels need to be saved."""
