"""The state of the index, for the status screen."""

from fastapi import APIRouter

from indexer.jobs.status import read_status
from indexer.web.parameters import Json, Site
from indexer.web.permissions import WATCH

LISTED_PROBLEMS = 200
router = APIRouter(dependencies=WATCH)


@router.get("/status")
def status(context: Site) -> Json:
    """Returns `status --json`, with its two long lists cut short and counted."""
    with context.database.transaction() as connection:
        whole = read_status(connection)
    return whole.model_dump(mode="json", exclude={"problems", "needs_attention"}) | {
        "problems": whole.problems[:LISTED_PROBLEMS],
        "problem_count": len(whole.problems),
        "attention_count": len(whole.needs_attention),
    }
