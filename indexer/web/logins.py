"""The page's requests about the current user."""

from fastapi import APIRouter

from indexer.web.parameters import Json, Site
from indexer.web.permissions import WATCH

router = APIRouter()


@router.get("/me", dependencies=WATCH)
async def me(context: Site) -> Json:
    user = context.user
    return {"name": user.name, "role": user.role, "permissions": sorted(user.permissions)}
