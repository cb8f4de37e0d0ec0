"""Scores the test for inside or outside the body, each picture by a network that never saw its source."""

import argparse
import itertools
import time
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np
from harness import heading, print_row
from numpy.typing import NDArray

from indexer.scene.body import NETWORK_PATH, thumbnail_of
from indexer.scene.judging import SURELY_OUTSIDE, outside_flags
from indexer.scene.network import SmallNetwork
from indexer.scene.picture import find_picture
from indexer.scene.states import StateJudge, state_of, state_without_content
from indexer.structures.frames import Sample
from indexer.structures.geometry import Pixels, Size
from indexer.training.scene.body_conditions import CONDITIONS
from indexer.training.scene.body_data import (
    OUT_OF_BODY,
    OUT_OF_BODY_FRAMES,
    PHOTOGRAPH,
    ROOM,
    SPLITS,
    SURGERY,
    clips_with_sources,
    frames_of,
    real_frames,
)

FOLDS = "fold-1", "fold-2"
TITLES = {SURGERY: "Surgery taken for something else", PHOTOGRAPH: "Photographs not hidden", ROOM: "Rooms not hidden"}
FRAME_MS, FRAMES_PER_SAMPLE = 40, 5
MARGIN_FRAMES = 25


def probability_of(network: SmallNetwork, picture: Pixels) -> float:
    """Returns the probability that the picture is outside the body, or NaN if it is taken for a blank screen."""
    thumbnail = thumbnail_of(picture)
    return float(network(thumbnail)[0]) if state_without_content(thumbnail) is None else np.nan


def is_wrong(kind: str, probability: float) -> bool:
    """A blank screen is wrong on both sides: it is not analysed, and it is not hidden."""
    return not (probability < SURELY_OUTSIDE if kind == SURGERY else probability >= SURELY_OUTSIDE)


def print_single_pictures(data: Path, networks: dict[str, SmallNetwork]) -> None:
    mistakes = defaultdict(list)
    names = []
    for fold, network in networks.items():
        for frame in real_frames(data, SPLITS[fold] - {OUT_OF_BODY}):
            picture, _ = find_picture(frame.pixels)
            for condition, change in CONDITIONS.items():
                mistakes[condition, frame.kind].append(is_wrong(frame.kind, probability_of(network, change(picture))))
            if mistakes["as recorded", frame.kind][-1]:
                names.append(f"{frame.source}/{frame.name}")
    heading("Pictures", *TITLES.values())
    for condition in CONDITIONS:
        columns = (mistakes[condition, kind] for kind in TITLES)
        print_row(condition, *(f"{sum(wrong)} of {len(wrong)} ({np.mean(wrong):.1%})" for wrong in columns))
    print("\nWrong as recorded:", ", ".join(names) or "none")


def hidden_frames(network: SmallNetwork, *videos: Path) -> NDArray[np.bool_]:
    """Returns which frames of a recording the player would hide: it judges them over time, and adds a margin."""
    probabilities = np.array([probability_of(network, find_picture(frame)[0]) for frame in frames_of(*videos)])
    flags = outside_flags(np.arange(len(probabilities)) * FRAME_MS, probabilities)
    return np.convolve(flags, np.ones(2 * MARGIN_FRAMES + 1))[MARGIN_FRAMES:-MARGIN_FRAMES] > 0


def print_clips(data: Path, networks: dict[str, SmallNetwork]) -> None:
    """Prints how much unseen surgery the player would hide. One wrong frame costs two seconds there."""
    clips = {
        path.stem: hidden_frames(network, path)
        for fold, network in networks.items()
        for path, source in clips_with_sources(data)
        if source in SPLITS[fold]
    }
    is_hidden = np.concatenate(list(clips.values()))
    print(f"\n{len(clips)} clips of surgery: {is_hidden.sum()} of {len(is_hidden)} frames are hidden.")
    print("They are in:", ", ".join(name for name, hidden in clips.items() if hidden.any()) or "none")


def print_recording(data: Path, network: SmallNetwork) -> None:
    """Prints how much of a real exit from the body is hidden."""
    is_hidden = hidden_frames(network, *sorted((data / "videos" / OUT_OF_BODY).iterdir()))
    outside = is_hidden[min(OUT_OF_BODY_FRAMES) : max(OUT_OF_BODY_FRAMES) + 1]
    others = is_hidden.sum() - outside.sum()
    print(f"\nThe recording: {outside.sum()} of {len(outside)} outside frames are hidden, and {others} others.")


def print_cost(data: Path) -> None:
    seconds, samples = 0.0, 0
    for path in sorted((data / "videos/full-size").iterdir()):
        pictures = [find_picture(frame)[0] for frame in itertools.islice(frames_of(path), 0, None, FRAMES_PER_SAMPLE)]
        state_of(pictures[0])  # loads the network
        judge = StateJudge()
        started = time.process_time()
        for number, picture in zip(itertools.count(0, FRAMES_PER_SAMPLE), pictures):
            judge.judge(Sample(number, number * FRAME_MS, (number + 1) * FRAME_MS, Size.of(picture)), picture)
        seconds += time.process_time() - started
        samples += len(pictures)
    print(f"\nThe shipped network costs {1000 * seconds / samples:.2f} ms of processor time a sample.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folds", type=Path, help="The folder that the training has written.")
    arguments = parser.parse_args()
    cv2.setNumThreads(0)
    networks = {fold: SmallNetwork(arguments.folds / fold / NETWORK_PATH.name) for fold in FOLDS}
    print_single_pictures(arguments.data, networks)
    print_clips(arguments.data, networks)
    (unseen_by,) = (fold for fold in FOLDS if OUT_OF_BODY in SPLITS[fold])
    print_recording(arguments.data, networks[unseen_by])
    print_cost(arguments.data)


if __name__ == "__main__":
    main()
