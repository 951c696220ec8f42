from statistics import fmean

from grip_builders.overlap_circles import DOMAIN
from grip_builders.overlap_circles.circles import Circle, Scene
from grip_builders.overlap_circles.few import depth
from grip_datasets.generation.randomness import Stream
from worked import both_of, keys_of, reader_of


def test_a_chain_and_a_loner_by_hand():
    circles = (Circle((150, 150), 80), Circle((250, 150), 40), Circle((320, 150), 60), Circle((580, 580), 30))
    scene = Scene(700, circles)
    keys, read = keys_of("overlap_circles", scene), reader_of("overlap_circles", scene)
    assert keys["open_circle_sizes"] == read("open_circle_sizes") == {"circles": 4, "above_mean_radius": 2}
    assert keys["any_circle_clear"] == read("any_circle_clear") == "yes"
    assert keys["clustered_or_spread"] == read("clustered_or_spread") == "spread"
    assert keys["pairs_without_largest"] == read("pairs_without_largest") == 1


def test_three_circles_can_overlap_in_pairs_with_no_common_point():
    corners = ((0, 0), (100, 0), (50, 86.6))
    assert depth([Circle(corner, 53) for corner in corners]) == 2
    assert depth([Circle(corner, 62) for corner in corners]) == 3


def test_sampled_scenes_keep_their_margins():
    for index in range(40):
        circles = DOMAIN.design_at(4).sample(Stream("margins", index), DOMAIN.rungs[4]).circles
        mean = fmean(circle.radius for circle in circles)
        assert min(abs(circle.radius / mean - 1) for circle in circles) > 0.08
        assert depth(circles) <= 4


def test_a_crowd_of_two_chains_by_hand():
    chains = [Circle((100 + 60 * step, y), 40) for y in (150, 400) for step in range(7)]
    scene = Scene(700, (*chains, Circle((545, 400), 65)))
    keys, read = keys_of("overlap_circles", scene, rung=5), reader_of("overlap_circles", scene, rung=5)
    both = both_of("overlap_circles", scene, rung=5)
    assert keys["overlapping_pairs"] == read("overlapping_pairs") == 13
    assert keys["pairs_without_largest"] == read("pairs_without_largest") == 12
    assert both("circles_with_partners", partners=2) == 11
