"""Measures what dark, hazy or tinted pictures cost a model, and what H.264 costs it. Prints Markdown."""

import argparse
import os
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import av
import cv2
import numpy as np
from harness import heading, print_row

from indexer.detection.loading import load_folder
from indexer.detection.model_folder import PLAN
from indexer.pipeline.analysis import Analysis
from indexer.pipeline.decoder import Decoder
from indexer.pipeline.decoder_messages import ReadRequest
from indexer.pipeline.stages.store import INSTANCES, TRACKS
from indexer.pipeline.stills import read_image
from indexer.pipeline.stopwatch import Stopwatch
from indexer.settings import RuntimeSettings, home_folder
from indexer.structures.detections import Detector
from indexer.structures.geometry import Size
from indexer.structures.recipe import Recipe
from indexer.training.datasets import Example, LabelledSet, read_sets
from indexer.training.evaluation.scores import TITLES, score_sets
from indexer.training.plan import Plan
from indexer.utils.packaged import DEFAULT_MODEL
from indexer.video.planned_reader import MIN_BITS_WITHOUT_LOOP_FILTER

PICTURES = "clean", "cast", "dark", "haze", "name", "inset"
SETS = "cholec80", "cholecseg8k", "endoscapes", "robustmis"
FPS = 25
FRAMES_PER_STILL = 8


def instances_by_type(detector: Detector, video: Path) -> Counter[str]:
    """Counts the instances that `index --fps all` would store."""
    analysis = Analysis({"model": detector}, Recipe(model=detector.spec), None, Stopwatch())
    with Decoder(60) as decoder:
        chunks = list(analysis.chunks(decoder.read(ReadRequest(os.fsencode(video), None))))
    names = {track.track_id: track.instrument for chunk in chunks for track in chunk.rows_of(TRACKS)}
    return Counter(names[instance.track_id] for chunk in chunks for instance in chunk.rows_of(INSTANCES))


def print_pictures(detector: Detector, folder: Path) -> None:
    counts = [instances_by_type(detector, folder / f"{name}.mp4") for name in PICTURES]
    heading("Instances", *PICTURES)
    for name in sorted(set().union(*counts)):
        print_row(name, *(count[name] for count in counts))


def encode(examples: list[Example], video: Path) -> None:
    """Writes a video in which each still slides into its place, at the lowest bit rate that loses the loop filter."""
    size = Size(*(side // 2 * 2 for side in Size.of(read_image(examples[0].image))))
    with av.open(str(video), "w") as container:
        stream = container.add_stream("libx264", FPS, {"preset": "veryfast"})
        stream.codec_context.width, stream.codec_context.height = size
        stream.codec_context.bit_rate = round(MIN_BITS_WITHOUT_LOOP_FILTER * size.width * size.height * FPS)
        for example in examples:
            still = cv2.resize(read_image(example.image), size)
            for remaining in reversed(range(FRAMES_PER_STILL)):
                shift = np.array([[1, 0, 1.3 * remaining], [0, 1, 0.7 * remaining]])
                frame = np.asarray(cv2.warpAffine(still, shift, size), np.uint8)
                container.mux(stream.encode(av.VideoFrame.from_ndarray(frame, "rgb24")))
        container.mux(stream.encode(None))


def decoded(labelled: LabelledSet, video: Path, options: dict[str, str]) -> LabelledSet:
    """Returns the set's test frames as a decoder with these options gives them."""
    examples = []
    with av.open(str(video)) as container:
        container.streams.video[0].codec_context.options = {**options}
        stills = iter(labelled.split("test"))
        for number, frame in enumerate(container.decode(video=0), start=1):
            if number % FRAMES_PER_STILL == 0:
                example, path = next(stills), video.with_name(f"{number}.bmp")
                cv2.imwrite(str(path), cv2.resize(frame.to_ndarray(format="bgr24"), Size.of(read_image(example.image))))
                examples.append(replace(example, image=path))
    return replace(labelled, examples=examples)


def print_decoded(detector: Detector, sets: list[LabelledSet]) -> None:
    heading("Set", "Measure", "Decoded in full", "Without the loop filter")
    for labelled in sets:
        measure = "any_mask_ap50" if labelled.has_masks else "tip_ap50"
        cells = []
        with tempfile.TemporaryDirectory() as folder:
            video = Path(folder) / "stills.mp4"
            encode(labelled.split("test"), video)
            for options in ({}, {"skip_loop_filter": "all"}):
                (scores,) = score_sets(detector, [decoded(labelled, video, options)], "test")
                cells.append(f"{scores.mean(measure):.3f}")
        print_row(labelled.name, TITLES[measure], *cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the default plan's sets, and faults/pictures")
    parser.add_argument("--model", type=Path, default=DEFAULT_MODEL)
    parser.add_argument("--only", choices=["pictures", "decoded"])
    options = parser.parse_args()

    detector = load_folder(options.model, home_folder(), RuntimeSettings())
    if options.only != "decoded":
        print_pictures(detector, options.data / "faults/pictures")
    if options.only != "pictures":
        plan = Plan.read(options.model / PLAN)
        plan = plan.model_copy(update={"sets": {name: plan.sets[name] for name in SETS}})
        print_decoded(detector, read_sets(plan, options.data))


if __name__ == "__main__":
    main()
