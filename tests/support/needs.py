import os
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
DATA = Path(os.environ.get("INDEXER_TEST_DATA", ROOT.parent / "shared/data"))


def need(present, what):
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    need(found, f"the program {names[0]}")
    return found
