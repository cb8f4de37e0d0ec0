"""Paths as people type them."""

from pathlib import Path


def expand_home(path: Path) -> Path:
    """Replaces a leading ~ or ~user. Raises ValueError if that user is unknown."""
    try:
        return path.expanduser()
    except RuntimeError:
        raise ValueError(f"there is no home folder for {path.parts[0]}") from None
