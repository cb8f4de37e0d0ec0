"""`indexer demo`."""

import sys
import tempfile
from pathlib import Path

import click

QUERY = """\
SELECT frame_index, time_ms, instrument, score, x0, y0, x1, y1
  FROM archive.instances WHERE instrument = 'Hook' ORDER BY frame_index LIMIT 5"""


@click.command()
def demo() -> None:
    """Draw a short synthetic clip, index it in a home of its own, and query it."""
    from indexer.cli.indexing import index_paths
    from indexer.context import Context, open_database, private_cluster
    from indexer.db import queries
    from indexer.db.search import Question
    from indexer.exports.tables import write_aligned
    from indexer.exports.text_timeline import draw_timeline
    from indexer.pipeline.decoder import Decoder
    from indexer.settings import RecipeSettings, Settings
    from indexer.video import drawn_clip

    grasper, hook = drawn_clip.GRASPER_SECONDS, drawn_clip.HOOK_SECONDS
    print(
        "This clip is synthetic: a drawing, not surgery. The model, the pipeline and the database are the real ones.\n"
        f"It shows a grasper from {grasper[0]} to {grasper[1]} s and a hook from {hook[0]} to {hook[1]} s.\n",
        flush=True,
    )
    with tempfile.TemporaryDirectory(prefix="indexer-demo-") as folder:
        home = Path(folder)
        clip = home / "synthetic.mp4"
        drawn_clip.draw_clip(clip)
        try:
            # The encoder would rightly say that a drawing looks like no real instrument.
            context = Context(Settings(recipe=RecipeSettings(encoder="")), home, open_database(home, None))
            with Decoder() as decoder:
                status = index_paths(context, [clip], [decoder])
            print(f"\nWhich frames show the Hook?\n\n{QUERY}\n")
            with context.database.transaction() as connection:
                write_aligned(queries.read_only(connection, queries.Query(QUERY), as_text=True), sys.stdout)
            with context.database.transaction() as connection:
                spans = [tuple(row[1:4]) for row in queries.read_only(connection, Question().spans())]
        finally:
            private_cluster(home).stop()
    print(f"\nThe timeline, from archive.usage:\n\n{draw_timeline(spans, drawn_clip.SECONDS * 1000)}")
    print("\nThe demo's temporary home has been removed. For your own recordings: ./run index ~/videos")
    sys.exit(status)
