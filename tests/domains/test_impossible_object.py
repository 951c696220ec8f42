from itertools import combinations, product

from grip_builders.impossible_object import Beam, Scene, is_possible
from worked import keys_of, reader_of

# A and C run across, and B and D run down, like a noughts-and-crosses board.
BOARD = (
    Beam("red", (80, 220), (620, 220)),
    Beam("green", (460, 70), (460, 570)),
    Beam("blue", (620, 420), (80, 420)),
    Beam("yellow", (240, 570), (240, 70)),
)


def both(crossings, named):
    scene = Scene(700, 640, BOARD, crossings, named)
    return keys_of("impossible_object", scene), reader_of("impossible_object", scene)


def test_a_basket_weave_is_impossible_until_one_crossing_is_reversed():
    keys, read = both(((0, 1), (1, 2), (2, 3), (3, 0)), (3, 0))
    assert keys["beam_count"] == read("beam_count") == 4
    assert read("beam_in_front", first="A", second="D") == "D"
    assert keys["open_crossings_and_possible"] == read("open_crossings_and_possible")
    assert read("open_crossings_and_possible") == {"crossings": 4, "possible": "no"}
    assert keys["possible_after_reversal"] == read("possible_after_reversal", first="A", second="D") == "yes"


def test_only_the_crossing_that_closes_a_loop_spoils_a_pile():
    keys, read = both(((0, 1), (1, 2), (2, 3), (0, 3)), (0, 3))
    assert keys["is_possible"] == read("is_possible") == "yes"
    assert keys["possible_after_reversal"] == read("possible_after_reversal", first="A", second="D") == "no"
    assert read("possible_after_reversal", first="B", second="C") == "yes"


def test_four_beams_that_all_cross_have_one_possible_weave_for_each_order():
    weaves = product(*((pair, pair[::-1]) for pair in combinations(range(4), 2)))
    assert sum(map(is_possible, weaves)) == 24
