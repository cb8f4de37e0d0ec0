"""Finds the paths behind the names that logs and exports use."""

from indexer.db.queries import Query


def files_with(column: str, value: str | int) -> Query:
    """Returns the query for the files with that `operation`, `video_id` or `file_id`. A broken file has no video."""
    assert column in ("operation", "video_id", "file_id")
    sql = f"""SELECT operation, part, offset_ms, video_id, path
                FROM archive.files LEFT JOIN archive.videos USING (video_id)
               WHERE {column} = %(value)s ORDER BY part, path"""
    return Query(sql, {"value": value})
