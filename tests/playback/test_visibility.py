"""Which frames are hidden: the same ones, however a recording is split, sampled or was indexed."""

import subprocess
from itertools import pairwise

from indexer.playback.shots import Playback, shot_at
from tests.support.filming import film, frames_of
from tests.support.legacy import with_colour_rule_states
from tests.support.needs import program
from tests.support.outside import room

MARGIN = 25  # frames


def hidden_frames(context, operation, start_ms=0, end_ms=10**9):
    shots = Playback(context, operation).shots(start_ms, end_ms)
    return [(shot.part.offset_ms + shot.frame.time_ms) // 40 for shot in shots if not shot.can_be_shown]


def with_room(frames, outside):
    return [room(frame) if number in outside else frame for number, frame in enumerate(frames)]


def operation_of(site, path):
    sql = "SELECT operation FROM archive.videos JOIN archive.files USING (video_id) WHERE path = %s"
    return site.one(sql, str(path))


def film_in_parts(folder, frames, cuts):
    bounds = pairwise([0, *cuts, len(frames)])
    return [film(folder / f"{number}.mp4", frames[start:end]) for number, (start, end) in enumerate(bounds)]


def test_the_margin_runs_across_files_wherever_they_are_cut(site, context, surgery):
    frames = with_room(surgery[:200], range(88, 112))
    splits = [
        film_in_parts(site.archive / str(cuts), frames, cuts) for cuts in ([], [87], [88, 112], [70, 75, 100, 113])
    ]
    site.configure('operations.group_by = "folder"')
    site.run("index")
    expected = list(range(88 - MARGIN, 112 + MARGIN))
    for parts in splits:
        assert hidden_frames(context, operation_of(site, parts[0])) == expected
    # A reader that begins anywhere gets the same answer as one that plays through.
    operation = operation_of(site, splits[-1][0])
    for number in (62, 63, 136, 137):
        assert hidden_frames(context, operation, 40 * number, 40 * number + 1) == [number] * (number in expected)


def test_frames_between_sparse_samples_are_checked(site, context, surgery):
    path = film(site.archive / "a.mp4", with_room(surgery[:200], range(60, 66)))
    site.run("index", "--fps", "0.2")
    assert site.sql("SELECT DISTINCT state FROM archive.frames") == [("surgery",)]
    assert hidden_frames(context, operation_of(site, path)) == list(range(60 - MARGIN, 66 + MARGIN))


def test_one_frame_of_the_room_between_close_samples_is_not_shown(site, context, surgery):
    path = film(site.archive / "a.mp4", with_room(surgery[:75], [32]))
    site.run("index")
    assert site.sql("SELECT DISTINCT state FROM archive.frames") == [("surgery",)]
    assert hidden_frames(context, operation_of(site, path)) == list(range(32 - MARGIN, 33 + MARGIN))
    assert not shot_at(context, 1, 32).can_be_shown and shot_at(context, 1, 60).can_be_shown


def test_the_learned_test_overrules_the_states_of_the_colour_rule(site, context, surgery):
    path = film(site.archive / "a.mp4", with_room(surgery[:200], range(40, 60)))
    site.run("index")
    with_colour_rule_states(site, outside_frames=range(140, 180))
    assert hidden_frames(context, operation_of(site, path)) == list(range(40 - MARGIN, 60 + MARGIN))


def test_the_last_second_before_a_part_that_cannot_be_checked_is_hidden(site, context, surgery):
    first, second = film_in_parts(site.archive, with_room(surgery[:100], range(50, 100)), [50])
    site.configure('operations.group_by = "folder"')
    site.run("task", "discover", input='{"retry": false}')
    site.run("index", first)
    assert hidden_frames(context, operation_of(site, second)) == list(range(50 - MARGIN, 50))


def test_a_real_recording_hides_the_same_frames_in_any_split(site, context, data):
    frames = [frame for n in range(1, 7) for frame in frames_of(data / f"videos/out-of-body/part_{n}.mp4")]
    whole = film(site.folder / "whole.mp4", frames)
    for name, cuts in {"one": [0, len(frames)], "two": [0, 424, len(frames)], "four": [0, 170, 503, 530, 750]}.items():
        (site.archive / name).mkdir()
        for start, end in pairwise(cuts):  # without loss, so that every split has the same pictures
            trim = f"trim=start_frame={start}:end_frame={end},setpts=PTS-STARTPTS"
            options = ["-vf", trim, "-qp", "0", "-preset", "ultrafast", "-g", "25", "-metadata", f"title={name}"]
            command = [program("ffmpeg"), "-v", "error", "-i", whole, *options, site.archive / f"{name}/{start}.mp4"]
            subprocess.run(command, check=True)
    site.configure('operations.group_by = "folder"')
    site.run("index")
    one, two, four = (hidden_frames(context, name) for (name,) in site.sql("SELECT operation FROM archive.operations"))
    assert one == two == four
    assert set(range(400, 480)) <= set(one) and not set(one) & {*range(100), *range(600, 750)}
