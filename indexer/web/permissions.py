"""How a route declares the permission that it needs. A route that declares none is closed to everyone."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, FastAPI, Request
from fastapi.routing import RouteContext, iter_route_contexts

from indexer.errors import ForbiddenError
from indexer.structures.users import Permission, User


async def user_of(request: Request) -> User:
    if request.state.user is None:
        raise ForbiddenError("Please log in.")
    return request.state.user


@dataclass(frozen=True)
class Requirement:
    permissions: tuple[Permission, ...]

    async def __call__(self, request: Request) -> None:
        for permission in self.permissions:
            (await user_of(request)).require(permission)


def needs(permission: Permission, *more: Permission) -> list[Any]:
    """Returns the `dependencies` that open a route, or a router, to users who have all these permissions."""
    return [Depends(Requirement((permission, *more)))]


def requirements_of(route: RouteContext) -> list[Requirement]:
    """Returns what the route and its router have declared."""
    dependencies = [item.dependency for item in getattr(route, "dependencies", [])]
    return [item for item in dependencies if isinstance(item, Requirement)]


def paths_without_login(app: FastAPI) -> set[str | None]:
    routes = iter_route_contexts(app.routes)
    return {route.path for route in routes if set(requirements_of(route)) == {Requirement(())}}


async def closed_unless_opened(request: Request) -> None:
    if not requirements_of(request.scope["route"]):
        raise ForbiddenError("This route is closed, because it does not declare the permission that it needs.")


async def allowed_unredacted(request: Request, unredacted: bool = False) -> bool:
    if unredacted:
        (await user_of(request)).require(Permission.PATHS)
    return unredacted


WITHOUT_LOGIN = [Depends(Requirement(()))]  # only for the routes through which people log in
WATCH = needs(Permission.WATCH)
ANNOTATE = needs(Permission.ANNOTATE)
MANAGE = needs(Permission.MANAGE)
Unredacted = Annotated[bool, Depends(allowed_unredacted)]
