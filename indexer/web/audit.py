"""The audit's frames and answers."""

import random
from typing import Annotated

from anyio import from_thread
from fastapi import APIRouter, Body

from indexer.db import audit, footage
from indexer.db.footage import Part
from indexer.errors import IndexerError
from indexer.playback import stills
from indexer.web.decoders import Decoders, Kind
from indexer.web.parameters import BodyId, Json, Number, Site
from indexer.web.permissions import ANNOTATE

router = APIRouter(prefix="/audit", dependencies=ANNOTATE)


@router.get("")
def frame_to_audit(context: Site, decoders: Decoders, back: Number = 0) -> Json:
    """Draws a frame to review, or goes `back` so many of the user's own answers.

    It does not say what the model found, which would sway the reviewer.
    """

    def is_hidden(part: Part, time_ms: int) -> bool:
        return from_thread.run(decoders.call, Kind.FRAME, context, stills.is_hidden, part, time_ms)

    with context.database.transaction() as connection:
        if not back:
            frame, visible = audit.draw(connection, random.SystemRandom(), is_hidden), None
        elif earlier := audit.earlier_answer(connection, context.user.name, back):
            frame, visible = earlier
        else:
            raise IndexerError("You have no earlier answer to go back to.")
        accuracy = audit.accuracy(connection, context.settings.audit)
    return {"frame": frame and frame._asdict(), "visible": visible, "accuracy": accuracy}


@router.post("")
def audited(
    context: Site, decoders: Decoders, video_id: BodyId, frame_index: BodyId, visible: Annotated[list[str], Body()]
) -> Json:
    with context.database.transaction() as connection:
        audit.record(connection, audit.Drawn(video_id, frame_index), visible, context.user.name)
        context.log_change(connection, "audit answer", [footage.part_of(connection, video_id).operation])
    return frame_to_audit(context, decoders)
