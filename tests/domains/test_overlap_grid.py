import numpy as np

from grip_builders.overlap_grid.icons import ICONS
from grip_builders.overlap_grid.scenes import Cell, Placed, Scene, _outline_within
from grip_datasets.records.facts import Boxes
from worked import both_of, keys_of, reader_of


def scene_with(fronts):
    def cell(label, left, top, front):
        icons = Placed((left + 110, top + 140), 75), Placed((left + 175, top + 170), 70)
        return Cell(label, (left, top, left + 290, top + 280), icons, front)

    cells = tuple(map(cell, "ABC", (320, 10, 320), (10, 310, 310), fronts))
    matching = tuple(c.label for c in cells if c.front == 0)
    return Scene(640, 620, ("star", "house"), ("red", "blue"), cell("Reference", 10, 10, 0), cells, matching)


def test_two_of_three_cells_match():
    scene = scene_with((0, 1, 0))
    keys, read = keys_of("overlap_grid", scene), reader_of("overlap_grid", scene)
    both = both_of("overlap_grid", scene)
    assert keys["cell_count"] == read("cell_count") == 3
    assert keys["open_matching_cells"] == read("open_matching_cells") == {"A", "C"}
    assert keys["match_boxes"] == read("match_boxes") == Boxes(((320, 10, 610, 290), (320, 310, 610, 590)), 2)
    assert read("matches_after_reversal", first="A", second="C") == 0
    assert read("matches_after_reversal", first="A", second="B") == 2
    assert [both("matches_after_reversing", cells=list(cells)) for cells in ("B", "AC", "ABC")] == [3, 0, 1]


def test_no_cell_matches():
    scene = scene_with((1, 1, 1))
    assert (
        keys_of("overlap_grid", scene)["match_boxes"] == reader_of("overlap_grid", scene)("match_boxes") == Boxes((), 0)
    )


def test_an_outline_that_runs_along_the_others_edge_does_not_count_as_shown():
    square, inset = np.zeros((2, 100, 100), np.uint8)
    square[20:60, 20:60], inset[30:50, 40:80] = 1, 1
    assert _outline_within(inset, square) > 60 and _outline_within(square, square) == 0


def test_there_are_twenty_icons_and_each_fits_its_square():
    assert len(ICONS) >= 20
    assert all(abs(part).max() <= 1.001 for parts in ICONS.values() for part in parts)
