"""Records many files at once. Most are simply new, and a few statements then do for all of them."""

from collections.abc import Sequence
from itertools import groupby

from sqlalchemy import Connection

from indexer.db import catalog, erasure
from indexer.db.catalog import Sighting
from indexer.db.connection import execute


def record_all(connection: Connection, sightings: Sequence[Sighting]) -> list[tuple[int | None, bool]]:
    """Has the same effect and results as `catalog.record` on each of the files in turn."""
    catalog.begin_recording(connection)
    new = simply_new(connection, sightings)
    results: list[tuple[int | None, bool]] = []
    for is_new, group in groupby(sightings, key=new.__contains__):
        files = list(group)
        if is_new:
            video_ids = catalog.add_videos(connection, files)
            catalog.store_files(connection, files, video_ids)
            results += [(video_id, False) for video_id in video_ids]
        else:
            results += [catalog.record(connection, file) for file in files]
    return results


def simply_new(connection: Connection, sightings: Sequence[Sighting]) -> set[Sighting]:
    """Returns the videos whose path and content the index has never seen, and only the first copy of each."""
    first_copies = {file.info.fingerprint: file for file in reversed(sightings) if file.info}
    if not first_copies:
        return set()
    # Each OFFSET keeps a look-up by index, which a plan for a table that has just grown would not choose.
    sql = """SELECT fingerprint FROM unnest(:fingerprints, :paths, :marks) AS seen (fingerprint, path, mark)
              WHERE NOT EXISTS (SELECT FROM store.file f WHERE f.path = seen.path OFFSET 0)
                AND NOT EXISTS (SELECT FROM store.video v WHERE v.fingerprint = seen.fingerprint OFFSET 0)
                AND NOT EXISTS (SELECT FROM store.erased e WHERE e.fingerprint IN (seen.fingerprint, mark) OFFSET 0)"""
    rows = [(key, file.state.path, erasure.file_mark(file.state)) for key, file in first_copies.items()]
    unknown = execute(connection, sql, **catalog.columns(rows, "fingerprints", "paths", "marks")).scalars()
    return {first_copies[bytes(fingerprint)] for fingerprint in unknown}
