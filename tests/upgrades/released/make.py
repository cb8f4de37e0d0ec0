"""Makes the files in a folder like this one with a released indexer: `make.py PATH/TO/indexer FOLDER`.

The folder gets a small archive of drawn videos, the release's backup of its index, and a checksum of every view.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psycopg2

from indexer.video.drawn_clip import draw_clip
from tests.support.views import view_checksums

SETTINGS = """
archive.roots = ["archive"]
archive.mounts = { "/recordings" = "archive" }
operations.case_list = "cases.csv"
operations.keep_columns = "ward"
"""
CASES = "file,date,procedure,ward\nparts,2024-03-12,Total hysterectomy,4b\n"
MIRRORED_MATRIX = b"\xff\xff\0\0"


def draw(path, seed, start, seconds):
    """Writes a stretch of the drawn clip, small and strongly compressed."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        draw_clip(whole := Path(folder, "whole.mp4"), seed, start + seconds)
        options = ["-ss", str(start), "-vf", "scale=320:180", "-crf", "32", "-g", "25"]
        subprocess.run(["ffmpeg", "-v", "error", "-y", "-i", whole, *options, path], check=True)
    return path


def mirror(path):
    """Sets the track's display matrix, so that players show the video mirrored. The release turned it instead."""
    content = bytearray(path.read_bytes())
    matrix = content.rindex(b"tkhd") + 44
    content[matrix : matrix + 4] = MIRRORED_MATRIX
    path.write_bytes(content)


def main(indexer, folder):
    def run(*arguments):
        return subprocess.run([indexer, *map(str, arguments)], check=True, stdout=subprocess.PIPE, text=True).stdout

    archive = folder / "archive"
    first = draw(archive / "parts/part_1.mp4", 0, 0, 6)
    draw(archive / "parts/part_2.mp4", 0, 6, 6)
    mirror(draw(archive / "mirrored.mp4", 1, 6, 3))
    erased = draw(archive / "erased.mp4", 2, 6, 1)
    (archive / "empty.mp4").touch()
    (folder / "cases.csv").write_text(CASES)
    (folder / "indexer.toml").write_text(SETTINGS.lstrip())
    subprocess.run([indexer, "index"], check=False)  # the empty file makes it fail
    run("erase", erased, "--yes")
    run("interval", first, "suturing", "4", "9")

    connection = psycopg2.connect(run("db", "url").strip())
    connection.autocommit = True
    cursor = connection.cursor()
    cursor.execute(
        """INSERT INTO store.audit SELECT video_id, min(frame_index), '{Hook}' FROM archive.frames GROUP BY 1"""
    )
    # One video is left half done, as by a night that ends.
    process = subprocess.Popen([indexer, "index", draw(archive / "half_done.mp4", 3, 0, 16), "--fps", "all"])
    while process.poll() is None:
        time.sleep(0.01)
        cursor.execute("SELECT FROM store.run WHERE next_sample > 0 AND completed_at IS NULL")
        if cursor.rowcount:
            process.kill()
    (folder / "views.json").write_text(json.dumps(view_checksums(cursor), indent=1) + "\n")
    run("db", "backup", folder / "index.dump")
    run("db", "stop")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        target = Path(sys.argv[2]).absolute()
        os.environ.update(INDEXER_HOME=home, INDEXER_CONFIG=str(target / "indexer.toml"))
        main(sys.argv[1], target)
