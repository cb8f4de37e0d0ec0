"""The analysed frames of a question's spans as COCO, with every instrument in them."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import IO

from sqlalchemy import Connection

from indexer.context import Context
from indexer.db import footage, queries
from indexer.db.footage import Part, SampledFrame
from indexer.db.queries import Query
from indexer.db.search import Question
from indexer.exports import coco
from indexer.playback.drawing import jpeg
from indexer.playback.shots import Playback
from indexer.structures.geometry import Size
from indexer.structures.masks import Rle

PAGE_FRAMES = 1000


def stretches(connection: Connection, question: Question) -> Iterator[tuple[Part, int, int]]:
    """Yields the question's spans in each video's own time, merged. With no instrument named, they are whole videos."""
    if question.instrument:
        text, values = question.spans()
        sql = f"""SELECT operation, lower(span), upper(span)
                    FROM (SELECT operation, range_agg(int8range(start_ms, end_ms)) AS spans FROM ({text}) found
                      GROUP BY 1) merged,
                         unnest(spans) span ORDER BY 1, 2"""
    else:
        text, values = question.operations()
        sql = f"SELECT operation, 0, duration_ms FROM ({text}) chosen ORDER BY 1"
    for operation, spans in groupby(queries.read_only(connection, Query(sql, values)), lambda row: row[0]):
        parts = footage.parts(connection, operation=operation)
        for _, start_ms, end_ms in spans:
            yield from footage.parts_between(parts, start_ms, end_ms)


def file_name(part: Part, frame_index: int) -> str:
    return f"{part.operation}-{part.video_id}_{frame_index:06}.jpg"


def write_images(playback: Playback, part: Part, frames: list[SampledFrame], folder: Path) -> list[SampledFrame]:
    """Writes the frames as JPEG, and returns those that could be shown."""
    wanted, written = {frame.frame_index: frame for frame in frames}, []
    for shot in playback.shots_of_part(part, frames[0].time_ms, frames[-1].time_ms + 1):
        if shot.frame.frame_index in wanted and shot.can_be_shown:
            (folder / file_name(part, shot.frame.frame_index)).write_bytes(jpeg(shot.pixels(), quality=95))
            written.append(wanted[shot.frame.frame_index])
    return written


def write_coco(
    context: Context,
    connection: Connection,
    question: Question,
    out: IO[str],
    images: Path | None,
    *,
    unredacted: bool = False,
) -> int:
    """Writes the document, and with `images` the frames too. Returns how many frames it lists."""
    names = dict(enumerate(queries.instruments(connection), start=1))
    ids = {name: number for number, name in names.items()}
    recipes = {row.recipe: row.model for row in queries.recipes(connection) if row.live_videos}
    logged: set[str] = set()
    with coco.writing(out, names, recipes=recipes, teaching=queries.current_teaching(connection)) as document:
        for part, start_ms, end_ms in stretches(connection, question):
            frames = footage.samples(connection, part, start_ms, end_ms)
            frames = [frame for frame in frames if frame.time_ms >= start_ms and frame.state == "surgery"]
            if images and frames:
                if part.operation not in logged:
                    context.log_export("unredacted frames" if unredacted else "frames", [part.operation])
                    logged.add(part.operation)
                playback = Playback(context, part.operation, unredacted=unredacted)
                frames = write_images(playback, part, frames, images)
            for first in range(0, len(frames), PAGE_FRAMES):
                outlines = footage.outlines(connection, part, page := frames[first : first + PAGE_FRAMES])
                for frame_index, time_ms, _, width, height, _ in page:
                    where = {"video_id": part.video_id, "frame_index": frame_index, "time_ms": time_ms}
                    size = Size(width, height)
                    document.add_image(
                        file_name(part, frame_index), size, video=part.operation, recipe=part.recipe, **where
                    )
                    for item in outlines[frame_index]:
                        shape = coco.geometry(Rle(size, item.rle["counts"], item.area, item.box), item.tip_box)
                        facts = {"score": item.score, "track_id": item.track_id, "recovered": item.recovered}
                        document.add_annotation({"category_id": ids[item.instrument], **facts, **shape})
    return document.images
