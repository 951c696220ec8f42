from grip_builders.orthographic import plans
from grip_builders.orthographic.scenes import Scene, Views, structures_fitting
from grip_datasets.generation import Stream
from worked import both_of, keys_of, reader_of

SQUARE = ((0, 0), (0, 1), (1, 0), (1, 1))


def worked_out(views, mark, built_up_to, cross=None):
    scene = Scene(640, 650, (90, 100), 44, views, mark, built_up_to, cross)
    return keys_of("orthographic", scene), reader_of("orthographic", scene), both_of("orthographic", scene)


def test_an_l_by_hand():
    # From the front: 3, 1, 1 along the front row, and a 2 behind the right-hand cube.
    keys, read, both = worked_out(Views(((0, 0), (1, 0), (2, 0), (2, 1)), (3, 1, 2, 0), (3, 2, 0, 0)), (1, 0), 2)
    assert [both("filled_cells", view=view) for view in ("top", "front", "side")] == [4, 6, 5]
    assert keys["fullest_view"] == read("fullest_view") == "front"
    assert keys["greatest_height_at_mark"] == read("greatest_height_at_mark") == 1
    assert read("views_changed", height=2) == "front"
    # The cube at the bend may be 1 or 2 high.
    expected = {"fewest_cubes": 7, "only_one_structure": "no"}
    assert keys["open_fewest_and_unique"] == read("open_fewest_and_unique") == expected


def test_one_tower_on_a_square_is_unique():
    keys, read, _both = worked_out(Views(SQUARE, (1, 3, 0, 0), (3, 1, 0, 0)), (1, 0), 3, cross=(0, 1))
    expected = {"fewest_cubes": 6, "only_one_structure": "yes"}
    assert keys["open_fewest_and_unique"] == read("open_fewest_and_unique") == expected
    assert keys["views_changed_at_cross"] == read("views_changed_at_cross", height=3) == "both"
    assert keys["greatest_height_at_mark"] == read("greatest_height_at_mark") == 3


def test_seven_structures_look_like_a_two_by_two_cube():
    # They are the 2 x 2 tables of noughts and ones with no empty row or column.
    structures = structures_fitting(Views(SQUARE, (2, 2, 0, 0), (2, 2, 0, 0)))
    assert sorted(structures.sum(axis=1)) == [6, 6, 7, 7, 7, 7, 8]


def test_a_plan_by_hand():
    # Both front heights of 3 meet a side height of 3 only in row 1, so just one of them is shared there.
    top = ((0, 0), (1, 0), (1, 3), (2, 1), (2, 2), (3, 1), (3, 3))
    both = both_of("orthographic", plans.Scene(Views(top, (3, 3, 2, 4), (3, 3, 2, 4)), 6, 38), rung=5)
    assert both("outline_height", view="side", place=3) == 2
    assert both("greatest_height_at_cell", across=4, back=2) == 3
    assert both("most_cubes") == 3 + 3 + 3 + 2 + 2 + 3 + 4
    assert both("fewest_cubes_on_plan") == 7 + 8 + 8 - 2 - 1 - 3
    assert both("most_cubes_on_empty_cells") == (2 + 3) + (3 + 3) + (2 + 2 + 2) + (3 + 2)
    assert both("open_columns_reaching", height=3) == 5


def test_pairing_finds_the_fewest_cubes_that_trying_every_structure_finds():
    for index in range(40):
        views = plans.sample(Stream("plans", index), plans.Settings(span=4, columns=8, tallest=4, cell=38)).views
        raised = sum(views.front) + sum(views.side) - 8 - sum(views.ceiling(c) - 1 for c in plans.shared_columns(views))
        assert len(views.top) + raised == structures_fitting(views).sum(axis=1).min()
