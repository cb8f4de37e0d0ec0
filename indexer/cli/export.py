"""`indexer export`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from indexer.cli.arguments import NewFile
from indexer.cli.options import Command, all_of, filters, mark_filters, time_range
from indexer.structures.clock import MAX_SECONDS, clock


def like_search(*endings: str) -> Callable[[Command], Command]:
    """Returns the options of an export that takes the filters of `search`, and writes files with these endings."""
    return all_of(
        click.argument("operation", required=False),
        click.option("--instrument", metavar="NAME", help="Only where this instrument is in use."),
        filters,
        click.option("--out", type=NewFile(*endings), help=f"Write to this file ({', '.join(endings)}), not stdout."),
    )


masks_option = click.option("--masks", is_flag=True, help="Draw the instruments' masks and names.")
unredacted_option = click.option(
    "--unredacted", is_flag=True, help="Leave the border, text and insets uncovered. It needs the right to see paths."
)


def say_written(out: Path, written_ms: int, left_out_ms: int) -> None:
    from indexer.cli.terminal import say

    say(f"Wrote {written_ms / 1000:.1f} s to {out}.")
    if left_out_ms:
        say(f"Left out {left_out_ms / 1000:.1f} s that are outside the body or cannot be read.")


@click.group()
def export() -> None:
    """Write the index out: all of it, one OPERATION (its pseudonym or a file's path), or what a search finds."""


@export.command()
@like_search(".csv", ".parquet", ".svg", ".vtt", ".eaf")
def timeline(out: Path | None, **chosen: Any) -> None:
    """The spans of use, as CSV. The ending of --out chooses another format.

    For one operation, .svg is a picture, .vtt is WebVTT and .eaf is ELAN. These also have its scenes and marks.
    """
    from indexer.cli.asking import asking
    from indexer.db import intervals, queries
    from indexer.exports.timelines import write_spans
    from indexer.utils.atomic import output

    kind = out.suffix.lower() if out else ".csv"
    if kind == ".svg" and not chosen["operation"]:
        raise click.UsageError("A picture (.svg) shows one operation. Name the OPERATION.")
    with asking(**chosen) as asked:
        asked.log_export("timeline")
        _, connection, question = asked
        spans = queries.with_teaching(connection, question.spans())
        if out and kind == ".svg":
            from indexer.exports.charts import timeline_chart
            from indexer.utils import pages

            chart = timeline_chart(connection, question, intervals.stretch_of(connection, question.operation or ""))
            pages.save(out, pages.render("timeline.svg", chart=chart))
            found = len(chart.rows)
        elif out and kind == ".parquet":
            from indexer.exports.parquet import write_timeline

            found = write_timeline(connection, spans, out)
        else:
            with output(out) as file:
                found = write_spans(connection, question, kind or ".csv", file)
        asked.say_caveats(found)


@export.command()
@mark_filters
@click.option("--out", type=NewFile(".csv", ".vtt", ".eaf"), help="Write to this file (.csv, .vtt, .eaf), not stdout.")
def marks(out: Path | None, severity: str | None, **chosen: Any) -> None:
    """The marks, as CSV that `mark import` reads. For one operation, --out can be WebVTT (.vtt) or ELAN (.eaf)."""
    from indexer.cli.asking import asking
    from indexer.cli.terminal import say
    from indexer.db.mark_queries import ChosenMarks
    from indexer.exports.timelines import write_marks
    from indexer.utils.atomic import output
    from indexer.utils.wording import counted

    ending = (out and out.suffix.lower()) or ".csv"
    with asking(**chosen) as (context, connection, question), output(out) as file:
        found = write_marks(context, connection, ChosenMarks(question, severity), ending, file)
    say(f"Wrote {counted(found, 'mark')}.")


@export.command()
@like_search(".csv", ".parquet")
def summary(out: Path | None, **chosen: Any) -> None:
    """One row of measures for each operation, as CSV or Parquet. An unknown value is empty, and never 0."""
    from indexer.cli.asking import asking
    from indexer.db import measures, queries
    from indexer.exports.tables import write_csv
    from indexer.utils.atomic import output

    with asking(**chosen) as asked:
        asked.log_export("summary")
        query = queries.with_teaching(asked.connection, measures.summary(asked.connection, asked.question))
        if out and out.suffix.lower() == ".parquet":
            from indexer.exports.parquet import write_query

            found = write_query(asked.connection, query, out)
        else:
            with output(out) as file:
                found = write_csv(queries.read_only(asked.connection, query, as_text=True), file)
        asked.say_caveats(found)


@export.command()
@like_search(".json")
@click.option(
    "--images", type=click.Path(file_okay=False, path_type=Path), help="Also write the frames, to a new folder."
)
@unredacted_option
def coco(out: Path | None, images: Path | None, unredacted: bool, **chosen: Any) -> None:
    """The analysed frames, with every instance and mask in them, as COCO."""
    from contextlib import nullcontext

    from indexer.cli.asking import asking
    from indexer.exports.coco_frames import write_coco
    from indexer.utils.atomic import new_folder, output

    if unredacted and not images:
        raise click.UsageError("--unredacted is for the frames that --images writes.")
    image_folder = new_folder(images) if images else nullcontext()
    with asking(**chosen) as asked, output(out) as file, image_folder as folder:
        asked.log_export("COCO")
        found = write_coco(asked.context, asked.connection, asked.question, file, folder, unredacted=unredacted)
        asked.say_caveats(found)


@export.command()
@click.argument("operation")
@time_range
@masks_option
@unredacted_option
@click.option("--out", type=NewFile(".mp4"), required=True, help="The MP4 to write.")
def clip(operation: str, masks: bool, unredacted: bool, out: Path, **when: Any) -> None:
    """A part of an operation as a redacted video, without sound, tags or frames from outside the body."""
    from indexer.cli.asking import within
    from indexer.cli.terminal import progress
    from indexer.exports.clip import write_clip
    from indexer.playback.shots import Playback, Shot

    with within(operation, **when) as (context, _, stretch), progress("Writing") as show:

        def shown(shot: Shot) -> Shot:
            show(shot.part.offset_ms + shot.frame.end_ms - stretch.start_ms, stretch.end_ms - stretch.start_ms)
            return shot

        shots = Playback(context, stretch.operation, unredacted=unredacted).shots(stretch.start_ms, stretch.end_ms)
        context.log_export("unredacted clip" if unredacted else "clip", [stretch.operation])
        written_ms, left_out_ms = write_clip(map(shown, shots), out, masks=masks)
    say_written(out, written_ms, left_out_ms)


@export.command()
@click.argument("name", nargs=-1, required=True)
@filters
@click.option("--operation", help="Its pseudonym, or a file's path.")
@click.option(
    "--limit", type=click.IntRange(1, 100_000), default=100, show_default=True, help="How many hits, newest first."
)
@click.option("--seconds", type=click.IntRange(1, MAX_SECONDS), help="Take only this much from the start of each hit.")
@masks_option
@unredacted_option
@click.option("--out", type=NewFile(".mp4"), required=True, help="The MP4 to write.")
def playlist(
    name: tuple[str, ...], limit: int, seconds: int | None, masks: bool, unredacted: bool, out: Path, **chosen: Any
) -> None:
    """The hits of a search, one after another, as one redacted video. It prints where each hit begins."""
    from indexer.cli.asking import asking
    from indexer.cli.terminal import progress, say
    from indexer.exports.playlist import hits_of, write_playlist

    with asking(instrument=" ".join(name), **chosen) as asked:
        hits, has_more = hits_of(asked.connection, asked.question, limit, seconds and seconds * 1000)
        asked.say_caveats(len(hits))
    with progress("Writing") as show:
        joined = write_playlist(asked.context, hits, out, masks=masks, unredacted=unredacted, on_progress=show)
    for at_ms, hit in joined.chapters:
        print(f"{clock(at_ms)}  {hit.operation}  {clock(hit.start_ms)} to {clock(hit.end_ms)}")
    say_written(out, joined.written_ms, joined.left_out_ms)
    if has_more:
        say(f"The search has more than these {limit:,} hits. --limit takes more.")
