"""The shipped model's card tells the truth."""

import json

import numpy as np
import pytest

from indexer.utils.packaged import DEFAULT_MODEL


def test_the_shipped_model_meets_its_targets_and_its_card_is_true(site, data):
    scores = json.loads(site.run("evaluate", data).stdout)
    masks = {name: scores[name]["any_mask_ap50"] for name in ("cholecseg8k", "endoscapes", "robustmis")}
    assert scores["m2cai16"]["tip_ap50"]["mean"] >= 0.80 and np.mean(list(masks.values())) >= 0.77
    rows = [line.strip("| ").split(" | ") for line in (DEFAULT_MODEL / "README.md").read_text().splitlines()]
    assert {row[0]: float(row[1]) for row in rows if len(row) == 5 and row[0] in masks} == pytest.approx(
        masks, abs=0.02
    )
    assert (DEFAULT_MODEL / "weights.safetensors").stat().st_size < 10e6
