import csv
import json
import shutil
import time
from datetime import datetime

from indexer.utils.packaged import DEFAULT_MODEL


def live(site):
    return site.sql("SELECT recipe, fps FROM archive.videos ORDER BY video_id")


def test_a_new_recipe_waits_beside_the_live_rows_until_promoted(site):
    site.add("a.mp4", seconds=6)
    site.run("index")
    old = site.rows()

    site.configure("recipe.fps = 25")
    assert "indexer promote 2" in site.run("index").stderr
    assert site.rows() == old
    site.run("promote", 2)
    assert len(site.rows()["frames"]) == 150
    assert {line.rpartition(",")[2] for line in site.run("export", "timeline").stdout.split()} == {"recipe", "2"}
    assert "is the promoted one" in site.run("purge", 2, fails=True).stderr
    assert "no recipe 9" in site.run("promote", 9, fails=True).stderr

    site.run("promote", 1)
    assert "Purged 0 runs" in site.run("purge").stderr
    size = "SELECT pg_total_relation_size('store.mask_0')"
    before = site.one(size)
    site.run("purge", 2)
    assert site.one(size) < before / 2 and site.rows() == old


def test_a_run_that_ends_after_the_promotion_of_its_recipe_goes_live(site):
    site.add("a.mp4", seconds=6)
    site.run("index")
    site.configure('recipe.fps = "all"')
    with site.paused_halfway("index") as process:
        assert "Not indexed with it yet: 1 video" in site.run("promote", 2).stderr
        assert live(site) == [(1, "5")]
    assert process.wait() == 0 and live(site) == [(2, "all")]


def test_an_explicit_rate_switches_the_named_videos_and_stays(site):
    named = site.add("a.mp4", seconds=4)
    site.add("b.mp4", seed=1)
    site.run("index")
    site.run("index", named, "--fps", "1")
    assert "Indexed 0 videos" in site.run("index").stderr
    assert live(site) == [(1, "1"), (1, "5")]
    assert site.sql("SELECT time_ms FROM archive.frames WHERE video_id = 1") == [(0,), (1000,), (2000,), (3000,)]
    assert "Indexed 0 videos" in site.run("index", named, "--fps", "5.0").stderr
    assert live(site) == [(1, "5"), (1, "5")]


def test_the_backlog_stops_at_its_deadline_and_resumes(site):
    site.configure('recipe.fps = "all"')
    site.add("old.mp4", seconds=24, recorded="2020-01-01")
    site.add("new.mp4", seed=1)
    plan = json.loads(site.run("task", "discover", input='{"retry": false}').stdout)
    assert [[batch["videos"] for batch in plan[kind]] for kind in ("first", "backlog")] == [[[1]], [[2]]]
    assert plan["first"][0]["deadline"] is None

    def index(deadline):
        return site.run("task", "index", input=json.dumps({"recipe": 1, "videos": [2], "deadline": deadline}))

    for seconds in (1, 1.5, 2, 3, 5, 8):  # until one deadline falls within the video
        assert json.loads(index(time.time() + seconds).stdout) == {"postponed": 1}
        if site.has_half_a_run():
            break
    assert site.indexed() == set()
    assert "resuming at sample" in index(plan["backlog"][0]["deadline"]).stderr
    assert site.indexed() == {"old.mp4"}


def test_a_night_that_starts_after_its_hours_has_no_time_for_the_backlog(site):
    site.add("old.mp4", recorded="2020-01-01")
    question = {"retry": False, "due": datetime(2024, 3, 1, 1).timestamp()}
    (batch,) = json.loads(site.run("task", "discover", input=json.dumps(question)).stdout)["backlog"]
    assert batch["deadline"] == datetime(2024, 3, 1, 6).timestamp()


def test_the_rate_that_was_asked_for_last_stays_live(site):
    site.add("a.mp4", seconds=6)
    site.run("index")
    with site.paused_halfway("index", "--fps", "all") as process:
        site.run("index", "--fps", "5")
    assert process.wait() == 0 and live(site) == [(1, "5")]


def test_videos_that_were_never_searched_for_a_type_are_not_said_to_lack_it(site):
    model = shutil.copytree(DEFAULT_MODEL, site.folder / "model")
    spec = (model / "model.json").read_text()
    (model / "model.json").write_text(spec.replace('"Irrigator"', '"Stapler"').replace('"default-', '"ours-'))
    site.add("old.mp4")
    site.run("index")
    site.configure('recipe.model = "./model"')
    site.run("task", "discover", input='{"retry": false}')
    site.run("promote", 2)
    said = site.run("search", "stapler").stderr
    assert "1 operation was indexed with a model that cannot recognise Stapler" in said and "not seen" not in said
    assert "cannot recognise Stapler" in site.run("search", "grasper", "--without", "stapler").stderr

    site.run("index", site.add("new.mp4", seed=1))
    assert "found none in the other operations" in site.run("search", "stapler").stderr
    summary = csv.DictReader(site.run("export", "summary").stdout.splitlines())
    assert {row["recipe"]: row["stapler_ms"] for row in summary} == {"1": "", "2": "0"}
    site.run("index")
    said = site.run("search", "stapler").stderr
    assert "knows Stapler, and found none." in said and "cannot recognise" not in said


def index_with_a_model_called(site, name):
    model = shutil.copytree(DEFAULT_MODEL, site.folder / "model")
    (model / "model.json").write_text((model / "model.json").read_text().replace('"default-', f'"{name}-'))
    site.configure('recipe.model = "./model"')
    site.add("a.mp4")
    site.run("index")


def test_the_packaged_model_is_not_offered_to_a_hospital_that_has_its_own(site):
    index_with_a_model_called(site, "ours")
    assert "upgrade --model" not in site.run("status").stdout


def test_one_command_starts_on_the_packaged_model_beside_the_live_rows(site):
    index_with_a_model_called(site, "default-earlier")
    assert "sets recipe.model" in site.run("upgrade", "--model", fails=True).stderr
    site.configure()
    assert "`indexer upgrade --model` indexes 1 video again" in site.run("status").stdout
    assert "indexer promote 2" in site.run("upgrade", "--model").stderr
    assert "Indexed 1 video" in site.run("index").stderr and live(site) == [(1, "5")]
    site.run("promote", 2)
    assert live(site) == [(2, "5")] and "already in use" in site.run("upgrade", "--model", fails=True).stderr
