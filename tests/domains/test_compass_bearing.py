import pytest

from grip_builders.compass_bearing.scenes import Journey, Scene
from worked import both_of, keys_of, reader_of


def map_of(north, **landmarks):
    return Scene(660, 600, (96, 96), north, landmarks, Journey("A", 80, "B"))


def test_north_to_the_right_by_hand():
    scene = map_of(90, A=(250, 250), B=(450, 250), C=(250, 520))
    keys, read = keys_of("compass_bearing", scene), reader_of("compass_bearing", scene)
    both = both_of("compass_bearing", scene)
    assert keys["open_closest_pair"] == {"pair": {"A", "B"}, "bearing": 0}
    assert [both("landmark_by_edge", edge=edge) for edge in ("right", "bottom")] == ["B", "C"]
    assert both("north_or_south", first="B", second="A") == "north"
    assert both("bearing", start="A", end="C") == pytest.approx(90, abs=1)
    assert both("turn", at="A", first="C", second="B") == {"side": "left", "angle": pytest.approx(90, abs=1)}
    assert keys["nearest_after_journey"] == read("nearest_after_journey", start="A", bearing=80, as_far_as="B") == "C"


def test_near_ties_change_the_open_question():
    isosceles = keys_of("compass_bearing", map_of(0, A=(250, 250), B=(450, 250), C=(250, 455)))
    assert isosceles["open_farthest_pair"]["pair"] == {"B", "C"}
    equilateral = keys_of("compass_bearing", map_of(0, A=(250, 250), B=(450, 250), C=(350, 423)))
    assert equilateral["open_bearing_a_to_b"] == 90
