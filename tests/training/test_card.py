"""The shipped model's card tells the truth: each score in it is measured again."""

import re
from statistics import fmean

import pytest

from indexer.training.datasets import read_sets
from indexer.training.evaluation.scores import score_sets
from indexer.training.evaluation.tables import score_tables
from indexer.training.plan import Plan
from indexer.utils.packaged import DEFAULT_MODEL

# Processors round differently. With OpenVINO held to AVX2, or to AVX-512 without bfloat16, a score over all types moved
# by at most 0.012, and the score of one type by at most 0.022.
TOLERANCE = 0.015
TOLERANCE_FOR_ONE_TYPE = 0.03
TOLERANCE_IN_FRAMES = 1


@pytest.fixture(scope="module")
def scores(detector, data):
    sets = read_sets(Plan.read(DEFAULT_MODEL / "training.toml"), data, ["test"])
    return score_sets(detector, sets, "test")


def tables_in_card():
    """Returns the rows of each table of scores, by its title."""
    card = (DEFAULT_MODEL / "README.md").read_text()
    tables = {}
    for title, text in re.findall(r"(?m)^### (.*)\n\n((?:\|.*\n)+)", card):
        header, _, *rows = text.splitlines()
        tables[title] = [[cell.strip() for cell in row.split("|")[1:-1]] for row in (header, *rows)]
    return tables


def agrees(stated, measured, tolerance):
    if re.fullmatch(r"\d\.\d+", stated) and measured:
        return abs(float(stated) - float(measured)) <= tolerance
    if re.fullmatch(r"\d+ of \d+", stated):
        stated_count, stated_total = stated.split(" of ")
        count, total = measured.split(" of ")
        return total == stated_total and abs(int(count) - int(stated_count)) <= TOLERANCE_IN_FRAMES
    return stated == measured


def test_every_score_in_the_card_is_measured_again(detector, scores):
    stated_tables = tables_in_card()
    measured_tables = score_tables(detector.spec, scores)
    assert list(stated_tables) == list(measured_tables)
    differences = []
    for title, (header, *measured_rows) in measured_tables.items():
        stated_header, *stated_rows = stated_tables[title]
        # A type that is labelled nowhere gets a column from one false detection, which "All" counts too.
        assert set(header) - set(stated_header) <= set(detector.spec.types)
        for stated_row, measured_row in zip(stated_rows, measured_rows, strict=True):
            measured_cells = dict(zip(header, measured_row, strict=True))
            for column, stated in zip(stated_header, stated_row, strict=True):
                measured = measured_cells[column]
                tolerance = TOLERANCE_FOR_ONE_TYPE if column in detector.spec.types else TOLERANCE
                if not agrees(stated, measured, tolerance):
                    differences.append(f"{title}, {stated_row[:2]}, {column}: {stated} in the card, {measured} now")
    assert differences == []


def test_the_shipped_model_meets_its_targets(scores):
    by_name = {item.name: item for item in scores}
    assert by_name["m2cai16"].mean("tip_ap50") >= 0.80
    assert fmean(by_name[name].mean("any_mask_ap50") for name in ("cholecseg8k", "endoscapes", "robustmis")) >= 0.77
    assert (DEFAULT_MODEL / "weights.safetensors").stat().st_size < 10e6
