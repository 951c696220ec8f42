from itertools import pairwise

from grip_builders.line_intersection import DOMAIN, strips
from grip_builders.line_intersection.one_grid import Scene, crossings
from grip_builders.line_intersection.strips import Pair
from grip_builders.shared.geometry import distance_to_segment
from grip_builders.shared.graph_paper import GraphPaper
from grip_datasets.generation.randomness import Stream
from worked import both_of, keys_of, reader_of

RED, BLUE = ((0, 2), (6, 8), (12, 4), (18, 10)), ((0, 6), (18, 6))


def test_a_zigzag_across_a_level_line_by_hand():
    assert crossings(RED, BLUE) == [4, 9, 14]
    scene = Scene(GraphPaper(30, 30, 36, 18, 12), RED, BLUE, 10.5, rise=3)
    keys, read = keys_of("line_intersection", scene), reader_of("line_intersection", scene)
    both = both_of("line_intersection", scene)
    assert keys["open_crossings"] == read("open_crossings") == {"crossings": 3, "higher_at_left": "blue"}
    assert keys["crossings_left_of_upright"] == read("crossings_left_of_upright") == 2
    assert keys["crossings_after_move"] == read("crossings_after_move", direction="up", squares=3) == 1
    assert (both("segment_count", colour="red"), both("segment_count", colour="blue")) == (3, 1)


def test_no_bend_comes_near_the_other_line_before_or_after_the_move():
    for index in range(25):
        scene = DOMAIN.design_at(3).sample(Stream("bends", index), DOMAIN.rungs[3])
        for rise in (0, scene.rise):
            red = [(x, y + rise) for x, y in scene.red]
            for own, other in ((red, scene.blue), (scene.blue, red)):
                assert min(distance_to_segment(bend, *leg) for bend in own for leg in pairwise(other)) > 0.3


def test_two_grids_add_up_by_hand():
    level = ((0, 6), (18, 6))
    scene = strips.Scene((Pair(RED, level), Pair(((0, 9), (9, 1), (18, 2)), level)), rise=3)
    keys, read = keys_of("line_intersection", scene, rung=5), reader_of("line_intersection", scene, rung=5)
    both = both_of("line_intersection", scene, rung=5)
    assert keys["crossings_in_all_grids"] == read("crossings_in_all_grids") == 4
    assert keys["crossings_on_slope"] == read("crossings_on_slope", way="up") == 2
    assert keys["all_crossings_after_move"] == read("all_crossings_after_move", direction="up", squares=3) == 2
    assert both("start_in_top_grid", colour="red") == 2
    assert both("higher_in_top_grid", edge="right") == "red"
