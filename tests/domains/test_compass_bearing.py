import math

import pytest

from grip_builders.compass_bearing import DOMAIN, beacons, signposts
from grip_builders.compass_bearing.scenes import Journey, Scene
from grip_builders.shared.geometry import angle_apart, bearing_of
from grip_builders.shared.numbered_grid import NumberedGrid
from grip_datasets.generation import Stream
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


def test_a_tour_with_north_to_the_right_by_hand():
    # Clockwise round two rows of four. The detour goes from the second of the top row straight down.
    places = [(x, 80) for x in (220, 320, 420, 520)] + [(x, 180) for x in (520, 420, 320, 220)]
    tour = tuple(map(signposts.Landmark, (3, 8, 1, 6, 2, 7, 5, 4), places))
    both = both_of("compass_bearing", signposts.Scene(600, 260, (90, 90), 90, tour, (1, 6)), rung=5)
    assert [both("printed_bearing", start=start) for start in (3, 6, 2, 4)] == [0, 90, 180, 270]
    assert both("next_landmark", start=3) == 8  # 1 and 6 are in line too, but farther
    assert both("journey_end", start=1, legs=4) == 5
    assert both("legs_between", start=7, end=1) == 5
    assert both("journey_end_after_change", start=3, changed=8, bearing=90, legs=3) == 4
    assert both("open_journey_end", start=5, legs=3) == 8


@pytest.mark.parametrize("rung", [5, 8])
def test_no_other_landmark_is_near_the_line_of_a_leg(rung):
    scene = signposts.sample(Stream("legs"), DOMAIN.rungs[rung])
    for start, end in [scene.detour, *((place, place + 1) for place in range(len(scene.tour)))]:
        here, there, heading = scene.stop(start).at, scene.stop(end).at, scene.bearing(start, end) + scene.north
        within = [at for _, at in scene.tour if 0 < math.dist(here, at) < 1.29 * math.dist(here, there)]
        assert [at for at in within if angle_apart(bearing_of(here, at), heading) < 20] == [there]


def test_legs_end_at_the_third_coloured_landmark_by_hand():
    # North is to the right. The journey goes along row 1, down column 6 and back along a diagonal.
    others = [(1, 2), (1, 4), (1, 7), (2, 6), (4, 6), (4, 5), (3, 4), (3, 3), (2, 3)]
    landmarks = (((1, 1), 90), ((1, 6), 180), ((5, 6), 315), *((cell, 0) for cell in others))
    scene = beacons.Scene(NumberedGrid(7, 70, (0, 0)), 90, tuple(beacons.COLOURS), landmarks, ())
    assert [scene.legs[cell][heading] for cell, heading in landmarks[:3]] == [(1, 6), (5, 6), (2, 3)]
    assert [scene.colour(cell) for cell, _ in landmarks[:3]] == ["red", "green", "brown"]
    read = reader_of("compass_bearing", scene, rung=9)
    assert read("bearing_of_colour", row=5, column=6) == 225
    assert read("way_on_page", row=5, column=6) == "up-left"
    assert read("journey_end_cell", row=1, column=1, legs=3) == {"row": 2, "column": 3}
    assert read("legs_between_cells", row=1, column=1, to_row=5, to_column=6) == 2
    change = {"changed_row": 1, "changed_column": 6, "bearing": 180}
    assert read("journey_end_cell_after_change", row=1, column=1, legs=2, **change) == {"row": 1, "column": 1}
