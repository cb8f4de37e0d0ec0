import re
from datetime import time
from pathlib import Path

import pytest

from indexer.errors import IndexerError
from indexer.settings import Settings
from indexer.utils.tomlfile import known_keys, read_toml
from tests.support.needs import ROOT


def read(tmp_path, text):
    (tmp_path / "a.toml").write_text(text)
    return read_toml(tmp_path / "a.toml", Settings)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[recipe]\nfsp = 2", "unknown key recipe.fsp; did you mean recipe.fps?"),
        ("fps = 2", "unknown key fps; did you mean recipe.fps?"),
        ("[archiv]", "did you mean archive?"),
        ("recipe.fps = 0", 'recipe.fps: 0 is neither "all" nor a number'),
        ("recipe.fps = nan", "recipe.fps"),
        ("recipe.fps = 1\nrecipe.FPS = 2", "given twice"),
        ('nightly.backlog_until = "25:00"', "nightly.backlog_until"),
        ('archive.roots = "~nosuchuser/a"', "archive.roots.0: there is no home folder for ~nosuchuser"),
        ('recipe.model = "~nosuchuser/a"', "recipe.model: there is no home folder"),
        ('archive.roots = [""]', "archive.roots.0: the path is empty"),
        ("[recipe", "is not TOML"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, message):
    with pytest.raises(IndexerError, match=re.escape(message)):
        read(tmp_path, text)


def test_a_file_as_people_type_it(tmp_path):
    text = '\ufeff[Archive]\r\nRoots = "videos"\r\n[recipe]\r\nFPS = "All"\r\nmin-score = "0.7"\r\nmodel = "./mine"'
    settings = read(tmp_path, text + '\r\n[runtime]\r\ndevice = "CPU"')
    assert settings.archive.roots == (tmp_path / "videos",)
    assert (settings.recipe.fps, settings.recipe.min_score, settings.runtime.device) == ("all", 0.7, "cpu")
    assert Path(settings.recipe.model) == tmp_path / "mine"


@pytest.mark.parametrize("typed", ["7", '"7"', '"7:00"', '"07:00"', "07:00:00"])
def test_the_hour_at_which_the_backlog_stops(tmp_path, typed):
    assert read(tmp_path, f"nightly.backlog_until = {typed}").nightly.backlog_until == time(7)


def test_the_example_names_every_setting_and_changes_none(tmp_path):
    example = (ROOT / "config/indexer.toml").read_text()
    assert read(tmp_path, example).model_dump() == Settings().model_dump()
    uncommented = read(tmp_path, re.sub(r"(?m)^# (?=\w+ = )", "", example)).model_dump(exclude_unset=True)
    named = {f"{table}.{key}" for table, keys in uncommented.items() for key in keys}
    assert named == {key for key in known_keys(Settings) if "." in key}
