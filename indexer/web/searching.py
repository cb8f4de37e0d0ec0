"""The page's searches: by name, for the hits that are only possible, and by appearance."""

from dataclasses import replace

from fastapi import APIRouter

from indexer.db import blinding, footage, places, queries
from indexer.db.places import Place
from indexer.errors import IndexerError
from indexer.jobs import teaching
from indexer.jobs.similar import find_similar
from indexer.structures.names import UnknownNameError
from indexer.web.parameters import PAGE_HITS, Asked, Json, Number, OptionalNumber, PathId, Site, SiteWithWithheld
from indexer.web.permissions import WATCH
from indexer.web.records import marked_if_withheld, view_record, with_day, with_titles

PAGE_POSSIBLE_HITS = 12
KEPT_BLIND = "You rate operations without knowing the surgeon. So this searches only the cases that you have rated."
router = APIRouter(dependencies=WATCH)


@router.get("/search")
def search(context: SiteWithWithheld, asked: Asked, skip: Number = 0) -> Json:
    """Returns one page of hits. Without an instrument, each hit is a whole operation."""
    with context.database.transaction() as connection:
        try:
            question = asked.checked(connection)
        except UnknownNameError as error:
            return {"hits": [], "more": False, "caveats": [str(error)], "suggestion": error.suggestion}
        hits = marked_if_withheld(connection, queries.records(connection, question.newest(skip, PAGE_HITS + 1)))
        caveats = question.caveats(connection, is_empty=not hits and not skip)
    if question.surgeon and blinding.is_kept_blind(context.user):
        caveats = [KEPT_BLIND, *caveats]
    page = [with_day(hit) for hit in hits[:PAGE_HITS]]
    return {"name": question.instrument, "hits": page, "more": len(hits) > PAGE_HITS, "caveats": caveats}


@router.get("/possible")
def possible(context: Site, asked: Asked, skip: Number = 0) -> Json:
    """Returns one page of the hits that are only possible, best first."""
    with context.database.transaction() as connection:
        rows = queries.records(connection, asked.checked(connection).possible(PAGE_POSSIBLE_HITS + 1, skip))
        hits = with_titles(connection, rows[:PAGE_POSSIBLE_HITS])
        for hit in hits:
            view = teaching.view_of_hit(connection, hit["video_id"], hit["track_id"], hit["start_ms"])
            hit["view"] = view_record(connection, view)
    return {"hits": hits, "more": len(rows) > PAGE_POSSIBLE_HITS}


@router.get("/similar")
def similar(
    context: Site,
    asked: Asked,
    video_id: Number,
    time_ms: Number,
    x: OptionalNumber = None,
    y: OptionalNumber = None,
    skip: Number = 0,
) -> Json:
    """Returns the spans that look like the instrument or the scene at that place: the first `skip`, and a page more.

    A longer list may hold more spans of one operation, so it replaces the shorter one and does not continue it.
    """
    place, limit = Place(video_id, time_ms, x, y), skip + PAGE_HITS
    with context.database.transaction() as connection:
        filters = replace(asked, instrument=None).checked(connection, is_filter=True)
        matches, caveats = find_similar(context, connection, place, filters, limit)
        hits = [
            match._asdict() | {"view": view_record(connection, view)}
            for match in matches
            if (view := places.view_of(connection, (match.run_id, match.key), is_scene=place.is_scene))
        ]
        return {"hits": with_titles(connection, hits), "more": len(matches) == limit, "caveats": caveats}


@router.get("/videos/{video_id}/frames/{frame_index}/view")
def view_in_frame(context: Site, video_id: PathId, frame_index: PathId, track_id: OptionalNumber = None) -> Json:
    """Returns the view of one track, or else of the whole scene, in the last sample up to that frame."""
    with context.database.transaction() as connection:
        part = footage.part_of(connection, video_id)
        sample = footage.sample_before(connection, part, frame_index)
        if sample is None or sample.state != "surgery":
            raise IndexerError("That moment was not analysed.")
        view: places.View | None = places.View(Place(video_id, sample.time_ms), sample.frame_index)
        if track_id is not None:
            view = places.view_in_frame(connection, video_id, (part.run_id, track_id), sample.frame_index)
        if view is None:
            raise IndexerError("That instrument is no longer in the index. Reload the page.")
        return view_record(connection, view)
