"""Who uses the index, and what they may do."""

import getpass
import os
from dataclasses import dataclass
from enum import StrEnum

from indexer.errors import ForbiddenError


class Permission(StrEnum):
    WATCH = "watch"
    ANNOTATE = "annotate"
    MANAGE = "manage"
    PATHS = "paths"
    SURGEONS = "surgeons"


class Role(StrEnum):
    """The roles, from the least to the most that they allow."""

    VIEWER = "viewer"
    REVIEWER = "reviewer"
    ADMIN = "admin"


ROLE_PERMISSIONS = {
    Role.VIEWER: {Permission.WATCH},
    Role.REVIEWER: {Permission.WATCH, Permission.ANNOTATE},
    Role.ADMIN: {Permission.WATCH, Permission.ANNOTATE, Permission.MANAGE},
}
GRANTS = (Permission.PATHS, Permission.SURGEONS)  # no role includes these
MEANINGS = {
    Permission.WATCH: "search and watch",
    Permission.ANNOTATE: "mark, rate, audit or teach",
    Permission.MANAGE: "manage users",
    Permission.PATHS: "see patients' paths or unredacted pictures",
    Permission.SURGEONS: "see surgeons' names",
}


@dataclass(frozen=True)
class User:
    name: str
    role: Role
    grants: frozenset[Permission] = frozenset()

    @property
    def permissions(self) -> frozenset[Permission]:
        return self.grants | ROLE_PERMISSIONS[self.role]

    def may(self, permission: Permission) -> bool:
        return permission in self.permissions

    def require(self, permission: Permission) -> None:
        """Raises ForbiddenError unless the user has the permission."""
        if not self.may(permission):
            raise ForbiddenError(f"Your account may not {MEANINGS[permission]}. An administrator can allow it.")


UNKNOWN_USER = User("(unknown)", Role.VIEWER)  # someone at the login page


def local_user() -> User:
    """Returns the person who runs this process. They have every permission, under their login name."""
    try:
        name = getpass.getuser()
    except (KeyError, OSError):  # in a container, the user may have no name
        name = f"uid {os.getuid()}"
    return User(name, Role.ADMIN, frozenset(GRANTS))
