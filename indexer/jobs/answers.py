"""Checks the answers that a person wants to teach with, against the footage and the names that exist."""

import difflib
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlalchemy import Connection

from indexer.appearance.taught import Item, MatchedExample, current_answers
from indexer.db import annotations, examples, places, queries
from indexer.db.examples import Answer
from indexer.db.places import NothingThereError
from indexer.errors import IndexerError
from indexer.structures.names import TYPE_NAME, TYPE_NAME_IN_WORDS, name_key
from indexer.utils.faults import Faults

NAMED_KINDS = ("interval", "mark")  # the annotations whose names an instrument cannot have


class Vocabulary:
    """The names that exist, and those that the answers so far would add."""

    def __init__(self, connection: Connection) -> None:
        self._instruments = {name_key(name): name for name in queries.instruments(connection)}
        self._scenes = {name_key(name): name for name in examples.scene_names(connection)}
        self._marks = set(map(name_key, annotations.names_of_kinds(connection, NAMED_KINDS)))
        self.new_instruments: list[str] = []
        self.notes: list[str] = []

    def spelled(self, typed: str, *, is_scene: bool) -> str:
        """Returns the name as the index spells it, and adds it if it is new. Raises IndexerError if it cannot be."""
        name = " ".join(unicodedata.normalize("NFC", typed).split())
        key = name_key(name)
        if not key or not re.match(TYPE_NAME, name):
            raise IndexerError(f"Give it a {TYPE_NAME_IN_WORDS}.")
        if is_scene and key in self._instruments:
            raise IndexerError(f"{self._instruments[key]} is an instrument, so it needs the pixel x,y where it is.")
        if not is_scene and key in self._scenes:
            raise IndexerError(f"{self._scenes[key]} is a scene, so it cannot name an instrument. Leave x,y empty.")
        names = self._scenes if is_scene else self._instruments
        if key not in names:
            if not is_scene and key in self._marks:
                raise IndexerError(f"{name} is the name of a stretch of time, so it cannot name an instrument.")
            close = difflib.get_close_matches(key, names, n=1, cutoff=0.75)
            advice = f" Did you mean {names[close[0]]}?" if close else ""
            self.notes.append(f"{name} is a new {'scene' if is_scene else 'instrument'}.{advice}")
            names[key] = name
            if not is_scene:
                self.new_instruments.append(name)
        return names[key]


@dataclass
class CheckedAnswers:
    """The answers that can be used, with their names as the index spells them."""

    answers: list[tuple[Answer, Item]] = field(default_factory=list)  # each with what it points at in the live run
    new_instruments: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def check_answers(connection: Connection, answers: Sequence[Answer], labels: Sequence[str] = ()) -> CheckedAnswers:
    """Returns the usable answers. Raises IndexerError if one is invalid, or if none is usable.

    An answer where the index has found nothing is left out, with a note. Messages call each answer by its label.
    """
    vocabulary, checked, left_out = Vocabulary(connection), CheckedAnswers(), []
    labels = labels or [f"Answer {number}" for number in range(1, len(answers) + 1)]
    named: dict[Item, tuple[str, str]] = {}
    faults = Faults()
    for answer, label in zip(answers, labels, strict=True):
        with faults.collecting(f"{label}: "):
            try:
                item = places.item_at(connection, answer.place)
            except NothingThereError as error:
                left_out.append(f"{label}: {error}")
                continue
            name = vocabulary.spelled(answer.name, is_scene=answer.place.is_scene)
            checked.answers.append((answer._replace(name=name), item))
            if answer.is_yes and not answer.place.is_scene:
                earlier, earlier_label = named.get(item, (name, label))
                if earlier != name:
                    checked.notes.append(f"{label}: {earlier_label} calls the same track {earlier}. {name} holds.")
                named[item] = name, label
    faults.raise_if_any()
    if left_out and not checked.answers:
        more = f" The other {len(left_out) - 1} cannot be used either." if len(left_out) > 1 else ""
        raise IndexerError(f"{left_out[0]}{more}")
    checked.new_instruments = vocabulary.new_instruments
    checked.notes += [*(f"{note} It was left out." for note in left_out), *vocabulary.notes]
    return checked


def new_answers(connection: Connection, checked: CheckedAnswers) -> list[Answer]:
    """Returns the answers that are not stored yet, or that a later answer has overruled since."""
    stored = examples.stored_answers(connection)
    run_ids = {item[0] for _, item in checked.answers}
    changed_items = set()
    for is_scene in (False, True):
        earlier = examples.in_runs(connection, run_ids, is_scene=is_scene)
        given = [
            MatchedExample(0, answer.name, answer.is_yes, is_scene, item, 0, None, None)
            for answer, item in checked.answers
            if answer.place.is_scene == is_scene
        ]
        before, after = current_answers(earlier), current_answers(earlier + given)
        changed_items |= {(is_scene, item) for item in after if after[item] != before.get(item)}
    return [
        answer
        for answer, item in reversed(dict.fromkeys(reversed(checked.answers)))  # of equal answers, the last one
        if answer not in stored or (answer.place.is_scene, item) in changed_items
    ]
