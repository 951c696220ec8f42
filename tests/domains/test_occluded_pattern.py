import pytest

from grip_builders.occluded_pattern.scenes import Scene
from grip_builders.shared.geometry import regular_polygon
from grip_datasets.errors import UnreadableError
from worked import keys_of, reader_of

GRID = tuple((150 + 80 * column, 200 + 80 * row) for column in range(4) for row in range(3))


def test_a_grid_with_a_hidden_corner_by_hand():
    scene = Scene(640, "grid", "star", "teal", GRID, (270, 140, 490, 320), (200, 230, 420, 410))
    keys, read = keys_of("occluded_pattern", scene), reader_of("occluded_pattern", scene)
    assert keys["visible_objects"] == read("visible_objects") == 8
    assert keys["open_hidden_objects"] == read("open_hidden_objects") == {"pattern": "grid", "hidden_objects": 4}
    assert keys["hidden_after_move"] == read("hidden_after_move") == 6
    assert keys["under_card_or_outline"] == read("under_card_or_outline") == 8


def test_a_ring_of_twelve_by_hand():
    places = tuple(regular_polygon((320, 320), 200, 12))
    scene = Scene(640, "ring", "disc", "red", places, (190, 80, 450, 185), (300, 95, 560, 200))
    keys, read = keys_of("occluded_pattern", scene), reader_of("occluded_pattern", scene)
    assert read("total_objects") == 12
    assert keys["hidden_objects"] == read("hidden_objects") == 3


def test_the_reader_refuses_a_card_that_could_hide_a_whole_column():
    scene = Scene(640, "grid", "disc", "blue", GRID, (350, 150, 440, 410), (270, 170, 360, 430))
    with pytest.raises(UnreadableError, match="2 patterns fit"):
        reader_of("occluded_pattern", scene)("hidden_objects")
