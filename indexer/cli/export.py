"""`indexer export`."""

from pathlib import Path
from typing import Any

import click

from indexer.cli.options import NEW_FILE, all_of, filters, time_range

like_search = all_of(
    click.argument("operation", required=False),
    click.option("--instrument", metavar="NAME", help="Only where this one is in use."),
    filters,
    click.option("--out", type=NEW_FILE, help="Write here and not to stdout."),
)


@click.group()
def export() -> None:
    """Write the index out: all of it, one OPERATION (its pseudonym or a file's path), or what a search finds."""


@export.command()
@like_search
def timeline(out: Path | None, **chosen: Any) -> None:
    """The spans of use, as CSV. With --out, its ending chooses: .csv, .parquet, or .svg for a picture."""
    from indexer.cli.asking import asking
    from indexer.db import intervals, queries
    from indexer.utils.atomic import output

    kind = out.suffix.lower() if out else ".csv"
    if kind not in (".csv", ".parquet", ".svg") or (kind == ".svg" and not chosen["operation"]):
        raise click.UsageError("--out must end in .csv or .parquet, or for one OPERATION in .svg.")
    with asking(**chosen) as asked:
        _, connection, question = asked
        if out and kind == ".svg":
            from indexer.exports.charts import timeline_chart
            from indexer.utils import pages

            chart = timeline_chart(connection, question, intervals.stretch_of(connection, question.operation or ""))
            pages.save(out, pages.render("timeline.svg", chart=chart))
            found = len(chart.rows)
        elif out and kind == ".parquet":
            from indexer.exports.parquet import write_timeline

            found = write_timeline(connection, question.spans(), out)
        else:
            with output(out) as file:
                found = queries.copy_csv(connection, question.spans(), file.buffer)
        asked.say_caveats(found)


@export.command()
@like_search
def summary(out: Path | None, **chosen: Any) -> None:
    """One row of measures for each operation, as CSV. What is unknown is empty, and never 0."""
    from indexer.cli.asking import asking
    from indexer.db import measures, queries
    from indexer.exports.tables import write_csv
    from indexer.utils.atomic import output

    with asking(**chosen) as asked, output(out) as file:
        query = measures.summary(asked.connection, asked.question)
        asked.say_caveats(write_csv(queries.read_only(asked.connection, query, as_text=True), file))


@export.command()
@like_search
@click.option(
    "--images", type=click.Path(file_okay=False, path_type=Path), help="Also write the frames, to a new folder."
)
def coco(out: Path | None, images: Path | None, **chosen: Any) -> None:
    """The analysed frames, with every instance and mask in them, as COCO."""
    from contextlib import nullcontext

    from indexer.cli.asking import asking
    from indexer.exports.coco_frames import write_coco
    from indexer.utils.atomic import new_folder, output

    with asking(**chosen) as asked, output(out) as file, new_folder(images) if images else nullcontext() as folder:
        asked.say_caveats(write_coco(*asked, file, folder))


@export.command()
@click.argument("operation")
@time_range
@click.option("--masks", is_flag=True, help="Draw the instruments' masks and names.")
@click.option("--out", type=NEW_FILE, required=True, help="The MP4 to write.")
def clip(operation: str, masks: bool, out: Path, **when: Any) -> None:
    """A stretch of an operation as video, without sound, tags or frames from outside the body."""
    from indexer.cli.asking import within
    from indexer.cli.terminal import progress, say
    from indexer.exports.clip import write_clip
    from indexer.playback.shots import Shot, operation_shots

    with within(operation, **when) as (context, _, stretch), progress("Writing") as show:

        def shown(shot: Shot) -> Shot:
            show(shot.part.offset_ms + shot.frame.end_ms - stretch.start_ms, stretch.end_ms - stretch.start_ms)
            return shot

        written_ms, left_out_ms = write_clip(map(shown, operation_shots(context, *stretch[:3])), out, masks=masks)
    say(f"Wrote {written_ms / 1000:.1f} s to {out}. Text that is burnt into the picture is still there.")
    if left_out_ms:
        say(f"Left out {left_out_ms / 1000:.1f} s that are outside the body or cannot be read.")
