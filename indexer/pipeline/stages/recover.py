"""The recover stage: runs the model on a crop around the place where a missing instrument should be."""

from typing import NamedTuple

from indexer.pipeline.stage import BaseStage, Frame
from indexer.structures.geometry import CROP, PICTURE, Box, Pixels
from indexer.tracking.recovery import crop_corner, pick_recovered
from indexer.tracking.tracker import Missing


class Search(NamedTuple):
    frame: Frame
    missing: Missing
    crop: Box  # in shares of the picture
    pixels: Pixels


def search_for(frame: Frame, missing: Missing) -> Search:
    x, y = crop_corner(missing, PICTURE, CROP)
    crop = Box(x, y, x + CROP.width, y + CROP.height).within(Box(0, 0, *PICTURE))
    return Search(frame, missing, crop, frame.picture[y : y + CROP.height, x : x + CROP.width])


class Stage(BaseStage):
    """The crops of a batch run together. That is possible because a recovered detection never changes its track."""

    def process(self, frames: list[Frame]) -> None:
        if not self.recipe.recovery:
            return
        searches = [search_for(frame, missing) for frame in frames if frame.shows_surgery for missing in frame.missing]
        if not searches:
            return
        results = self.models["model"].detect([search.pixels for search in searches], self.recipe.recovery_threshold)
        for (frame, missing, crop, _), detections in zip(searches, results, strict=True):
            candidates = [detection.out_of(crop) for detection in detections]
            if recovered := pick_recovered(missing, crop, candidates, frame.detections):
                frame.detections.append(recovered)
                frame.tracks.append(missing.track)
