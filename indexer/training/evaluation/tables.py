"""Scores as tables, for the card and the page."""

from indexer.structures.recipe import ModelSpec
from indexer.training.evaluation.scores import TITLES, SetScores

Table = list[list[str]]  # the first row is the header

PAPERS_CAVEAT = "The papers' figures come from other test sets, so they are a guide and not a like-for-like comparison."
DETECTION_PAPER, SEGMENTATION_PAPER = "*detection paper*", "*segmentation paper*"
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
PAPER_RECOVERY = {"without recovery": (0.957, 0.767, 0.851), "with recovery": (0.951, 0.805, 0.871)}


def figure(value: float | None) -> str:
    return "" if value is None else f"{value:.3f}"


def typed_table(spec: ModelSpec, scores: list[SetScores]) -> Table:
    types = [name for name in spec.types if any(name in row for item in scores for row in item.curves.values())]
    rows = [
        [
            item.name,
            TITLES[measure],
            figure(item.mean(measure)),
            *(figure(row[n].ap if n in row else None) for n in types),
        ]
        for item in scores
        for measure, row in item.curves.items()
        if not measure.startswith("any")
    ]
    if any("tip_ap50" in item.curves for item in scores):
        figures = [PAPER_MEANS["presence_ap"], *map(PAPER_PRESENCE.get, types)]
        rows.append([DETECTION_PAPER, TITLES["presence_ap"], *map(figure, figures)])
    if any("mask_ap50" in item.curves for item in scores):
        rows.append([SEGMENTATION_PAPER, TITLES["mask_ap50"], figure(PAPER_MEANS["mask_ap50"]), *[""] * len(types)])
    return [["Set", "Measure", "Mean", *types], *rows]


def untyped_table(scores: list[SetScores]) -> Table:
    measures = [measure for measure in TITLES if measure.startswith("any")]
    rows = [
        [item.name, *(figure(item.mean(measure)) for measure in measures), "{} of {}".format(*item.empty_frames)]
        for item in scores
        if measures[0] in item.curves
    ]
    paper = [SEGMENTATION_PAPER, *(figure(PAPER_MEANS[measure]) for measure in measures), ""]
    header = ["Set", *(TITLES[measure].partition(",")[0] for measure in measures), "Empty frames that get a find"]
    return [header, *rows, *[paper] * bool(rows)]


def recovery_table(item: SetScores) -> Table:
    types = [name for name in item.sequences["with recovery"] if name != "all"]
    rows = [
        [
            way,
            measure,
            *(figure(rates.get(name, {}).get(measure)) for name in ("all", *types)),
            figure(PAPER_RECOVERY.get(way, [None] * 3)[place]),
        ]
        for way, rates in item.sequences.items()
        for place, measure in enumerate(rates["all"])
    ]
    return [["Way", "Measure", "All", *types, DETECTION_PAPER], *rows]


def score_tables(spec: ModelSpec, scores: list[SetScores]) -> dict[str, Table]:
    tables = {"By type": typed_table(spec, scores), "Any instrument": untyped_table(scores)}
    for item in scores:
        if item.sequences:
            tables[f"Types present in {item.sequence_frames} tracked frames of {item.name}"] = recovery_table(item)
    return {title: table for title, table in tables.items() if len(table) > 1}
