"""A person's word on what is inside the body overrules the learned test, and survives indexing again."""

from tests.support.filming import film, frames_of
from tests.support.outside import room

OUTSIDE = """SELECT min(offset_ms + time_ms), max(offset_ms + time_ms)
               FROM archive.frames f JOIN archive.videos USING (video_id) WHERE f.state = 'out of body'"""
INSTANCES = """SELECT count(*) FROM archive.masks JOIN archive.instances USING (video_id, frame_index, track_id)
                 JOIN archive.videos USING (video_id) WHERE int8range(%s, %s) @> offset_ms + time_ms"""


def clip_frames(site, path):
    site.run("export", "clip", path, "--out", site.folder / "clip.mp4")
    return len(frames_of(site.folder / "clip.mp4"))


def test_a_stretch_is_corrected_to_outside_across_files(site, clips):
    frames = frames_of(clips(0, 16, site.folder / "whole.mp4"))[50:250]
    path = film(site.archive / "1.mp4", frames[:100])
    film(site.archive / "2.mp4", frames[100:])
    site.configure('operations.group_by = "folder"')
    site.run("index")
    before = site.rows()
    assert "Correction 1" in site.run("correct", path, "outside", "3", "0:05.5").stderr

    for _ in ("at once", "after indexing again"):
        ((first_ms, last_ms),) = site.sql(OUTSIDE)
        assert 3000 <= first_ms < 3400 and 5000 <= last_ms < 5500
        assert site.one(INSTANCES, 3000, 5500) == 0 and site.one(INSTANCES, 5500, 8000) > 0
        assert site.sql("SELECT start_ms FROM archive.not_analysed") == [(first_ms,)]
        assert site.one("SELECT count(*) FROM archive.usage WHERE start_ms < 5000 AND end_ms > 3500") == 0
        assert clip_frames(site, path) == 50 + 37
        site.run("index", "--fps", "10")
    assert site.run("correct", path).stdout.split() == ["1", "outside", "0:00:03", "to", "0:00:05.5"]

    site.run("index", "--fps", "5")
    assert "no correction 9" in site.run("correct", path, "--remove", "9", fails=True).stderr
    site.run("correct", path, "--remove", "1")
    assert site.rows() == before


def test_a_stretch_is_corrected_to_inside_and_the_newest_correction_counts(site, clips):
    frames = frames_of(clips(0, 16, site.folder / "whole.mp4"))[50:175]
    path = film(site.archive / "a.mp4", [*frames[:50], *map(room, frames[50:75]), *frames[75:]])
    site.run("index")
    ((first_ms, last_ms),) = site.sql(OUTSIDE)
    assert first_ms == 2000 and 2600 <= last_ms < 3000 and clip_frames(site, path) == 50
    assert site.one(INSTANCES, 2000, 3000) == 0
    assert "Indexed 1 video" in site.run("correct", path, "INSIDE", "2", "3").stderr
    assert site.sql(OUTSIDE) == [(None, None)] and clip_frames(site, path) == 125
    site.run("index", "--fps", "2")
    assert site.sql(OUTSIDE) == [(None, None)] and site.sql("TABLE archive.outdated") == []
    assert site.sql("TABLE archive.not_analysed") == []

    time_ms = site.one("SELECT min(time_ms) FROM archive.frames WHERE time_ms >= 2000")
    site.run("correct", path, "outside", time_ms / 1000, "2.98")
    assert site.sql(OUTSIDE)[0][0] == time_ms and len(site.sql("TABLE archive.not_analysed")) == 1
    assert "That range is empty" in site.run("correct", path, "inside", "9", "10", fails=True).stderr
