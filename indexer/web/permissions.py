"""How a route declares the permission that it needs. A route that declares none is closed to everyone."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends, Request
from fastapi.routing import APIRoute

from indexer.errors import ForbiddenError
from indexer.structures.users import Permission, User


async def user_of(request: Request) -> User:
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


def requirements_of(route: APIRoute) -> list[Requirement]:
    return [item.dependency for item in route.dependencies if isinstance(item.dependency, Requirement)]


async def closed_unless_opened(request: Request) -> None:
    if not requirements_of(request.scope["route"]):
        raise ForbiddenError("This route is closed, because it does not declare the permission that it needs.")


async def allowed_unredacted(request: Request, unredacted: bool = False) -> bool:
    if unredacted:
        (await user_of(request)).require(Permission.PATHS)
    return unredacted


WATCH = needs(Permission.WATCH)
ANNOTATE = needs(Permission.ANNOTATE)
MANAGE = needs(Permission.MANAGE)
Unredacted = Annotated[bool, Depends(allowed_unredacted)]
