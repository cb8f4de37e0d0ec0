"""Writes a chunk of a run: its rows by COPY, together with the resume point."""

import json
from collections.abc import Iterable

from sqlalchemy import Connection

from indexer.db.connection import NULL, copy, execute
from indexer.db.runs import Run, require_run
from indexer.records.chunks import Chunk
from indexer.records.frames import Sample, State

NO_TIP = (NULL,) * 4
UPSERT_TRACKS = """
    INSERT INTO store.track
    SELECT :run, track_id, first_frame, last_frame, instrument_id, hits, first_ms, last_ms, votes, first_box, last_box
      FROM json_to_recordset(:tracks) t (track_id int, first_frame int, last_frame int, name text, hits int,
                                         first_ms int, last_ms int, votes float[], first_box real[], last_box real[])
      JOIN store.instrument USING (name)
        ON CONFLICT (run_id, track_id) DO UPDATE
       SET (last_frame, instrument_id, hits, last_ms, votes, last_box) = (excluded.last_frame, excluded.instrument_id,
            excluded.hits, excluded.last_ms, excluded.votes, excluded.last_box)"""


def array(values: Iterable[object]) -> str:
    return "{" + ",".join(map(str, values)) + "}"


def sample_columns(sample: Sample) -> tuple[object, ...]:
    """In the order of the arrays in `store.chunk`."""
    (x, y), (width, height) = sample.field.centre, sample.size
    field = (round(x * width), round(y * height), sample.diameter) if sample.state == State.SURGERY else ("NULL",) * 3
    camera = [f"{value:.4f}" for value in sample.camera] if sample.camera else ["NULL"] * 4
    return sample.frame_index, sample.time_ms, sample.state.value, width, height, *field, *camera


def write_chunk(connection: Connection, run: Run, chunk: Chunk) -> None:
    # A crash may lose the last chunks, but only together with the resume point, so they need not wait for the disk.
    advance = """
        SET LOCAL synchronous_commit = off;
        UPDATE store.run SET next_sample = :next, end_ms = :end_ms, carry = :carry
         WHERE run_id = :run AND next_sample = :first AND completed_at IS NULL RETURNING 1"""
    where = {"run": run.run_id, "first": chunk.first_sample}
    end_ms = chunk.samples[-1].end_ms
    require_run(execute(connection, advance, next=chunk.next_sample, end_ms=end_ms, carry=chunk.carry, **where).first())

    frames: dict[int, list[int]] = {track_id: [] for track_id in chunk.tracks}
    instances, masks = [], []
    for sample, track_id, score, recovered, tip_box, rle in chunk.instances:
        frames[track_id].append(sample.frame_index)
        key = run.run_id, sample.frame_index, track_id
        instances.append((*key, sample.time_ms, f"{score:.4f}", *rle.box, *(tip_box or NO_TIP), recovered))
        masks.append((*key, rle.area, rle.size.height, rle.size.width, rle.counts.replace("\\", "\\\\")))
    copy(connection, "store.instance", instances)
    copy(connection, "store.mask", masks)
    arrays = map(array, zip(*map(sample_columns, chunk.samples), strict=True))
    times = chunk.samples[0].time_ms, chunk.samples[-1].time_ms
    copy(connection, "store.chunk", [(run.run_id, chunk.first_sample, *times, *arrays)])
    tracks = [
        {"track_id": number, "first_frame": min(frames[number]), "last_frame": max(frames[number]), **track._asdict()}
        for number, track in chunk.tracks.items()
    ]
    execute(connection, UPSERT_TRACKS, run=run.run_id, tracks=json.dumps(tracks))
