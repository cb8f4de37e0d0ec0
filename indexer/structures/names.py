"""The instruments' names."""

import difflib
import re
from collections.abc import Iterable
from itertools import islice

from indexer.errors import IndexerError

NAMES = (
    *("Grasper", "Bipolar", "Hook", "Scissors", "Clipper", "Irrigator", "Specimen-Bag"),
    *("Needle-Holder", "Needle", "Knot-Pusher", "Morcellator", "Sealer-Divider", "Trocar"),
)
TYPE_NAME = r"^\w[\w .()/+-]{0,39}$"  # no spreadsheet can take it for a formula, and it needs no quoting in SQL
TYPE_NAME_IN_WORDS = "name of up to 40 letters, digits, spaces and hyphens"
OTHER = "Other"  # an instrument of none of the known types
UNTYPED = "Instrument"  # in labels: an instrument whose type is not given
# Activities that people search for, and the instrument that shows each until it is taught as a scene.
INSTRUMENT_FOR = {
    **dict.fromkeys(("suturing", "suture", "sutures", "stitching", "stitch", "knotting", "knottying"), "Needle-Holder"),
    "clipping": "Clipper",
    "cutting": "Scissors",
    **dict.fromkeys(("suction", "irrigation"), "Irrigator"),
}
MAX_LISTED = 40  # names in a message


class UnknownNameError(IndexerError):
    """No instrument, scene or mark has that name."""

    def __init__(self, message: str, suggestion: str | None = None) -> None:
        super().__init__(message)
        self.suggestion = suggestion  # a name that may have been meant


def name_key(name: str) -> str:
    """Returns the form in which names are compared: case, spaces and hyphens do not matter."""
    return re.sub(r"[\W_]", "", name).casefold()


def resolve_name(typed: str, names: Iterable[str]) -> str:
    """Returns the first name that fits what was typed. Raises UnknownNameError, with a suggestion, if there is none."""
    by_key: dict[str, str] = {}
    for name in names:
        by_key.setdefault(name_key(name), name)
    key = name_key(typed)
    if key in by_key:
        return by_key[key]
    if (instrument := INSTRUMENT_FOR.get(key)) in by_key.values():
        raise UnknownNameError(
            f"There is no instrument or scene called {typed!r}. Search for the {instrument}, "
            "or teach it as a scene with `indexer teach`.",
            instrument,
        )
    close = difflib.get_close_matches(key, by_key, n=1)
    if key and not close:
        close = [known for known in by_key if key in known]
    meant = by_key[close[0]] if close else None
    more = ", and more" if len(by_key) > MAX_LISTED else ""
    advice = (
        f"Did you mean {meant}?" if meant else f"The names are: {', '.join(islice(by_key.values(), MAX_LISTED))}{more}."
    )
    raise UnknownNameError(f"There is no instrument called {typed!r}. {advice}", meant)
