"""Scores as tables, for the card and the page."""

from indexer.structures.recipe import ModelSpec
from indexer.training.evaluation.scores import TITLES, SetScores, is_for_any_instrument

Table = list[list[str]]  # the first row is the header

PAPERS_CAVEAT = "The papers' figures come from other test sets, so they are a guide and not a like-for-like comparison."
DETECTION_PAPER = "*detection paper*"
SEGMENTATION_PAPER = "*segmentation paper*"
PAPER_PRESENCE = {
    "Grasper": 0.921,
    "Bipolar": 0.823,
    "Hook": 0.859,
    "Scissors": 0.812,
    "Clipper": 0.853,
    "Irrigator": 0.829,
    "Specimen-Bag": 0.832,
}
PAPER_MEANS = {
    "presence_ap": 0.847,
    "mask_ap50": 0.613,
    "any_mask_ap50": 0.814,
    "any_mask_ap": 0.543,
    "any_box_ap50": 0.831,
}
PAPER_RECOVERY = {
    "without recovery": {"precision": 0.957, "recall": 0.767, "f1": 0.851},
    "with recovery": {"precision": 0.951, "recall": 0.805, "f1": 0.871},
}


def figure(value: float | None) -> str:
    """Returns a score as a cell, which is empty if there is no score."""
    return "" if value is None else f"{value:.3f}"


def typed_table(spec: ModelSpec, scores: list[SetScores]) -> Table:
    """Returns the AP of each type, with a row for each set and measure."""
    scored = {name for item in scores for curves in item.curves.values() for name in curves}
    types = [name for name in spec.types if name in scored]
    table = [["Set", "Measure", "Mean", *types]]
    for item in scores:
        for measure, curves in item.curves.items():
            if not is_for_any_instrument(measure):
                cells = [figure(curves[name].ap) if name in curves else "" for name in types]
                table.append([item.name, TITLES[measure], figure(item.mean(measure)), *cells])
    if any("tip_ap50" in item.curves for item in scores):
        cells = [figure(PAPER_PRESENCE.get(name)) for name in types]
        table.append([DETECTION_PAPER, TITLES["presence_ap"], figure(PAPER_MEANS["presence_ap"]), *cells])
    if any("mask_ap50" in item.curves for item in scores):
        cells = [""] * len(types)
        table.append([SEGMENTATION_PAPER, TITLES["mask_ap50"], figure(PAPER_MEANS["mask_ap50"]), *cells])
    return table


def untyped_table(scores: list[SetScores]) -> Table:
    """Returns the AP for instruments of any type, with a row for each set of masks."""
    measures = [measure for measure in TITLES if is_for_any_instrument(measure)]
    titles = [TITLES[measure].removesuffix(", any instrument") for measure in measures]
    table = [["Set", *titles, "Empty frames with a detection"]]
    for item in scores:
        if measures[0] in item.curves:
            with_detection, empty = item.empty_frames
            cells = [figure(item.mean(measure)) for measure in measures]
            table.append([item.name, *cells, f"{with_detection} of {empty}"])
    if len(table) > 1:
        cells = [figure(PAPER_MEANS[measure]) for measure in measures]
        table.append([SEGMENTATION_PAPER, *cells, ""])
    return table


def recovery_table(item: SetScores) -> Table:
    """Returns precision, recall and F1 on sequences, with recovery and without it."""
    types = [name for name in item.sequences["with recovery"] if name != "all"]
    table = [["Method", "Measure", "All", *types, DETECTION_PAPER]]
    for method, rates in item.sequences.items():
        for measure in rates["all"]:
            cells = [figure(rates.get(name, {}).get(measure)) for name in ("all", *types)]
            paper = PAPER_RECOVERY.get(method, {}).get(measure)
            table.append([method, measure, *cells, figure(paper)])
    return table


def score_tables(spec: ModelSpec, scores: list[SetScores]) -> dict[str, Table]:
    """Returns the tables that have any rows, by their titles."""
    tables = {"By type": typed_table(spec, scores), "Any instrument": untyped_table(scores)}
    for item in scores:
        if item.sequences:
            subject = "Instances" if "any_mask_ap50" in item.curves else "Types present"
            tables[f"{subject} in {item.sequence_frames} tracked frames of {item.name}"] = recovery_table(item)
    return {title: table for title, table in tables.items() if len(table) > 1}
