"""One colour for each instrument, the same in every picture and page. None of them looks like tissue."""

import zlib

COLOURS = {
    "Grasper": "#2f9bff",
    "Hook": "#00c896",
    "Bipolar": "#a970ff",
    "Scissors": "#f2c200",
    "Clipper": "#ff7ad9",
    "Irrigator": "#22d3ee",
    "Specimen-Bag": "#a3c940",
    "Needle-Holder": "#ff9330",
    "Other": "#9aa7b4",
}
SPARE = "#5b6cff", "#3fae49", "#c9a26b", "#d356ff", "#0e9aa7"
MARK_COLOURS = {None: "#7f93c9", "minor": "#e5b800", "major": "#f07c1e", "critical": "#e5283c"}  # by severity


def colour_of(instrument: str) -> str:
    return COLOURS.get(instrument) or SPARE[zlib.crc32(instrument.encode()) % len(SPARE)]


def mark_colour(severity: str | None) -> str:
    return MARK_COLOURS[severity]
