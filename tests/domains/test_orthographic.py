from grip_builders.orthographic.scenes import Scene, Views, structures_fitting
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
