"""Tells whether the rows that an older version of the decode stage stored for a file may be wrong."""

from typing import BinaryIO

from indexer.structures.files import CheckResult, IndexedFacts
from indexer.video.container import probe

CUT_SHORT_MS = 1000


def check(file: BinaryIO, facts: IndexedFacts) -> CheckResult:
    """Returns the file's header facts, and the reason to index it again if there is one."""
    info = probe(file)
    if facts.decode_version < 2 and facts.end_ms < info.duration_ms - CUT_SHORT_MS:
        return CheckResult(info, "its rows end before the file does")
    return CheckResult(info, None)
