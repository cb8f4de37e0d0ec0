"""Trains a model that has never seen one type, teaches it that type from 20 prompts, and scores both on m2cai16.

m2cai16's training operations take the place of a hospital's videos. They are put together again from their frames.
Each prompt is one of that set's tip boxes.
"""

import argparse
import json
from itertools import groupby
from pathlib import Path
from statistics import fmean

import av
from harness import train, warm_bench

from indexer.pipeline.stills import read_image
from indexer.structures.geometry import Size
from indexer.training.datasets import Example, read_sets
from indexer.training.plan import Plan, SuturePlan
from indexer.utils.packaged import DEFAULT_MODEL

PROMPTS = 20
FOLLOWED_FRAMES = 6
SETS = "m2cai16", "cholec80", "cholecseg8k", "endoscapes"


def write_video(path: Path, examples: list[Example]) -> Size:
    """Writes the examples as a video with one frame a second, and returns its size."""
    frames = [av.VideoFrame.from_ndarray(read_image(example.image), "rgb24") for example in examples]
    with av.open(str(path), "w") as container:
        stream = container.add_stream("libx264", 1, {"crf": "16", "preset": "veryfast"})
        size = Size(frames[0].width // 2 * 2, frames[0].height // 2 * 2)
        stream.codec_context.width, stream.codec_context.height = size
        for frame in [*frames, None]:
            container.mux(stream.encode(frame))
    return size


def write_videos_and_prompts(examples: list[Example], name: str, folder: Path) -> list[Path]:
    """Writes two videos for each operation, with and without the type, and prompts for those with it.

    Returns the videos without the type.
    """
    rows, plain = [], []
    ordered = sorted(examples, key=lambda example: (example.operation, example.frame))
    for operation, group in groupby(ordered, lambda example: example.operation):
        showing, not_showing = [], []
        for example in group:
            tips = [thing.tip for thing in example.things if thing.name == name and thing.tip]
            if tips:
                showing.append((example, tips[0]))
            else:
                not_showing.append(example)
        plain.append(folder / f"{operation}-without.mp4")
        write_video(plain[-1], not_showing[::4])
        if showing:
            size = write_video(folder / f"{operation}.mp4", [example for example, _ in showing])
            for second in range(0, len(showing), FOLLOWED_FRAMES):
                _, tip = showing[second]
                rows.append((f"{operation}.mp4", second, name, *tip.in_pixels(size)))
    chosen = [rows[number * len(rows) // PROMPTS] for number in range(PROMPTS)]
    lines = ["video,time,instrument,x,y,x2,y2", *(",".join(map(str, row)) for row in chosen)]
    (folder / "prompts.csv").write_text("\n".join(lines))
    return plain


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--type", default="Clipper")
    parser.add_argument("--steps", type=int, default=2000)
    parser.add_argument("--split", default="test")
    options = parser.parse_args()
    work = options.work.absolute()
    name = options.type

    whole = Plan.read(DEFAULT_MODEL / "training.toml")
    whole = whole.model_copy(
        update={
            "sets": {key: whole.sets[key] for key in SETS},
            "notes": "",
            "strict_types": {},
            "sutures": SuturePlan(),
        }
    )
    types = tuple(kind for kind in whole.types if kind not in (name, "Needle-Holder"))
    update = {"name": "before", "types": types, "left_out": (name,), "steps": options.steps, "learning_rate": None}
    train(whole.model_copy(update=update), options.data, work / "before")

    whole = whole.model_copy(update={"sets": {"m2cai16": whole.sets["m2cai16"]}})
    whole.write(work / "m2cai16.toml")
    with warm_bench() as bench:
        bench.configure(f'recipe.model = "{work / "before"}"')
        if not (work / "labels").exists():
            plain = write_videos_and_prompts(read_sets(whole, options.data)[0].split("train"), name, work)
            following = "--fps", 1, "--seconds", FOLLOWED_FRAMES
            bench.run("label", work / "prompts.csv", *plain, "--out", work / "labels", *following)
        bench.run("train", work / "labels", "--teach", "--out", work / "after")
        scoring = "--plan", work / "m2cai16.toml", "--split", options.split
        presence = {}
        for model in ("before", "after"):
            scores = json.loads(bench.run("evaluate", options.data, "--model", work / model, *scoring))
            presence[model] = scores["m2cai16"]["presence_ap"]
    before, after = presence["before"], presence["after"]
    losses = [before[kind] - after[kind] for kind in types if kind in before]
    print(f"{name}: presence AP {after[name]:.3f}.")
    print(
        f"The others, at {before['mean']:.3f} before, lose {fmean(losses):.3f} on average, {max(losses):.3f} at most."
    )


if __name__ == "__main__":
    main()
