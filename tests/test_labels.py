import pytest

from grip_builders.shared.labels import Labeller, fanning_from
from grip_datasets.drawing.canvas import Canvas, boxes_touch
from grip_datasets.generation.randomness import Rejected


def test_a_label_takes_its_preferred_side_at_the_stated_gap():
    left, top, _, bottom = Labeller(Canvas(200, 200)).write((100, 100), "A", fanning_from(90), gaps=(12,))
    assert left == pytest.approx(112)
    assert top < 100 < bottom


def test_a_label_keeps_off_lines_and_earlier_labels():
    labeller = Labeller(Canvas(200, 200))
    labeller.avoid_line([(100, 100), (200, 100)])
    first, second = (labeller.write((100, 100), letter, fanning_from(90)) for letter in "AB")
    assert not any(boxes_touch(box, (100, 99, 200, 101), 3) for box in (first, second))
    assert not boxes_touch(first, second, 9)


def test_a_label_turns_away_from_a_rival_and_from_the_edge():
    assert Labeller(Canvas(200, 200)).write((100, 100), "A", (90, 270), rivals=[(140, 100)])[2] < 100
    assert Labeller(Canvas(200, 200)).write((190, 100), "A", (90, 270))[2] < 190


def test_no_clear_spot_rejects_the_scene():
    labeller = Labeller(Canvas(200, 200))
    labeller.avoid_discs([(100, 100)], 60)
    with pytest.raises(Rejected, match="no_room_for_label"):
        labeller.write((100, 100), "A", fanning_from(0))
