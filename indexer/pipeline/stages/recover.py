"""The recover stage: runs the model on a crop around the place where a missing instrument should be."""

from typing import NamedTuple

from indexer.detection.inputs import detect_in_pictures, field_aspect, picture_for
from indexer.pipeline.stage import BaseStage, Frame
from indexer.structures.geometry import Box, Pixels
from indexer.structures.recipe import ModelSpec
from indexer.tracking.recovery import crop_corner, crop_size, pick_recovered
from indexer.tracking.tracker import Missing


class Search(NamedTuple):
    """The crop in which one missing instrument is looked for."""

    frame: Frame
    missing: Missing
    crop: Box  # in fractions of the picture
    pixels: Pixels
    aspect: float  # the crop's true ratio of width to height


def search_for(frame: Frame, missing: Missing, model: ModelSpec) -> Search:
    """Cuts the crop for one missing instrument out of the frame's picture."""
    size = crop_size(model.picture_size)
    x, y = crop_corner(missing, model.picture_size, size)
    crop = Box(x, y, x + size.width, y + size.height).within(Box(0, 0, *model.picture_size))
    pixels = picture_for(model, frame.picture)[y : y + size.height, x : x + size.width]
    return Search(frame, missing, crop, pixels, field_aspect(crop.out_of(frame.sample.field), frame.sample.size))


class Stage(BaseStage):
    """The crops of a batch run together. That is possible because a detection in a crop never changes its track."""

    def process(self, frames: list[Frame]) -> None:
        if not self.recipe.recovery:
            return
        model = self.recipe.model
        frames = [frame for frame in frames if frame.shows_surgery]
        searches = [search_for(frame, missing, model) for frame in frames for missing in frame.missing]
        if not searches:
            return
        crops = [search.pixels for search in searches]
        aspects = [search.aspect for search in searches]
        results = detect_in_pictures(self.models["model"], model, crops, aspects, self.recipe.recovery_threshold)
        for search, detections in zip(searches, results, strict=True):
            candidates = [detection.out_of(search.crop) for detection in detections]
            if recovered := pick_recovered(search.missing, search.crop, candidates, search.frame.detections):
                search.frame.add_recovered(recovered, search.missing.track)
