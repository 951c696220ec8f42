from dataclasses import replace
from itertools import combinations, product

from grip_builders.impossible_object import heap, trellis
from grip_builders.impossible_object.beams import Beam, is_possible
from grip_builders.impossible_object.lattice import lay_ring, weave
from grip_datasets.generation.randomness import Stream
from worked import both_of, keys_of, reader_of

# A and C run across, and B and D run down, like a noughts-and-crosses board.
BOARD = (
    Beam("red", (80, 220), (620, 220)),
    Beam("green", (460, 70), (460, 570)),
    Beam("blue", (620, 420), (80, 420)),
    Beam("yellow", (240, 570), (240, 70)),
)


def worked_out(crossings, named):
    scene = heap.Scene(700, 640, BOARD, crossings, named)
    return (
        keys_of("impossible_object", scene),
        reader_of("impossible_object", scene),
        both_of("impossible_object", scene),
    )


def test_a_basket_weave_is_impossible_until_one_crossing_is_reversed():
    keys, read, both = worked_out(((0, 1), (1, 2), (2, 3), (3, 0)), (3, 0))
    assert keys["beam_count"] == read("beam_count") == 4
    assert both("beam_in_front", first="A", second="D") == "D"
    assert keys["open_crossings_and_possible"] == read("open_crossings_and_possible")
    assert both("open_crossings_and_possible") == {"crossings": 4, "possible": "no"}
    assert keys["possible_after_reversal"] == read("possible_after_reversal", first="A", second="D") == "yes"


def test_only_the_crossing_that_closes_a_loop_spoils_a_pile():
    keys, read, both = worked_out(((0, 1), (1, 2), (2, 3), (0, 3)), (0, 3))
    assert keys["is_possible"] == read("is_possible") == "yes"
    assert keys["possible_after_reversal"] == read("possible_after_reversal", first="A", second="D") == "no"
    *_, both = worked_out(((0, 1), (1, 2), (2, 3), (0, 3)), (1, 2))
    assert both("possible_after_reversal", first="B", second="C") == "yes"


def test_four_beams_that_all_cross_have_one_possible_weave_for_each_order():
    weaves = product(*((pair, pair[::-1]) for pair in combinations(range(4), 2)))
    assert sum(map(is_possible, weaves)) == 24


def test_a_trellis_by_hand():
    # Beams 1 to 4 form a loop, and beam 5 lies upright in front of beam 1 alone.
    board = (*BOARD, Beam("green", (350, 120), (350, 320)))
    beams = tuple(replace(beam, colour="red" if beam.start[1] == beam.end[1] else "blue") for beam in board)
    scene = trellis.Scene(
        700, 640, beams, ((0, 1), (1, 2), (2, 3), (3, 0), (4, 0)), (3, 0), loop=(0, 1, 2, 3), buried=1
    )
    keys, read = keys_of("impossible_object", scene, rung=5), reader_of("impossible_object", scene, rung=5)
    both = both_of("impossible_object", scene, rung=5)
    assert keys["beams_in_loop"] == read("beams_in_loop") == set("1234")
    assert keys["open_crossings_and_loop"] == read("open_crossings_and_loop") == {"crossings": 5, "loop": set("1234")}
    assert keys["beams_before_after_reversal"] == 2
    assert both("beams_before_after_reversal", first="1", second="4", beam="2") == 2


def test_a_trellis_has_no_loop_but_its_ring():
    rng = Stream("trellis")
    laid = rng.retry(lambda: lay_ring(rng, (25, 18), 12))
    laid.fill(rng, 40)
    assert is_possible(weave(rng, laid.pairs, range(12), looped=False))
    crossings = weave(rng, laid.pairs, range(12), looped=True)
    mending = [crossing for crossing in crossings if is_possible([c for c in crossings if c != crossing])]
    assert len(crossings) == 40 and sorted(front for front, _ in mending) == list(range(12))
