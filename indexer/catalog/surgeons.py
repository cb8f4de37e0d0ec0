"""Tells which spellings in the case list mean the same surgeon."""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import lru_cache

from indexer.settings import OperationSettings
from indexer.utils.tablefile import column_key

USUAL_COLUMN = "surgeon"
TITLES = {"dr", "dra", "dres", "doctor", "dott", "prof", "professor", "pr", "pd", "priv", "doz", "med", "habil"}
DEGREES = re.compile(r"\b(m\.?d|ph\.?d|[fm]rcs|[fm]rcog|fac(og|s)|mbbs)\b")
FORMS_OF_ADDRESS = {"mr", "mrs", "ms", "miss", "herr", "frau", "mme"}
ACCENTS_AND_APOSTROPHES = re.compile("[\u0300-\u036f'`\u2018\u2019\u200b-\u200f\ufeff]")
SEPARATORS = re.compile(r"[\s,.;:/&+()\"_\-\u2010-\u2015]+")
MIN_LIKENESS = 0.85  # from which two names may be one with a typing error


def surgeon_column(settings: OperationSettings) -> str:
    """Returns the title of the column that names the surgeon, or "" if there is none.

    A kept column with the usual title counts too, because everyone could otherwise read the names.
    """
    kept = [column for column in settings.keep_columns if column_key(column) == USUAL_COLUMN]
    return settings.surgeon_column or next(iter(kept), "")


def words_in(text: str) -> list[str]:
    return [word for word in SEPARATORS.split(text) if word]


@lru_cache(10_000)
def surgeon_key(name: str) -> str:
    """Returns what all spellings of a name share. Case, accents, punctuation, titles and word order do not count."""
    plain = ACCENTS_AND_APOSTROPHES.sub("", unicodedata.normalize("NFKD", name).casefold())
    words = [word for word in words_in(DEGREES.sub("", plain)) if word not in TITLES]
    if not words:  # the whole name is two initials such as "MD"
        words = words_in(plain)
    names = [word for word in words if word not in FORMS_OF_ADDRESS]
    if len(names) > 1:  # "Mr Smith" and "Mrs Smith" must stay two people
        words = names
    if all(len(word) == 1 for word in words):  # "A.B." is "AB", and is not "B.A."
        return "".join(words)
    return " ".join(sorted(words))


def is_part_of(short: str, full: str) -> bool:
    """Tells whether each word of one key is in the other, or is an initial of a word there."""
    words = full.split()
    initials = {word[0] for word in words}
    own = set(short.split()) - FORMS_OF_ADDRESS
    return not own.isdisjoint(words) and own <= initials.union(words)


def may_be_one_person(name: str, other: str) -> bool:
    """Tells whether two names are so alike that a person should look, as "A. Smith" and "Anna Smith" are."""
    key, other_key = surgeon_key(name), surgeon_key(other)
    if is_part_of(key, other_key) or is_part_of(other_key, key):
        return True
    return SequenceMatcher(None, key, other_key).ratio() >= MIN_LIKENESS
