from dataclasses import replace
from itertools import product

import pytest

from grip_builders.combination.scenes import Scene, judge
from grip_builders.shared.cells import cut, exact_cover, grow, normalise, turns, turns_and_flips
from grip_datasets.generation.randomness import Stream
from grip_validation.shared.tiling import judge_fit, occupancy
from worked import both_of, keys_of, reader_of


def shape(*rows):
    return normalise([(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"])


TARGET = shape("####", "#...", "#...")
DOMINO = shape("##")
SETS = (
    (shape("##", "##"), DOMINO),
    (shape("##", "#.", "#."), shape("###")),
    (shape("#"), shape("#...", "####")),
    (shape("#"), shape("...#", "####")),
)
VERDICTS = ("wrong shapes", "wrong area", "needs a flip", "fits")


def test_a_corner_by_hand():
    scene = Scene(TARGET, (0, 0), SETS, VERDICTS, examined=2)
    keys, read = keys_of("combination", scene), reader_of("combination", scene)
    both = both_of("combination", scene)
    assert tuple(judge(TARGET, pieces) for pieces in SETS) == VERDICTS
    for examined, letter in enumerate("ABCD"):
        assert (
            both_of("combination", replace(scene, examined=examined))("set_verdict", letter=letter)
            == VERDICTS[examined]
        )
    assert read("target_cells") == 6
    assert keys["edge_cells"] == read("edge_cells", edge="top row") == 4
    assert [read("edge_cells", edge=edge) for edge in ("leftmost column", "rightmost column")] == [3, 1]
    expected = {"fitting_set": "D", "needs_a_flip": "C"}
    assert keys["open_fitting_and_flipped"] == read("open_fitting_and_flipped") == expected
    assert keys["fitting_set"] == read("fitting_set") == "D"
    assert keys["connected_without_cell"] == read("connected_without_cell") == "no"
    assert both("set_cells", letter="B") == 7


def test_a_cover_uses_every_piece_once():
    square = shape("##", "##")
    assert sorted(cell for piece in exact_cover(square, [turns(DOMINO)] * 2) for cell in piece) == list(square)
    assert exact_cover(square, [turns(DOMINO)]) is None
    assert exact_cover(square, [turns(DOMINO)] * 3) is None


def test_a_shape_with_no_symmetry_has_every_orientation():
    assert len(turns_and_flips(shape("#..", "###"))) == 8
    assert len(turns_and_flips(((0, 0, 0), (1, 0, 0), (2, 0, 0), (2, 1, 0), (2, 1, 1)))) == 48


@pytest.mark.parametrize("box", [(4, 3), (3, 2, 2)])
def test_the_two_searches_agree_in_two_and_three_dimensions(box):
    rng, room, outcomes = Stream("covers"), set(product(*map(range, box))), set()
    for _ in range(40):
        target, pieces = grow(rng, 8, room), rng.retry(lambda: cut(rng, grow(rng, 8, room), (3, 5)))
        turned, flipped = (exact_cover(target, list(map(ways, pieces))) for ways in (turns, turns_and_flips))
        verdict = "fits" if turned else "needs a flip" if flipped else "wrong shapes"
        assert judge_fit(occupancy(target), list(map(occupancy, pieces)), "wrong area", "needs a flip") == verdict
        outcomes.add(verdict)
    assert outcomes == {"fits", "needs a flip", "wrong shapes"}
