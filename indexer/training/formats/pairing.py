"""Finds the rectangle and the outline that describe the same instrument.

Label Studio's converter turns each COCO object into a rectangle, and a polygon for each piece of its mask. Its exports
list them as separate objects. A person may have corrected the polygon and left the rectangle as it was.
"""

from typing import NamedTuple

from indexer.structures.geometry import Box
from indexer.structures.names import name_key
from indexer.training.formats.shapes import Shape, outline

SAME_BOX_IOU = 0.9  # from here on, two shapes are one instrument even if their names differ
MIN_SHARE_INSIDE = 0.5  # of the smaller box, for two shapes with the same name


class Instrument(NamedTuple):
    """The shapes of one instrument. It has at least one of the two."""

    rectangle: Shape | None
    outline: Shape | None


def pair_shapes(shapes: list[Shape]) -> list[Instrument]:
    """Returns each instrument in one image once."""
    rectangles = [shape for shape in shapes if not shape.is_outline]
    outlines = [shape for shape in shapes if shape.is_outline]
    if not rectangles or not outlines:
        return unpaired(shapes)

    pieces = best_outlines(rectangles, outlines)
    add_further_pieces(pieces, rectangles, outlines)
    instruments = []
    for index, rectangle in enumerate(rectangles):
        own = [outlines[piece] for piece in sorted(pieces.get(index, []))]
        instruments.append(Instrument(rectangle, joined(own) if own else None))
    taken = {piece for own in pieces.values() for piece in own}
    return instruments + unpaired([shape for index, shape in enumerate(outlines) if index not in taken])


def unpaired(shapes: list[Shape]) -> list[Instrument]:
    """Returns an instrument for each shape."""
    return [Instrument(None, shape) if shape.is_outline else Instrument(shape, None) for shape in shapes]


def best_outlines(rectangles: list[Shape], outlines: list[Shape]) -> dict[int, list[int]]:
    """Gives each rectangle the outline that fits it best, if one fits. Both are given by their positions."""
    candidates = []
    for rectangle_index, rectangle in enumerate(rectangles):
        for outline_index, shape in enumerate(outlines):
            iou = rectangle.box.iou(shape.box)
            same_name = has_same_name(rectangle, shape)
            inside = max(share_inside(shape.box, rectangle.box), share_inside(rectangle.box, shape.box))
            if iou >= SAME_BOX_IOU or (same_name and inside >= MIN_SHARE_INSIDE):
                candidates.append((same_name, iou, rectangle_index, outline_index))
    pieces: dict[int, list[int]] = {}
    taken = set()
    for *_, rectangle_index, outline_index in sorted(candidates, reverse=True):
        if rectangle_index not in pieces and outline_index not in taken:
            pieces[rectangle_index] = [outline_index]
            taken.add(outline_index)
    return pieces


def add_further_pieces(pieces: dict[int, list[int]], rectangles: list[Shape], outlines: list[Shape]) -> None:
    """Adds the other polygons of an instrument that tissue cuts into pieces.

    Such a polygon lies in the rectangle, and stands next to the instrument's other polygons in the file. A polygon
    that a person has drawn for another instrument stands at the file's end.
    """
    taken = {piece for own in pieces.values() for piece in own}
    for rectangle_index, own in pieces.items():
        rectangle, best = rectangles[rectangle_index], own[0]
        if not outlines[best].polygons:
            continue
        for step in (-1, 1):
            index = best + step
            while 0 <= index < len(outlines) and index not in taken and is_piece(outlines[index], rectangle):
                own.append(index)
                taken.add(index)
                index += step


def is_piece(shape: Shape, rectangle: Shape) -> bool:
    is_inside = share_inside(shape.box, rectangle.box) >= MIN_SHARE_INSIDE
    return bool(shape.polygons) and is_inside and has_same_name(shape, rectangle)


def joined(pieces: list[Shape]) -> Shape:
    if len(pieces) == 1:
        return pieces[0]
    return outline(pieces[0].label, [polygon for piece in pieces for polygon in piece.polygons])


def share_inside(box: Box, other: Box) -> float:
    return box.overlap(other) / (box.width * box.height)


def has_same_name(first: Shape, second: Shape) -> bool:
    return name_key(first.label) == name_key(second.label)
