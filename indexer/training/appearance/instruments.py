"""Finds the instruments in a plan's sets, with their masks, their tracks, and the names that labels give them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np
from pycocotools import mask as coco_mask

from indexer.appearance.close_ups import MASK_GRID, CloseUp, Placement, mask_image, place_close_up, turned_part
from indexer.structures.detections import Detector
from indexer.structures.geometry import Pixels, Size
from indexer.structures.names import NAMES, OTHER, UNTYPED, name_key
from indexer.training.appearance.outlines import Outline, outlines_of
from indexer.training.appearance.plan import EncoderPlan, EncoderSet
from indexer.training.appearance.stills import SAMPLE_MS, Still, read_stills
from indexer.training.datasets import Thing
from indexer.training.labelling.prompts import Prompt, read_prompts

MIN_AREA = 0.004  # of the picture; a smaller mask is mostly a piece of an instrument that tissue has cut off
SAME_TIP_IOU = 0.3
SAME_TRACK_IOU = 0.35


@dataclass(eq=False)
class Instrument:
    """One instrument in one still."""

    still: Still
    mask: Pixels  # a `mask_image`
    place: Placement
    name: str | None
    type_scores: tuple[float, ...] = ()  # the detector's, if the mask is the detector's
    source: str = ""
    previous: "Instrument | None" = None  # the same instrument in the sample before

    @property
    def track(self) -> "Instrument":
        """The first instrument of its track. In an image, that is itself."""
        first = self
        while first.previous:
            first = first.previous
        return first

    def close_up(self) -> CloseUp:
        return CloseUp(
            *(turned_part(image, self.place, self.still.aspect) for image in (self.still.picture, self.mask))
        )


@dataclass(frozen=True)
class SetContent:
    stills: list[Still]
    instruments: list[Instrument]


def labelled_mask(still: Still, thing: Thing) -> Pixels:
    mask = coco_mask.decode(thing.rle)
    x0, y0, x1, y1 = still.field.in_pixels(Size.of(mask))
    return mask_image(mask[y0:y1, x0:x1])


def names_from_labels(still: Still, outlines: list[Outline], masks: list[Pixels]) -> list[str | None]:
    """Returns the label of each detection: that of the tip box on its tip, or the image's if it is the largest."""
    names: list[str | None] = [None] * len(outlines)
    for thing in still.things if outlines else ():
        if thing.tip is None:
            names[int(np.argmax([np.count_nonzero(mask) for mask in masks]))] = thing.name
            continue
        fits = [outline.tip.iou(thing.tip.within(still.field)) for outline in outlines]
        if max(fits) >= SAME_TIP_IOU:
            names[int(np.argmax(fits))] = thing.name
    return names


def instruments_in(still: Still, outlines: list[Outline] | None) -> Iterator[Instrument]:
    """Yields the still's instruments: the detector's outlines, or without them the labelled masks."""
    if outlines is None:
        masks = [labelled_mask(still, thing) for thing in still.things]
        names: list[str | None] = [thing.name for thing in still.things]
    else:
        masks = [outline.mask() for outline in outlines]
        names = names_from_labels(still, outlines, masks)
    for index, (mask, name) in enumerate(zip(masks, names, strict=True)):
        if np.count_nonzero(mask) >= MIN_AREA * mask.size and (
            place := place_close_up(still.picture, mask, still.aspect)
        ):
            yield Instrument(still, mask, place, name, outlines[index].type_scores if outlines else ())


def link_tracks(instruments: list[Instrument]) -> None:
    """Links instruments in consecutive samples that overlap well, and each more than any other.

    It is stricter than the index's tracker, because a wrong link teaches that two devices look alike.
    """
    by_still = [list(group) for _, group in groupby(instruments, lambda instrument: instrument.still)]
    for earlier, later in pairwise(by_still):
        before, after = earlier[0].still, later[0].still
        if before.file != after.file or after.time_ms - before.time_ms > 2.5 * SAMPLE_MS:
            continue
        ious = np.array([[(a.mask & b.mask).sum() / (a.mask | b.mask).sum() for b in later] for a in earlier])
        for row, column in enumerate(ious.argmax(axis=1)):
            if ious[row, column] >= SAME_TRACK_IOU and ious[:, column].argmax() == row:
                later[column].previous = earlier[row]


def is_prompted(instrument: Instrument, prompt: Prompt) -> bool:
    """Tells whether at least half of a prompt's points, or the centre of its box, are on the instrument."""
    still = instrument.still
    points = np.array(prompt.points or [np.mean(prompt.corners, axis=0)]) / still.frame_size
    cells = (points - still.field[:2]) / (still.field.width, still.field.height) * MASK_GRID
    columns, rows = cells.astype(int).clip(0, np.array(MASK_GRID) - 1).T
    return bool(np.mean(instrument.mask[rows, columns] > 127) >= 0.5)


def name_by_prompts(instruments: list[Instrument], prompt_files: Iterable[Path], root: Path) -> None:
    """Names each track that prompts point at. A track that they give several names gets the most frequent one."""
    by_file = {file: list(group) for file, group in groupby(instruments, lambda instrument: instrument.still.file)}
    votes: dict[Instrument, Counter[str]] = defaultdict(Counter)
    for prompt_file in prompt_files:
        for file, keyframes in read_prompts(prompt_file, root, NAMES).items():
            for time_ms, prompts in keyframes.items():
                for instrument in by_file.get(file, []):
                    if abs(instrument.still.time_ms - time_ms) <= SAMPLE_MS / 2:
                        votes[instrument.track].update(item.name for item in prompts if is_prompted(instrument, item))
    for instrument in instruments:
        if names := votes.get(instrument.track):
            instrument.name = names.most_common(1)[0][0]


@dataclass(frozen=True)
class SetReader:
    """Reads the sets of one plan."""

    plan: EncoderPlan
    plan_folder: Path
    data: Path
    detector: Detector
    cache: Path
    cores: int = 1

    def read(self, name: str) -> SetContent:
        plan: EncoderSet = self.plan.sets[name]
        stills = read_stills(name, plan, self.data, self.cores)
        outlines: list[list[Outline] | None] = [None] * len(stills)
        if not any(thing.rle for still in stills for thing in still.things):
            outlines = [*outlines_of(stills, self.detector, self.data, self.cache)]
        instruments = [
            found for still, row in zip(stills, outlines, strict=True) for found in instruments_in(still, row)
        ]
        link_tracks(instruments)
        name_by_prompts(instruments, (self.plan_folder / file for file in plan.prompts), self.data / plan.folder)
        spellings: dict[str, str | None] = {name_key(known): known for known in NAMES}
        spellings |= {name_key(alias): known for alias, known in self.plan.aliases.items()}
        spellings |= dict.fromkeys(map(name_key, (UNTYPED, OTHER)))  # neither says which device it is
        for instrument in instruments:
            instrument.source = plan.source or name
            if instrument.name:
                instrument.name = spellings.get(name_key(instrument.name), instrument.name)
        return SetContent(stills, instruments)
