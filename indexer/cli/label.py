"""Commands that make model-labelled masks: `label` and `outline`."""

from pathlib import Path

import click

from indexer.cli.arguments import NewFile
from indexer.cli.options import FILE, FOLDER

SAM = click.option("--sam", default="facebook/sam2.1-hiera-tiny", show_default=True, help="SAM 2's hub name or folder.")


@click.command()
@click.argument("prompts", type=FILE)
@click.argument("plain_videos", nargs=-1, type=FILE)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True, help="A new folder.")
@click.option("--videos", type=click.Path(path_type=Path), help="The videos' folder, if they are not beside PROMPTS.")
@click.option(
    "--seconds", type=click.FloatRange(0.001, 600), default=4, show_default=True, help="How long to follow a prompt."
)
@click.option(
    "--fps", type=click.FloatRange(0.1, 60), default=3, show_default=True, help="Frames to label in a second."
)
@click.option("--no-names", is_flag=True, help="Outline the instruments that have no prompt, but do not name them.")
@SAM
def label(
    prompts: Path,
    plain_videos: tuple[Path, ...],
    out: Path,
    videos: Path | None,
    seconds: float,
    fps: float,
    no_names: bool,
    sam: str,
) -> None:
    """Turn a few boxes or points into masks through the following frames, as COCO.

    PROMPTS is CSV or xlsx with the columns video, time, instrument, x and y, and for a box x2 and y2.
    The model in use labels the other instruments in those frames. It also labels PLAIN_VIDEOS. These are
    recordings that do not show the new instrument, so that `train` also sees examples without it.
    """
    from indexer.cli.terminal import progress, say
    from indexer.jobs.recipe_choice import recipe_in_use
    from indexer.settings import home_folder, load_settings
    from indexer.structures.names import NAMES, OTHER
    from indexer.training.labelling.labels import write_labels
    from indexer.training.labelling.prompts import read_prompts
    from indexer.training.labelling.sam import Follower
    from indexer.utils.atomic import new_folder
    from indexer.utils.devices import choose_device
    from indexer.utils.wording import counted

    runtime = load_settings().runtime
    detector = recipe_in_use().load_detector(home_folder(), runtime)
    keyframes = read_prompts(prompts, videos or prompts.parent, [*NAMES, OTHER, *detector.spec.types])
    keyframe_count = sum(len(of_video) for of_video in keyframes.values())
    expected_frames = keyframe_count * seconds * fps
    with new_folder(out) as folder, progress("Labelling") as show:
        written = write_labels(
            keyframes,
            plain_videos,
            folder,
            detector,
            Follower(sam, choose_device(runtime.device)),
            seconds=seconds,
            fps=fps,
            keep_names=not no_names,
            report=lambda done: show(done, max(done, expected_frames)),
        )
    say(f"Wrote {counted(written.annotations, 'mask')} in {counted(written.images, 'frame')} to {out}.")
    say("They are model-labelled, so check them. Then name the folder in a plan for `indexer train`.")


@click.command()
@click.argument("data", type=FOLDER)
@click.option("--model", type=FOLDER, required=True, help="The folder of the model that outlines the instruments.")
@click.option("--plan", "plan_file", type=FILE, help="The labelled sets. By default, the default model's.")
@click.option("--out", type=NewFile(".json"), required=True, help="The file to write.")
@SAM
def outline(data: Path, model: Path, plan_file: Path | None, out: Path, sam: str) -> None:
    """Make masks for the training frames below DATA that have only tip boxes, or no labels.

    The model outlines the instruments, and SAM 2 outlines free-standing types, such as a bag, in their labelled boxes.
    A plan uses the result through its key outlines.
    """
    from indexer.cli.terminal import progress, say
    from indexer.detection.loading import load_folder
    from indexer.detection.model_folder import PLAN
    from indexer.settings import home_folder, load_settings
    from indexer.training.datasets import read_sets
    from indexer.training.labelling.free_standing import add_free_standing
    from indexer.training.labelling.sam import Follower
    from indexer.training.outlining import find_outlines, frames_without_masks, write_outlines
    from indexer.training.plan import Plan
    from indexer.utils.devices import choose_device
    from indexer.utils.packaged import DEFAULT_MODEL
    from indexer.utils.wording import counted

    runtime = load_settings().runtime
    plan = Plan.read(plan_file or DEFAULT_MODEL / PLAN)
    frames = frames_without_masks(read_sets(plan, data))
    detector = load_folder(model, home_folder(), runtime)
    follower = Follower(sam, choose_device(runtime.device)) if plan.free_standing else None
    with progress("Outlining instruments") as show:
        outlines = find_outlines(frames, detector, lambda done: show(done, len(frames)))
    if follower:
        with progress("Outlining free-standing types") as show:
            add_free_standing(outlines, frames, plan.free_standing, follower, lambda done: show(done, len(frames)))
    write_outlines(out, outlines)
    say(f"Wrote model-labelled masks for {counted(len(outlines), 'frame')} to {out}.")
