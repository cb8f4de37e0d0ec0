"""Writes cues as an ELAN annotation file (EAF 3.0).

Each name has a tier. A mark's severity, comment and author are on tiers that depend on that one.
The file links no video, because a video's path can hold a patient's name.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import count
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from indexer.exports.cues import Cue

DOCUMENT = {
    "AUTHOR": "",
    "FORMAT": "3.0",
    "VERSION": "3.0",
    "xmlns:xsi": "http://www.w3.org/2001/XMLSchema-instance",
    "xsi:noNamespaceSchemaLocation": "http://www.mpi.nl/tools/elan/EAFv3.0.xsd",
}
DETAILS = ("severity", "comment", "author")
ASSOCIATION = "Symbolic_Association"
NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def tiers_of(cues: Sequence[Cue]) -> dict[str, list[Cue]]:
    """Returns the cues by tier. They must be in the order of time.

    A tier's annotations cannot overlap, so a name gets further tiers where its marks do.
    "[Mark]" keeps all titles apart: no mark's name has a capital, and no other name has a bracket.
    """
    tiers: dict[str, list[Cue]] = defaultdict(list)
    for cue in cues:
        title = f"{cue.name} [Mark]" if cue.is_mark else cue.name
        titles = (title if number == 1 else f"{title} [{number}]" for number in count(1))
        tiers[next(each for each in titles if not tiers[each] or tiers[each][-1].end_ms <= cue.start_ms)].append(cue)
    return tiers


def add_annotation(tier: Element, tag: str, value: str, **attributes: str) -> None:
    annotation = SubElement(SubElement(tier, "ANNOTATION"), tag, attributes)
    SubElement(annotation, "ANNOTATION_VALUE").text = value


def elan(operation: str, cues: Sequence[Cue]) -> str:
    root = Element("ANNOTATION_DOCUMENT", DOCUMENT, DATE=datetime.now(UTC).isoformat(timespec="seconds"))
    header = SubElement(root, "HEADER", TIME_UNITS="milliseconds")
    SubElement(header, "PROPERTY", NAME="operation").text = operation
    time_order = SubElement(root, "TIME_ORDER")
    # Each annotation has time slots of its own, so that moving one in ELAN moves no other.
    slots: dict[int, list[str]] = defaultdict(list)
    for number, time_ms in enumerate(sorted(edge for cue in cues for edge in (cue.start_ms, cue.end_ms)), start=1):
        SubElement(time_order, "TIME_SLOT", TIME_SLOT_ID=f"ts{number}", TIME_VALUE=str(time_ms))
        slots[time_ms].append(f"ts{number}")

    ids = (f"a{number}" for number in count(1))
    for title, own_cues in tiers_of(cues).items():
        tier = SubElement(root, "TIER", TIER_ID=title, LINGUISTIC_TYPE_REF="span")
        by_id = {next(ids): cue for cue in own_cues}
        for cue_id, cue in by_id.items():
            edges = {"TIME_SLOT_REF1": slots[cue.start_ms].pop(), "TIME_SLOT_REF2": slots[cue.end_ms].pop(0)}
            add_annotation(tier, "ALIGNABLE_ANNOTATION", cue.name, ANNOTATION_ID=cue_id, **edges)
        for detail in DETAILS:
            if values := {cue_id: value for cue_id, cue in by_id.items() if (value := getattr(cue, detail))}:
                tier = SubElement(
                    root, "TIER", TIER_ID=f"{title} {detail}", LINGUISTIC_TYPE_REF="detail", PARENT_REF=title
                )
                for cue_id, value in values.items():
                    add_annotation(tier, "REF_ANNOTATION", value, ANNOTATION_ID=next(ids), ANNOTATION_REF=cue_id)

    SubElement(root, "LINGUISTIC_TYPE", LINGUISTIC_TYPE_ID="span", TIME_ALIGNABLE="true")
    SubElement(root, "LINGUISTIC_TYPE", LINGUISTIC_TYPE_ID="detail", TIME_ALIGNABLE="false", CONSTRAINTS=ASSOCIATION)
    SubElement(root, "CONSTRAINT", STEREOTYPE=ASSOCIATION, DESCRIPTION="1-1 association with a parent annotation")
    ElementTree.indent(root)
    text = NOT_IN_XML.sub("\ufffd", ElementTree.tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'
