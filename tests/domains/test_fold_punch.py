from grip_builders.fold_punch import creases, punches
from grip_builders.fold_punch.scenes import Fold, Scene, possible_folds, unfold
from worked import both_of, keys_of, reader_of

RIGHT_THIRD_OVER, TOP_HALF_DOWN = Fold(1, 0, 2), Fold(0, -1, 0)


def test_an_off_centre_fold_and_a_centre_fold_by_hand():
    patterns = (
        ((-1, -3), (-1, 3), (1, -3), (1, 3)),
        ((1, -3), (1, 3), (3, -3), (3, 3)),
        ((1, -3), (1, 3)),
        ((1, 1), (1, 3), (3, 1), (3, 3)),
    )
    scene = Scene(6, (RIGHT_THIRD_OVER, TOP_HALF_DOWN), (1, 3), (-5, 1), patterns)
    keys, read = keys_of("fold_punch", scene), reader_of("fold_punch", scene)
    assert read("fold_count") == 2
    assert read("hole_count") == 4
    assert keys["unfolded_pattern"] == read("unfolded_pattern") == "B"
    # The cross lies beyond the first flap, where there are two layers.
    assert read("holes_after_second_punch") == 6
    assert [read("holes_in_half", half=half) for half in ("left", "right", "top")] == [0, 4, 2]
    assert keys["last_fold_direction"] == read("last_fold_direction") == "down"
    assert keys["dot_laid_on_cross"] == read("dot_laid_on_cross") == {"row": 3, "column": 1}
    both, lines = both_of("fold_punch", scene), ("row", "column")
    assert [both("lines_under_cross", line=line) for line in lines] == [{"3", "4"}, {"1"}]
    assert [both("lines_after_second_punch", line=line) for line in lines] == [{"2", "3", "4", "5"}, {"1", "4", "5"}]


def test_a_diagonal_fold_swaps_coordinates_and_refuses_a_punch_on_its_crease():
    diagonal = (Fold(1, -1, 0),)
    assert unfold(6, diagonal, (-3, 5)) == ((-3, 5), (5, -3))
    assert unfold(6, diagonal, (3, 3)) == ()


def test_a_square_has_eight_straight_folds_and_four_diagonal_ones():
    folds = possible_folds(((-6, -6), (6, -6), (6, 6), (-6, 6)))
    assert sorted(bool(fold.a and fold.b) for fold in folds) == [False] * 8 + [True] * 4


def test_two_punches_by_hand():
    # Row 5, column 4 goes through rows 2 and 5 of columns 4 and 5. Row 6, column 1 lies beyond the first flap.
    scene = punches.Scene(6, (RIGHT_THIRD_OVER, TOP_HALF_DOWN), ((1, 3), (-5, 5)))
    both = both_of("fold_punch", scene, 5)
    assert both("fold_direction", fold=1) == "left"
    assert both("punched_lines", line="column") == {"1", "4"}
    assert both("holes_when_unfolded") == 6
    assert both("lines_with_holes", line="column", count=2) == {"1", "4", "5"}
    assert both("lines_without_last_fold", line="row", count=2) == {"5"}
    assert both("open_holes_in_row", row=2) == {"4", "5"}


def test_triangles_are_mirrored_in_place_and_in_direction_by_hand():
    # The last four columns go left, then the last four rows go up. The punches are at (12, 12), (10, 2) and (2, 10).
    triangles = (((7, 7), "right"), ((-13, 3), "up"), ((3, -13), "down"))
    both = both_of("fold_punch", creases.Scene(16, (Fold(1, 0, 8), Fold(0, 1, 8)), triangles), 8)
    names = [f"pointing_{way}" for way in ("left", "right", "up", "down")]
    assert both("fold_direction", fold=2) == "up"
    assert both("triangle_direction", row=10, column=2) == "up"
    assert both("holes_by_direction") == dict(zip(names, (2, 2, 1, 3), strict=True))
    assert both("holes_by_direction_without_last_fold") == dict(zip(names, (1, 1, 1, 2), strict=True))
    assert both("lines_with_more_pointing", line="column", way="down", other="left") == {"2", "10", "15"}
    assert both("lines_with_more_pointing", line="row", way="right", other="up") == {"12", "13"}
    assert both("open_holes_pointing_in_row", row=2, way="down") == {"10", "15"}
