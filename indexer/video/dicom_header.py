"""Reads what a DICOM header says about its video. Nothing that identifies the patient is read out."""

import re
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from itertools import accumulate
from typing import Any

from indexer.video.dates import NOON, is_plausible

MICROSECOND = Fraction(1, 1_000_000)
MAX_FRAME_MS = 1e6
FRAME_TIME_TAG = 0x0018_1063
VIDEO_CLASSES = {f"1.2.840.10008.5.1.4.1.1.77.1.{kind}.1" for kind in (1, 2, 4)}  # endoscope, microscope, camera
# In order of trust. Each is a date and a time, or one attribute that holds both.
DATE_ATTRIBUTES = (
    ("ContentDate", "ContentTime"),
    ("AcquisitionDateTime", None),
    ("AcquisitionDate", "AcquisitionTime"),
    ("SeriesDate", "SeriesTime"),
    ("StudyDate", "StudyTime"),
    ("InstanceCreationDate", "InstanceCreationTime"),
)
DATE_AND_TIME = re.compile(r"(\d{8})(\d{0,6})\d*([+-]\d{4})?")


@dataclass(frozen=True)
class FrameTimes:
    """When each frame is shown, in microseconds."""

    period: float
    listed: tuple[float, ...] = (0,)  # the times of the first frames; later frames follow at the period

    def of(self, frame_index: int) -> int:
        """Returns the time of that frame."""
        known = min(frame_index, len(self.listed) - 1)
        return round(self.listed[known] + (frame_index - known) * self.period)


def numbers(header: Any, keyword: str) -> list[float]:
    """Returns the values of a numeric attribute. An attribute that is absent or malformed has none."""
    try:
        if keyword not in header or header[keyword].is_empty:
            return []
        element = header[keyword]
        return [float(value) for value in element.value] if element.VM > 1 else [float(element.value)]
    except (ValueError, TypeError):
        return []


def frame_count(header: Any) -> int:
    return int(max([1.0, *numbers(header, "NumberOfFrames")]))


def frame_times(header: Any) -> FrameTimes | None:
    """Returns the timing that the header states. The times of acquisition come before the rates for display."""
    periods_ms = numbers(header, "FrameTime")
    for keyword in ("CineRate", "RecommendedDisplayFrameRate"):
        periods_ms += [1000 / rate for rate in numbers(header, keyword) if rate > 0]
    periods_ms = [period for period in periods_ms if 0 < period < MAX_FRAME_MS]

    steps_ms = numbers(header, "FrameTimeVector")[1:]  # the first is always 0
    has_vector = bool(steps_ms) and all(0 < step < MAX_FRAME_MS for step in steps_ms)
    prefers_period = bool(periods_ms) and header.get("FrameIncrementPointer") == FRAME_TIME_TAG
    if has_vector and not prefers_period:
        median_ms = sorted(steps_ms)[len(steps_ms) // 2]
        return FrameTimes(1000 * median_ms, tuple(accumulate((1000 * step for step in steps_ms), initial=0.0)))
    return FrameTimes(1000 * periods_ms[0]) if periods_ms else None


def is_moving_picture(header: Any) -> bool:
    """Returns whether the frames follow each other in time, unlike the slices of a scan."""
    if frame_count(header) < 2:
        return False
    return header.get("SOPClassUID") in VIDEO_CLASSES or header.get("Modality") == "ES" or bool(frame_times(header))


def pixel_aspect(header: Any) -> float | None:
    """Returns a pixel's width divided by its height, if the header says that pixels are not square."""
    for keyword in ("PixelAspectRatio", "PixelSpacing", "ImagerPixelSpacing"):
        sides = numbers(header, keyword)
        if len(sides) == 2 and min(sides) > 0:
            height, width = sides
            return None if width == height else width / height
    return None


def recording_date(header: Any) -> datetime | None:
    """Returns the first plausible date. It is in local time only if the header names no time zone."""
    header_zone = str(header.get("TimezoneOffsetFromUTC") or "").strip()
    if not re.fullmatch(r"[+-]\d{4}", header_zone):
        header_zone = ""
    for date_keyword, time_keyword in DATE_ATTRIBUTES:
        text = str(header.get(date_keyword) or "")
        if text and time_keyword:
            text += str(header.get(time_keyword) or "")
        # Old devices write 2019.03.04 and 10:15:00.
        match = DATE_AND_TIME.fullmatch(re.sub(r"[.: ]", "", text))
        if not match:
            continue
        day, time, own_zone = match.groups()
        time = (time or str(NOON)).ljust(6, "0")
        try:
            moment = datetime.fromisoformat(f"{day}T{time}{own_zone or header_zone}").astimezone()
        except (ValueError, OverflowError):
            continue
        if is_plausible(moment):
            return moment
    return None
