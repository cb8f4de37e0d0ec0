"""What each measure is called, its unit, what it means, and how to read it. Every screen and report uses this table."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from indexer.structures.clock import clock

CLOCK = "clock"
TOO_SHORT = "It rests on less than 10 s, which is too little for a rate."  # see store.min_rate_ms()
LONGER_IS_MORE = "It grows with the length of the stretch."


@dataclass(frozen=True)
class Measure:
    """One column of `archive.measures`."""

    column: str
    label: str
    unit: str
    meaning: str
    direction: str  # what a higher or lower value says; it is never a grade
    format: str  # a format specification, or CLOCK for milliseconds
    is_comparable: bool = True  # false for a total, which depends on how long the stretch is
    by_instrument: bool = True  # false if only the row of all instruments together has it
    reason_column: str | None = None  # the column that says why it is withheld

    def text(self, value: float) -> str:
        """Returns a value as it is shown, without its unit. A share has its percent sign."""
        return clock(round(value)) if self.format == CLOCK else format(value, self.format)

    def why_missing(self, row: Mapping[str, Any]) -> str | None:
        """Returns why a row of `archive.measures` has no value for this measure, or None if it has one."""
        if row[self.column] is not None:
            return None
        if row["instrument"] is not None and not self.by_instrument:
            return "It is measured only for all instruments together."
        return (self.reason_column and row[self.reason_column]) or TOO_SHORT

    def as_record(self) -> dict[str, Any]:
        """Returns the measure's description in a form that JSON can hold."""
        return asdict(self)


MEASURES = {
    measure.column: measure
    for measure in (
        Measure(
            "in_use_share",
            "Time in use",
            "of the analysed time",
            "For how much of the time an instrument is visible.",
            "Higher means that instruments are in view for longer.",
            ".0%",
        ),
        Measure(
            "idle_share",
            "Idle time",
            "of the analysed time",
            "For how much of the time no instrument is visible.",
            "Lower means fewer or shorter pauses.",
            ".0%",
            by_instrument=False,
        ),
        Measure(
            "changes_per_minute",
            "Changes of instrument",
            "per minute",
            "How often an instrument leaves the view and one of another type comes next.",
            "Lower means that the work is interrupted less often.",
            ".1f",
            by_instrument=False,
        ),
        Measure(
            "mean_speed",
            "Mean speed",
            "field diameters per second",
            "How fast an instrument's working end moves over the tissue, with its rests included.",
            "Higher is faster. Neither direction is better by itself.",
            ".3f",
            reason_column="motion_withheld",
        ),
        Measure(
            "sudden_per_minute",
            "Sudden movements",
            "per minute of an instrument",
            "How often an instrument speeds up sharply.",
            "Lower is calmer.",
            ".1f",
            reason_column="motion_withheld",
        ),
        Measure(
            "coordination",
            "Bimanual coordination",
            "correlation, -1 to 1",
            "How far the left and the right instrument speed up and slow down together.",
            "Near 1 they move together, near 0 independently, and below 0 in turns.",
            "z.2f",
            by_instrument=False,
            reason_column="coordination_withheld",
        ),
        Measure(
            "sparc",
            "Smoothness (SPARC)",
            "spectral arc length",
            "How much a typical movement is broken up into smaller ones.",
            "Nearer to 0 is smoother. One even reach has about -1.4.",
            ".2f",
            reason_column="smoothness_withheld",
        ),
        Measure(
            "ldlj",
            "Smoothness (log jerk)",
            "log dimensionless jerk",
            "How abruptly the speed changes within a typical movement.",
            "Nearer to 0 is smoother.",
            ".2f",
            reason_column="smoothness_withheld",
        ),
        Measure(
            "measured_share",
            "Motion measured",
            "of the time in use",
            "For how much of an instrument's time in view its motion could be followed.",
            "Higher means that the measures of motion miss less.",
            ".0%",
            is_comparable=False,
            reason_column="motion_withheld",
        ),
        Measure(
            "in_use_ms",
            "Total time in use",
            "h:mm:ss",
            "For how long an instrument is visible.",
            LONGER_IS_MORE,
            CLOCK,
            is_comparable=False,
        ),
        Measure(
            "idle_ms",
            "Total idle time",
            "h:mm:ss",
            "For how long no instrument is visible.",
            LONGER_IS_MORE,
            CLOCK,
            is_comparable=False,
            by_instrument=False,
        ),
        Measure(
            "changes",
            "All changes of instrument",
            "changes",
            "How many changes of instrument there are.",
            LONGER_IS_MORE,
            ",.0f",
            is_comparable=False,
            by_instrument=False,
        ),
        Measure(
            "path_length",
            "Path length",
            "field diameters",
            "How far the working ends travel over the tissue in all.",
            "For the same task, shorter is more economical.",
            ",.1f",
            is_comparable=False,
            reason_column="motion_withheld",
        ),
        Measure(
            "sudden_movements",
            "All sudden movements",
            "movements",
            "How many sudden movements there are.",
            LONGER_IS_MORE,
            ",.0f",
            is_comparable=False,
            reason_column="motion_withheld",
        ),
    )
}
