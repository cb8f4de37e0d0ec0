"""Converts between a place in the footage, which outlives any run, and the track or scene that a run has there."""

import math
from itertools import groupby
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from pycocotools import mask as coco_mask
from sqlalchemy import Connection

from indexer.appearance.taught import Item
from indexer.db.connection import execute
from indexer.errors import IndexerError
from indexer.structures.clock import clock
from indexer.structures.geometry import PixelBox

REACH = 0.03  # a pixel may miss a mask by this fraction of the frame's width, as one between open jaws does
NEAR_MS = 500  # the samples this near to a moment may stand in for it
NO_EMBEDDINGS = "That video was indexed without embeddings. `indexer upgrade` and then `indexer index` add them."
NEAR_SAMPLES = f"""
    SELECT s.frame_index, s.time_ms, s.state = store.state_surgery() AS shows_surgery, s.width, s.height
      FROM store.run r, LATERAL (SELECT greatest({NEAR_MS}, r.end_ms / r.next_sample + 1) AS ms) near, store.sample s
     WHERE r.run_id = :run AND s.run_id = :run AND abs(s.time_ms - :time_ms) <= near.ms
       AND s.chunk_last_ms >= :time_ms - near.ms AND s.chunk_first_ms <= :time_ms + near.ms
     ORDER BY abs(s.time_ms - :time_ms), s.time_ms LIMIT 5"""
MASKS_OF_FRAMES = """
    SELECT f.frame_index, track_id, time_ms, ARRAY[x0, y0, x1, y1] AS box,
           nullif(ARRAY[tip_x0, tip_y0, tip_x1, tip_y1], '{NULL,NULL,NULL,NULL}') AS tip_box, height, width, counts
      FROM unnest(CAST(:frames AS int[])) WITH ORDINALITY f (frame_index, place),
   LATERAL (SELECT * FROM store.instance JOIN store.mask USING (run_id, frame_index, track_id)
             WHERE run_id = :run AND frame_index = f.frame_index OFFSET 0) i
     ORDER BY f.place, area, track_id"""


class Place(NamedTuple):
    """A moment of a video. With a pixel of the displayed frame it means the instrument there, and else the scene."""

    video_id: int
    time_ms: int  # from the video's first frame
    x: int | None = None
    y: int | None = None

    @property
    def is_scene(self) -> bool:
        return self.x is None


class View(NamedTuple):
    """The frame that shows a track or a scene best, for a thumbnail. Its place can be used in an answer."""

    place: Place
    frame_index: int
    track_id: int | None = None
    box: PixelBox | None = None  # of the whole instrument
    tip_box: PixelBox | None = None


class NothingThereError(IndexerError):
    """The place is in the footage, but the index has no instrument or scene there."""


def place_in_operation(connection: Connection, operation: str, time_ms: int, pixel: tuple[int, int] | None) -> Place:
    """Returns the place at that time from the operation's start."""
    sql = """SELECT video_id, offset_ms, o.duration_ms
               FROM store.part JOIN store.shown_operation o USING (operation_id)
              WHERE pseudonym = :operation AND offset_ms <= :time_ms ORDER BY part DESC LIMIT 1"""
    row = execute(connection, sql, operation=operation, time_ms=time_ms).first()
    if row is None or time_ms > row.duration_ms:
        length = f", which lasts {clock(row.duration_ms)}" if row else ""
        raise IndexerError(f"The time {clock(time_ms)} is not within {operation}{length}.")
    return Place(row.video_id, time_ms - row.offset_ms, *(pixel or ()))


def item_at(connection: Connection, place: Place) -> Item:
    """Returns the video's live run, with the id of the track under the pixel or else the key of the scene.

    Raises IndexerError if the place is not in indexed footage, and NothingThereError if nothing was found there.
    """
    sql = """SELECT live_run_id, duration_ms FROM store.video
              WHERE video_id = :video AND NOT withdrawn
                AND video_id NOT IN (SELECT video_id FROM store.withheld_video)"""
    video = execute(connection, sql, video=place.video_id).first()
    if video is None or video.live_run_id is None:
        raise IndexerError(f"Video {place.video_id} is not indexed.")
    if not 0 <= place.time_ms <= video.duration_ms:
        length = clock(video.duration_ms)
        raise IndexerError(f"The time {clock(place.time_ms)} is not within the video, which lasts {length}.")
    if (place.x is None) != (place.y is None):
        raise IndexerError("Give both x and y for an instrument, or neither for the whole scene.")
    return video.live_run_id, key_in_run(connection, video.live_run_id, place)


def key_in_run(connection: Connection, run_id: int, place: Place) -> int:
    """Does the same as `item_at`, for any complete run of the video."""
    samples = execute(connection, NEAR_SAMPLES, run=run_id, time_ms=place.time_ms).all()
    if not samples or not samples[0].shows_surgery:
        raise NothingThereError("That moment was not analysed, because it shows no surgery or cannot be read.")
    if place.x is None or place.y is None:
        return scene_key(connection, run_id, samples[0].time_ms)
    width, height = samples[0].width, samples[0].height
    if not (0 <= place.x < width and 0 <= place.y < height):
        raise IndexerError(f"The pixel {place.x},{place.y} is outside the frame, which is {width}x{height}.")
    rows = execute(connection, MASKS_OF_FRAMES, run=run_id, frames=[sample.frame_index for sample in samples])
    for _, masks in groupby(rows.all(), lambda row: row.frame_index):
        # Of overlapping masks the smallest comes first, because it usually lies on top.
        distances = {
            row.track_id: distance_to(decoded(row.height, row.width, row.counts), place.x, place.y) for row in masks
        }
        track_id = min(distances, key=distances.__getitem__)
        if distances[track_id] <= REACH * width:
            return int(track_id)
    raise NothingThereError(f"The index has no instrument at the pixel {place.x},{place.y} at that time.")


def scene_key(connection: Connection, run_id: int, time_ms: int) -> int:
    """Returns the start of the scene embedding that stands for that time."""
    sql = "SELECT max(start_ms) FROM store.scene_embedding WHERE run_id = :run AND start_ms <= :time_ms"
    start_ms = execute(connection, sql, run=run_id, time_ms=time_ms).scalar()
    if start_ms is None:
        raise NothingThereError(NO_EMBEDDINGS)
    return int(start_ms)


def decoded(height: int, width: int, counts: str) -> NDArray[np.uint8]:
    return coco_mask.decode({"size": [height, width], "counts": counts})


def distance_to(mask: NDArray[np.uint8], x: int, y: int) -> float:
    """Returns how many pixels the point is from the mask. It is infinite if that is far beyond the reach."""
    reach = math.ceil(REACH * mask.shape[1])
    left, top = max(x - reach, 0), max(y - reach, 0)
    rows, columns = np.nonzero(mask[top : y + reach + 1, left : x + reach + 1])
    return float(np.hypot(columns + left - x, rows + top - y).min(initial=math.inf))


def view_of(connection: Connection, item: Item, *, is_scene: bool) -> View | None:
    """Returns the best view of a track or a scene. It is None if the index no longer has that."""
    run_id, key = item
    video_id = execute(connection, "SELECT video_id FROM store.run WHERE run_id = :run", run=run_id).scalar() or 0
    if is_scene:
        sql = """SELECT frame_index, time_ms
                   FROM store.scene_embedding e JOIN store.sample s USING (run_id, frame_index)
                  WHERE run_id = :run AND start_ms = :key AND s.chunk_last_ms >= :key LIMIT 1"""
        row = execute(connection, sql, run=run_id, key=key).first()
        return View(Place(video_id, row.time_ms), row.frame_index) if row else None

    sql = """SELECT coalesce(e.frame_index, first_frame) FROM store.track
               LEFT JOIN store.track_embedding e USING (run_id, track_id) WHERE run_id = :run AND track_id = :key"""
    frame_index = execute(connection, sql, run=run_id, key=key).scalar()
    return None if frame_index is None else view_in_frame(connection, video_id, item, frame_index)


def view_in_frame(connection: Connection, video_id: int, track: Item, frame_index: int) -> View | None:
    """Returns the view of a track in one sample. It is None if the track is not in it."""
    run_id, key = track
    rows = execute(connection, MASKS_OF_FRAMES, run=run_id, frames=[frame_index]).all()
    for position, row in enumerate(rows):
        if row.track_id == key:
            x0, y0, x1, y1 = row.box
            own, *on_top = (decoded(*other[-3:])[y0:y1, x0:x1] for other in (row, *rows[:position]))
            x, y = innermost_pixel(own & ~np.any(on_top, axis=0) if on_top else own)
            place = Place(video_id, row.time_ms, x0 + x, y0 + y)
            return View(place, row.frame_index, key, (x0, y0, x1, y1), row.tip_box and tuple(row.tip_box))
    return None


def innermost_pixel(mask: NDArray[np.uint8]) -> tuple[int, int]:
    """Returns the pixel that is farthest from the mask's edge. Another model's mask most likely covers it too."""
    depths = cv2.distanceTransform(np.ascontiguousarray(np.pad(mask, 1)), cv2.DIST_L1, 3)[1:-1, 1:-1]
    y, x = np.unravel_index(depths.argmax(), depths.shape)
    return int(x), int(y)
