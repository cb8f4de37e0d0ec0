"""Operations in many files, odd trees, borders and damage, through the real command."""

import os
import shutil
import subprocess
from collections import defaultdict

import numpy as np
import pytest

from tests.support.filming import film, frames_of
from tests.support.formats import FORMATS
from tests.support.needs import program
from tests.support.numbered import write_dicom
from tests.support.outside import room

BRIDGE_MS = 2000


def usage(site, name):
    spans = defaultdict(list)
    for _, instrument, *span in sorted(row for row in site.rows()["usage"] if row[0] == name):
        spans[instrument].append(tuple(span))
    return dict(spans)


def test_parts_become_one_operation_that_keeps_its_pseudonym_and_can_be_parted_again(site, clips):
    frames = frames_of(clips(0, 16, site.folder / "whole.mp4"))
    for name, part in {"part_1.mp4": frames[:150], "part_2.MP4": frames[150:200], "part_10.mp4": frames[200:]}.items():
        film(site.archive / "Jane Doe" / name, part)
    assert "2 files look like consecutive parts" in site.run("index").stderr
    first = site.one("SELECT operation FROM archive.videos ORDER BY video_id")

    (site.folder / "cases.csv").write_text(
        "Theatre 2\nFile;Date;Procedure;Ward;Patient\nJane Doe;25.03.2021;TLH;4b;Doe\n"
    )
    site.configure('operations.case_list = "cases.csv"', 'operations.keep_columns = "ward"')
    shown = site.run("index", "--dry-run").stdout.splitlines()
    assert shown[0] == "2021-03-25 (from the case list), TLH, 3 files" and shown[3].endswith("part_10.mp4")
    assert site.one("SELECT count(*) FROM archive.operations") == 3
    assert "Indexed 0 videos" in site.run("index").stderr
    columns = "operation, recorded_at::date::text, procedure, details, duration_ms, parts"
    expected = [(first, "2021-03-25", "TLH", {"ward": "4b"}, 16_000, 3)]
    assert site.sql(f"SELECT {columns} FROM archive.operations") == expected
    spans = {"Grasper": [pytest.approx((1000, 11_000), abs=500)], "Hook": [pytest.approx((5000, 15_000), abs=500)]}
    assert usage(site, "part_10.mp4") == spans
    assert site.run("locate", first).stdout.count("Jane Doe/part_") == 3

    site.configure()  # a command without the configuration changes nothing
    assert "Indexed 3 videos" in site.run("index", first, "--fps", "2").stderr
    (site.folder / "cases.csv").write_text("file,date\nJane Doe,01/02/2021")
    site.configure('operations.case_list = "cases.csv"')
    assert "'01/02/2021' could be" in site.run("index", fails=True).stderr
    assert site.sql(f"SELECT {columns} FROM archive.operations") == expected

    site.configure('operations.group_by = "file"')
    site.run("index")
    assert site.sql("SELECT DISTINCT parts, procedure FROM archive.operations") == [(1, None)]
    assert usage(site, "part_2.MP4") == {"Grasper": [(0, 2000)], "Hook": [(0, 2000)]}


def test_real_parts_have_the_usage_of_the_joined_file(site, data):
    folder = data / "videos/one-operation-in-parts"
    (site.folder / "list").write_text("".join(f"file '{folder}/part_{n}.mp4'\n" for n in range(1, 45)))
    joining = ["-f", "concat", "-safe", "0", "-i", site.folder / "list", "-c", "copy", site.archive / "joined.mp4"]
    subprocess.run([program("ffmpeg"), "-v", "error", *joining], check=True)
    site.configure('operations.group_by = "folder"')
    site.run("index", folder, site.archive)
    assert site.sql("SELECT parts, duration_ms FROM archive.operations ORDER BY 1") == [(1, 220_000), (44, 220_000)]
    parts, joined = usage(site, "part_1.mp4"), usage(site, "joined.mp4")
    assert {"Grasper", "Clipper"} <= set(joined)
    for name in {*parts, *joined}:
        one, other = ({t for span in spans.get(name, ()) for t in range(*span)} for spans in (parts, joined))
        differing = np.array(sorted(one ^ other))
        longest = max(map(len, np.split(differing, np.flatnonzero(np.diff(differing) > 1) + 1)))
        assert longest <= BRIDGE_MS, (name, parts.get(name), joined.get(name))


def test_the_packaged_encoder_costs_a_gallbladder_operation_none_of_its_right_names(site, data):
    site.use_packaged_encoder()
    site.run("index", data / "faults/pictures/clean.mp4")
    counts = dict(site.sql("SELECT instrument, count(*) FROM archive.instances GROUP BY 1"))
    assert all(site.embeddings().values())
    assert counts["Grasper"] >= 42 and counts["Hook"] >= 80  # the detector alone finds 49 and 86


def test_a_letterboxed_clip_gives_the_same_instruments_moved(site, data):
    frames = frames_of(data / "videos/full-size/cholecystectomy_43.mp4")[:200]
    film(site.archive / "plain.mp4", frames)
    film(site.archive / "boxed.mp4", [np.pad(frame, ((200, 40), (300, 126), (0, 0))) for frame in frames])
    site.run("index")
    boxes, sure = defaultdict(dict), set()
    for name, frame_index, _, _, instrument, score, _, *box in site.rows()["instances"]:
        boxes[name][frame_index, instrument] = np.array(box[:4])
        if score >= 0.85:  # compression alone moves a faint one across the threshold of 0.8
            sure.add((frame_index, instrument))
    plain, boxed = boxes["plain.mp4"], boxes["boxed.mp4"]
    assert {name for _, name in plain} == {name for _, name in boxed} == {"Grasper", "Hook"}
    assert len(sure) >= 40 and len(sure & plain.keys() & boxed.keys()) >= 0.9 * len(sure)
    assert np.median([np.abs(boxed[key] - (300, 200, 300, 200) - plain[key]).max() for key in plain.keys() & boxed]) < 8


def test_frames_that_show_no_surgery_stay_with_their_state_and_get_nothing(site, clips):
    busy = frames_of(clips(0, 16, site.folder / "whole.mp4"))[150:175]
    film(
        site.archive / "a.mp4",
        busy + [np.full_like(busy[0], (0, 0, 255))] * 25 + list(map(room, busy)) + [busy[0] * 0] * 25,
    )
    site.run("index", "--fps", "all")
    sql = """SELECT state, count(DISTINCT frame_index), count(track_id) > 0
               FROM archive.frames LEFT JOIN archive.instances USING (frame_index) GROUP BY 1
                 ORDER BY min(frame_index)"""
    assert site.sql(sql) == [
        ("surgery", 25, True),
        ("censored", 25, False),
        ("out of body", 25, False),
        ("blank", 25, False),
    ]
    assert site.sql("SELECT start_ms, end_ms FROM archive.not_analysed") == [(1000, 4000)]


def test_what_can_be_read_of_a_damaged_file_is_indexed_and_the_rest_is_recorded(site):
    path = site.add("a.mp4", seconds=16)
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) // 2] + bytes(20_000) + whole[len(whole) // 2 + 20_000 :])
    assert "Partly indexed" in site.run("index", fails=True).stderr and site.problems()["a.mp4"].startswith("damaged: ")
    ((start_ms, end_ms),) = site.sql("SELECT start_ms, end_ms FROM archive.unreadable")
    assert 6000 < start_ms < end_ms <= 11_000
    assert site.one("SELECT count(*) FROM archive.frames") == 80 - round((end_ms - start_ms) / 200)
    path.write_bytes(whole)
    site.run("index")
    assert site.one("SELECT count(*) FROM archive.frames") == 80 and site.problems() == {}


def test_dicom_videos_are_found_among_stills_and_other_files(site):
    (site.archive / "DICOM").mkdir()
    FORMATS["hevc.dcm"](site.archive / "DICOM/IM000001")
    write_dicom(site.archive / "DICOM/still.DCM", "1.2.840.10008.1.2.4.50", [b"\xff\xd8\xff\xd9"], frames=1)
    (site.archive / "README").write_text("Burnt by the theatre's recorder")
    os.mkfifo(site.archive / "pipe.mp4")
    for _ in range(2):
        assert "Found 1 file." in site.run("index").stderr
    assert site.sql("SELECT recorded_at::date::text, date_source FROM archive.videos") == [
        ("2019-03-04", "DICOM header")
    ]
    assert site.one("SELECT count(*) FROM archive.files") == 1


def test_several_roots_and_one_that_is_mounted_elsewhere(site):
    site.add("a.mp4")
    second = site.add("../second/b.mp4", seed=1).parent.resolve()
    site.configure('archive.roots = ["archive", "second"]')
    site.run("task", "discover", input='{"retry": false}')
    shutil.move(second, site.folder / "elsewhere")
    site.configure('archive.roots = ["archive", "elsewhere"]', f'archive.mounts = {{"{second}" = "elsewhere"}}')
    site.run("task", "index", input='{"recipe": 1, "videos": [1, 2], "deadline": null}')
    assert "Indexed 0 videos" in site.run("index").stderr
    assert site.sql("SELECT path FROM archive.files ORDER BY 1") == [
        (str(site.archive / "a.mp4"),),
        (str(second / "b.mp4"),),
    ]
    assert (
        site.indexed() == {"a.mp4", "b.mp4"} and site.run("export", "timeline", site.folder / "elsewhere/b.mp4").stdout
    )


def test_a_tree_past_the_limit_of_depth_is_named_and_the_rest_is_indexed(site):
    site.add("x/" * 64 + "a.mp4")
    site.add("x/" * 65 + "b.mp4", seed=1)
    assert "deeper than the limit of 64 folders" in site.run("index", fails=True).stderr and site.indexed() == {"a.mp4"}
