from math import comb

from grip_builders.hex_pathfinding import DOMAIN
from grip_builders.hex_pathfinding.boards import Scene, conditions, search
from grip_datasets.generation.randomness import Stream
from worked import both_of, keys_of, reader_of


def test_two_ways_round_a_hole_by_hand():
    scene = Scene(3, ((0, 0), (2, -1), (-3, 3)), start=(-1, 0), home=(1, 0), marked=(0, 1))
    keys, read = keys_of("hex_pathfinding", scene), reader_of("hex_pathfinding", scene)
    expected = {
        "hole_count": 3,
        "walkable_neighbours": 5,
        "fewest_moves": 3,
        "shortest_paths": 2,
        "moves_without_x": 3,
        "open_holes_at_home": {"left", "upper-right"},
    }
    assert keys == {name: read(name) for name in expected} == expected


def test_blocking_the_only_way_into_a_corner_leaves_no_path():
    scene = Scene(3, ((3, -1), (2, 1)), start=(-2, 0), home=(3, 0), marked=(2, 0))
    assert keys_of("hex_pathfinding", scene)["moves_without_x"] == 0
    assert reader_of("hex_pathfinding", scene)("moves_without_x") == 0


def test_paths_on_an_open_board_are_binomial():
    assert search(5, (), (0, 0))[2, 3] == (5, comb(5, 2))


def test_a_large_board_is_lettered_with_initials():
    scene = Scene(8, ((0, 0), (3, 0), (1, -8)), start=(-1, 0), home=(1, 0), marked=(0, 1))
    reader_of("hex_pathfinding", scene, rung=5)
    both = both_of("hex_pathfinding", scene, rung=5)
    assert [both("holes_in_row", place=place) for place in ("top", "middle", "bottom")] == [1, 2, 0]
    assert (both("fewest_moves"), both("shortest_paths")) == (3, 2)


def test_in_a_maze_x_always_forces_a_longer_way():
    for index in range(20):
        assert conditions(DOMAIN.design_at(7).sample(Stream("maze", index), DOMAIN.rungs[7]))["without_x"] == "longer"
