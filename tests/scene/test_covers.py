from indexer.scene.covers import MAX_HOLD_FRAMES, MIN_HOLD_FRAMES, HeldCovers
from indexer.structures.geometry import Box

LINE = Box(0.1, 0.8, 0.5, 0.86)


def frames_held_after(found):
    covers = HeldCovers()
    for boxes in found:
        covers.update(boxes)
    count = 0
    while covers.update([]) or covers.boxes:
        count += 1
    return count


def test_a_cover_outlasts_its_text_for_as_long_as_it_was_needed_within_limits():
    assert [frames_held_after([[LINE]] * count) for count in (1, 20, 500)] == [MIN_HOLD_FRAMES, 20, MAX_HOLD_FRAMES]


def test_a_box_that_trembles_keeps_one_cover_and_one_that_grows_gets_another():
    covers = HeldCovers()
    for shift in (0, 0.002, -0.002):
        covers.update([LINE.moved(shift, 0)])
    assert covers.boxes == [LINE]
    covers.update([LINE._replace(x1=0.6)])
    assert covers.boxes == [LINE, LINE._replace(x1=0.6)]


def test_a_line_stays_covered_while_a_part_of_it_is_found():
    covers = HeldCovers()
    for box in [LINE] * 5 + [LINE._replace(x1=0.2)] * 2 * MAX_HOLD_FRAMES:
        covers.update([box])
    assert LINE in covers.boxes
