"""A checksum of everything that users can read from an index."""

VIEW_COLUMNS = """
    SELECT table_name, string_agg(quote_ident(column_name), ', ' ORDER BY ordinal_position)
      FROM information_schema.columns WHERE table_schema = 'archive' AND table_name <> 'schema_version' GROUP BY 1"""


def view_checksums(cursor, columns=None):
    """Returns each view's columns, its number of rows and their checksum. `columns` limits the views and columns."""
    cursor.execute(VIEW_COLUMNS)
    columns = columns or dict(cursor.fetchall())
    cursor.execute("SET timezone = 'UTC'")
    found = {}
    for view, names in sorted(columns.items()):
        cursor.execute(
            f"""SELECT count(*), md5(string_agg(r::text, '' ORDER BY r::text COLLATE "C"))
                  FROM (SELECT {names} FROM archive.{view}) r"""
        )
        rows, checksum = cursor.fetchone()
        found[view] = {"columns": names, "rows": rows, "md5": checksum}
    return found
