"""Teaches one of m2cai16's types under a new name, through `index` and `teach`, and scores it on other operations.

Each operation's stills become a video with one frame a second. Black frames between them keep their tracks apart.
The examples are the centres of 20 tip boxes of the type, and the counter-examples those of 20 other instruments.
For a type that is really new, give an encoder that has not learnt it.
"""

import argparse
from itertools import groupby
from pathlib import Path
from typing import Any

import av
import numpy as np
from harness import warm_bench

from indexer.appearance.classifier import Classifier
from indexer.db.embeddings import as_vectors
from indexer.pipeline.stills import read_image
from indexer.structures.geometry import Size
from indexer.training.datasets import Example, read_sets
from indexer.training.evaluation.measures import ranking_curve, rates
from indexer.training.plan import Plan
from indexer.utils.packaged import DEFAULT_ENCODER, DEFAULT_MODEL

EXAMPLES, NEW_NAME, STILL_SECONDS = 20, "Novelty", 2
SETTINGS = "recipe.fps = 1", "recipe.coast_seconds = 0.5"
TRACKS = """SELECT path, i.time_ms, i.instrument, vector
              FROM archive.instances i JOIN archive.files USING (video_id) JOIN store.video v USING (video_id)
              JOIN store.track_embedding e ON (e.run_id, e.track_id) = (v.live_run_id, i.track_id)"""

Moment = tuple[Path, int]  # a video, and a second in it


def write_videos(examples: list[Example], folder: Path) -> dict[Example, Moment]:
    """Writes a video for each operation, and returns where each still is."""
    folder.mkdir()
    moments = {}
    ordered = sorted(examples, key=lambda example: (example.operation, example.frame))
    for operation, stills in groupby(ordered, lambda example: example.operation):
        path = folder / f"{operation}.mp4"
        with av.open(str(path), "w") as container:
            stream = container.add_stream("libx264", 1, {"crf": "16", "preset": "ultrafast"})
            for number, example in enumerate(stills):
                image = read_image(example.image)
                if number == 0:
                    stream.codec_context.height, stream.codec_context.width = (
                        side // 2 * 2 for side in image.shape[:2]
                    )
                for picture in (image, np.zeros_like(image)):
                    container.mux(stream.encode(av.VideoFrame.from_ndarray(picture, "rgb24")))
                moments[example] = path, number * STILL_SECONDS
            container.mux(stream.encode(None))
    return moments


def spread_prompts(examples: list[Example], name: str, *, is_yes: bool) -> list[tuple[Example, float, float]]:
    """Returns stills from all the operations, each with the centre of a tip box that has the name, or another."""
    ordered = sorted(examples, key=lambda example: (example.operation, example.frame))
    tips = [(e, *t.tip.centre) for e in ordered for t in e.things if t.tip and (t.name == name) == is_yes]
    return [tips[number * len(tips) // EXAMPLES] for number in range(EXAMPLES)]


def tracks_by_moment(cursor: Any) -> dict[Moment, list[tuple[str, memoryview]]]:
    cursor.execute(TRACKS)
    found: dict[Moment, list[tuple[str, memoryview]]] = {}
    for path, time_ms, instrument, vector in cursor.fetchall():
        found.setdefault((Path(path), time_ms // 1000), []).append((instrument, vector))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--type", default="Clipper")
    parser.add_argument("--model", type=Path, default=DEFAULT_MODEL)
    parser.add_argument("--encoder", type=Path, default=DEFAULT_ENCODER)
    parser.add_argument("--split", choices=["val", "test"], default="test")
    options = parser.parse_args()
    plan = Plan.read(DEFAULT_MODEL / "training.toml")
    (labelled,) = read_sets(plan.model_copy(update={"sets": {"m2cai16": plan.sets["m2cai16"]}}), options.data)
    tested = labelled.split(options.split)
    prompts = {is_yes: spread_prompts(labelled.split("train"), options.type, is_yes=is_yes) for is_yes in (True, False)}
    models = f'recipe.model = "{options.model.absolute()}"', f'recipe.encoder = "{options.encoder.absolute()}"'

    with warm_bench(*SETTINGS, *models) as bench, bench.cursor() as cursor:
        stills = {example for chosen in prompts.values() for example, _, _ in chosen}
        moments = write_videos([*stills, *tested], bench.folder / "archive")
        bench.run("index", bench.folder / "archive")
        before = tracks_by_moment(cursor)
        lines = ["video,time,name,x,y,answer"]
        for is_yes, chosen in prompts.items():
            for example, x, y in chosen:
                size = Size.of(read_image(example.image))
                row = *moments[example], NEW_NAME, int(x * size.width), int(y * size.height), "yes" if is_yes else "no"
                lines.append(",".join(map(str, row)))
        (bench.folder / "examples.csv").write_text("\n".join(lines))
        bench.run("teach", bench.folder / "examples.csv")
        after = tracks_by_moment(cursor)
        cursor.execute("SELECT content FROM store.classifier")
        classifier = Classifier.from_bytes(bytes(cursor.fetchone()[0]))

    scores, is_found, is_there = [], [], []
    right_names = {"before": 0, "after": 0}
    for example in tested:
        tracks = after.get(moments[example], [])
        names = {thing.name for thing in example.things}
        scores.append(float(classifier.probabilities(as_vectors(vector for _, vector in tracks)).max(initial=0)))
        is_found.append(any(name == NEW_NAME for name, _ in tracks))
        is_there.append(options.type in names)
        for when, named in (("before", before.get(moments[example], [])), ("after", tracks)):
            right_names[when] += len({name for name, _ in named} & (names - {options.type}))
    presence_ap = ranking_curve(scores, is_there).ap
    f1 = rates(int(np.logical_and(is_found, is_there).sum()), sum(is_found), sum(is_there))["f1"]
    print(f"{options.type}, in {sum(is_there)} of {len(tested)} frames: presence AP {presence_ap:.3f}, F1 {f1:.2f}.")
    print(f"The other types had {right_names['before']} right names before, and {right_names['after']} after.")


if __name__ == "__main__":
    main()
