"""Finds the folders that the wheel carries as data and a checkout keeps at its root."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

DAGS = _ROOT / "dags"
MIGRATIONS = _ROOT / "db" / "migrations"
MODELS = _ROOT / "models"
DEFAULT_MODEL = MODELS / "default"
DEFAULT_ENCODER = MODELS / "encoder"
