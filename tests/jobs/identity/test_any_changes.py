"""Random sequences of changes to an archive, against a simple model of which file is whose.

The model knows which file is each recording's original, and the index must work that out. It leaves out the changes
that nobody could tell apart, such as a copy whose source is deleted before the next run, which is a move.
"""

from collections import defaultdict
from itertools import count
from pathlib import PurePath

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

MODES = ("folder", "pattern", "case list", "file", "no configuration")
picks = st.integers(0, 30)
letters = st.sampled_from("ab")


def pick(items, number):
    return sorted(items)[number % len(items)] if items else None


class Archive(RuleBasedStateMachine):
    def __init__(self, ward):
        super().__init__()
        self.ward = ward
        self.numbers = count()
        self.folders = ["w", "x", "y"]
        self.former_folders = []
        self.recording_in = {}  # by file
        self.original = {}  # by recording, while the original exists
        self.last_place = {}  # by recording, once the original is gone
        self.video_of = {}  # by recording, once it has been indexed
        self.touched = set()  # the recordings that were added, copied or moved since the last whole run
        self.copied = set()  # of those, the ones that were copied
        self.moved = set()  # and the ones whose original was moved
        self.retired = set()
        self.footage = {}  # by interval

    def new_name(self, folder, letter):
        return f"{folder}/{letter}_part{next(self.numbers)}.mp4"

    def key(self, name):
        path = PurePath(name)
        return {"pattern": (path.parent, path.name[0]), "file": name}.get(self.mode, path.parent)

    def originals_at_rest(self):
        return [name for recording, name in self.original.items() if recording not in self.touched]

    def copies_at_rest(self):
        originals = set(self.original.values())
        return [name for name, held in self.recording_in.items() if name not in originals and held not in self.touched]

    def put_new(self, name, seconds=1):
        recording = next(self.numbers)
        self.ward.add(name, seconds=seconds)
        self.recording_in[name], self.original[recording] = recording, name
        self.touched.add(recording)

    def put_copy(self, source, target):
        self.ward.copy(source, target)
        self.recording_in[target] = self.recording_in[source]
        self.touched.add(self.recording_in[source])
        self.copied.add(self.recording_in[source])

    def take_away(self, name):
        recording = self.recording_in.pop(name)
        if self.original.get(recording) == name:
            self.last_place[recording] = self.original.pop(recording)

    def note_move(self, source, target):
        self.recording_in[target] = recording = self.recording_in.pop(source)
        self.touched.add(recording)
        if self.original.get(recording) == source:
            self.original[recording] = target
            self.moved.add(recording)

    @initialize(mode=st.sampled_from(MODES[:3]))
    def begin(self, mode):
        self.regroup(mode)
        for folder, seconds in (("w", 1), ("w", 2), ("w", 1), ("x", 3), ("x", 1), ("y", 2)):
            self.put_new(self.new_name(folder, "a"), seconds)
        self.index()

    @rule(folder=picks, letter=letters, seconds=st.integers(1, 3))
    def add(self, folder, letter, seconds):
        self.put_new(self.new_name(pick(self.folders, folder), letter), seconds)

    @rule(file=picks, folder=picks, letter=letters)
    def copy(self, file, folder, letter):
        if source := pick(self.original.values(), file):
            self.put_copy(source, self.new_name(pick(self.folders, folder), letter))

    @rule(file=picks, folder=picks, letter=letters)
    def move(self, file, folder, letter):
        if source := pick(self.recording_in, file):
            target = self.new_name(pick(self.folders, folder), letter)
            self.ward.move(source, target)
            self.note_move(source, target)

    @rule(folder=picks)
    def rename_folder(self, folder):
        old, new = pick(self.folders, folder), f"{'zc'[folder % 2]}{next(self.numbers)}"
        if (self.ward.archive / old).exists():
            self.ward.move(old, new)
            self.folders[self.folders.index(old)] = new
            self.former_folders.append(old)
            for name in [name for name in self.recording_in if name.startswith(f"{old}/")]:
                self.note_move(name, new + name.removeprefix(old))

    @rule(file=picks, other=st.none() | picks)
    def replace(self, file, other):
        if target := pick(self.originals_at_rest() + self.copies_at_rest(), file):
            sources = [name for recording, name in self.original.items() if recording != self.recording_in[target]]
            self.take_away(target)
            if other is not None and sources:
                self.put_copy(pick(sources, other), target)
            else:
                self.put_new(target)

    @rule(file=picks)
    def delete(self, file):
        if name := pick(self.originals_at_rest() + self.copies_at_rest(), file):
            self.ward.delete(name)
            self.take_away(name)

    @rule(mode=st.sampled_from(MODES))
    def regroup(self, mode):
        self.mode = mode

    @rule(file=picks, start_ms=st.sampled_from([0, 500]), length_ms=st.sampled_from([400, 1500, 9000]))
    def name_an_interval(self, file, start_ms, length_ms):
        if name := pick(self.originals_at_rest(), file):
            interval = f"step {next(self.numbers)}"
            self.ward.name_interval(name, interval, start_ms, start_ms + length_ms)
            self.footage[interval] = self.footage_between(self.ward.operation(name), start_ms, start_ms + length_ms)

    @rule(folder=picks)
    def index_one_folder(self, folder):
        folder = pick(self.folders, folder)
        # If it saw only the copy of a new recording, it could not know that there is an original.
        has_only_known_copies = all(
            name == self.original.get(recording) or recording in self.video_of
            for name, recording in self.recording_in.items()
        )
        # If it saw a new copy and not where the original went, that would be a move.
        could_see_a_false_move = bool(self.copied & self.moved)
        if has_only_known_copies and not could_see_a_false_move and (self.ward.archive / folder).exists():
            self.run(folder)

    @rule()
    def index(self):
        before, after = self.run("")
        for recordings in (self.touched, self.copied, self.moved):
            recordings.clear()
        video_in = {
            self.ward.name_of(path): video
            for path, video in self.ward.sql("SELECT path, video_id FROM archive.files WHERE missing_since IS NULL")
        }
        assert video_in.keys() == self.recording_in.keys()
        for name, recording in self.recording_in.items():
            assert self.video_of.setdefault(recording, video_in[name]) == video_in[name]
        if self.mode == "no configuration":
            assert all(after[video] == operation for video, operation in before.items() if video in after)
            return
        pairs = {(self.key(name), after[self.video_of[recording]]) for recording, name in self.original.items()}
        assert len(pairs) == len({key for key, _ in pairs}) == len({operation for _, operation in pairs})
        homes = dict(self.ward.sql("SELECT video_id, path FROM store.home"))
        for recording, name in self.last_place.items():
            if self.video_of[recording] in after:  # a copy has not taken its place
                assert PurePath(self.ward.name_of(bytes(homes[self.video_of[recording]]))).name == PurePath(name).name

    @rule(file=picks, by_path=st.booleans())
    def erase(self, file, by_path):
        self.index()
        if not (name := pick(self.original.values(), file)):
            return
        operation, before, recorded = self.ward.operation(name), self.operations(), self.ward.recorded()
        to_delete = {video for video in before if before[video] == operation}
        expected = {name for name, recording in self.recording_in.items() if self.video_of[recording] in to_delete}
        if self.mode in MODES[:3]:
            unseen, broken = (self.new_name(PurePath(name).parent, PurePath(name).name[0]) for _ in range(2))
            self.ward.add(unseen)
            self.ward.write(broken, b"")
            expected |= {unseen, broken, *(other for other in self.recording_in if self.key(other) == self.key(name))}

        listed = self.ward.erase(name if by_path else operation)
        assert {name for name in listed if (self.ward.archive / name).exists()} == expected
        self.ward.discover()
        assert self.ward.recorded() == recorded - listed
        assert self.operations() == {video: other for video, other in before.items() if video not in to_delete}

        self.retired.add(operation)
        self.ward.delete(*expected)
        for gone in expected & self.recording_in.keys():
            self.take_away(gone)
        left = {video for (video,) in self.ward.sql("SELECT video_id FROM store.video")}
        for interval, pieces in self.footage.items():
            self.footage[interval] = [piece for piece in pieces if piece[0] in left]

    def teardown(self):
        self.index()

    def operations(self):
        return dict(self.ward.sql("SELECT video_id, operation FROM archive.videos"))

    def footage_between(self, operation, start_ms, end_ms):
        sql = """SELECT video_id, greatest(:start - offset_ms, 0), least(:end - offset_ms, duration_ms)
                   FROM archive.videos WHERE operation = :operation ORDER BY part"""
        pieces = self.ward.sql(sql, operation=operation, start=start_ms, end=end_ms)
        return [(video, start, end) for video, start, end in pieces if start < end]

    def run(self, folder):
        """Runs and checks a discovery, and returns each video's operation before and after."""
        for other in self.folders:
            held = [name for name in self.recording_in if name.startswith(f"{other}/")]
            if held and not set(held) & set(self.original.values()):  # a folder of copies alone is a move in two steps
                self.put_new(self.new_name(other, "a"))
        if self.mode == "case list":
            self.ward.list_cases("\n".join(["file", *self.folders, *self.former_folders]))
        else:
            modes = {"pattern": {"pattern": r"^(.*)_part\d+"}, "no configuration": {}}
            self.ward.configure(**modes.get(self.mode, {"group_by": self.mode}))
        sql = "SELECT video_id, pseudonym FROM store.video JOIN store.operation USING (operation_id)"
        before = dict(self.ward.sql(sql))
        ages = dict(self.ward.sql("SELECT pseudonym, operation_id FROM store.operation"))
        self.ward.discover(folder)
        after = self.operations()
        self.check_pseudonyms(before, after, ages)
        self.retired |= set(before.values()) - set(dict(self.ward.sql(sql)).values())
        self.check_intervals()
        return before, after

    def check_pseudonyms(self, before, after, ages):
        assert not self.retired & set(after.values())
        shares = defaultdict(lambda: defaultdict(int))
        for video, duration_ms in self.ward.sql("SELECT video_id, duration_ms FROM archive.videos"):
            if video in before:
                shares[before[video]][after[video]] += duration_ms
        for old, lengths in shares.items():
            longest = [new for new, length in lengths.items() if length == max(lengths.values())]
            if old in after.values():
                assert old in longest
            else:
                assert any(new in ages and ages[new] < ages[old] for new in longest)
        assert all(new in shares for new in after.values() if new in ages)

    def check_intervals(self):
        flagged = {name for (name,) in self.ward.sql("SELECT name FROM archive.needs_attention")}
        shown = self.ward.sql("SELECT interval_name, operation, start_ms, end_ms FROM archive.intervals")
        for interval, pieces in self.footage.items():
            if interval not in flagged:
                rows = [row[1:] for row in shown if row[0] == interval]
                assert [piece for row in rows for piece in self.footage_between(*row)] == pieces


@pytest.mark.parametrize(("examples", "steps"), [(15, 25), pytest.param(300, 40, marks=pytest.mark.long)])
def test_each_file_stays_with_its_patient(new_ward, examples, steps):
    run_state_machine_as_test(
        lambda: Archive(new_ward()),
        settings=settings(
            max_examples=examples,
            stateful_step_count=steps,
            derandomize=True,
            database=None,
            deadline=None,
            phases=[Phase.generate],  # shrinking would take many minutes
            suppress_health_check=list(HealthCheck),
        ),
    )
