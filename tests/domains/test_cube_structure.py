from itertools import product

import numpy as np
import pytest

from grip_builders.cube_structure.measures import count_hidden, shown_shares
from grip_builders.cube_structure.scattered import HEIGHT_WEIGHTS, scatter_columns
from grip_builders.cube_structure.scenes import Scene
from grip_builders.shared.voxels import (
    TOWARD_VIEWER,
    Structure,
    is_legible,
)
from grip_datasets.generation.randomness import Stream
from worked import both_of, keys_of, reader_of

# A corner column of 3 with a column of 2 against each of its near sides, and one cube in front of those.
STEPS = ((0, 3, 3), (1, 3, 2), (0, 2, 2), (1, 2, 1))


@pytest.mark.parametrize("mirrored", [False, True])
def test_corner_steps_by_hand(mirrored):
    scene = Scene(580, 520, Structure(STEPS, (4, 4), (290, 260), 66, mirrored))
    keys, read = keys_of("cube_structure", scene), reader_of("cube_structure", scene)
    both = both_of("cube_structure", scene)
    expected = {
        "tallest_column": 3,
        "total_cubes": 8,
        "hidden_cubes": 2,
        "cubes_to_fill_box": 4,
        "open_tops_and_hidden": {"visible_tops": 4, "hidden_cubes": 2},
    }
    assert {name: keys[name] for name in expected} == {name: read(name) for name in expected} == expected
    assert [both("columns_of_height", height=height) for height in (1, 2)] == [1, 2]
    assert [read("columns_of_height", height=height) for height in (3, 4)] == [1, 0]
    assert read("ground_cubes") == 4


def test_scattered_columns_by_hand():
    columns = (*STEPS, (5, 0, 4), (6, 6, 1))
    scene = Scene(780, 620, Structure(columns, (7, 7), (390, 310), 60, marked=(1, 3, 2)))
    keys, read = keys_of("cube_structure", scene, rung=5), reader_of("cube_structure", scene, rung=5)
    expected = {"marked_column": 2, "total_cubes": 13, "cubes_between": 3, "cubes_to_level": 11}
    expected["open_tops_and_total"] = {"visible_tops": 6, "total_cubes": 13}
    assert {name: keys[name] for name in expected} == {name: read(name) for name in expected} == expected


def test_scattered_columns_are_legible_and_uneven():
    columns = scatter_columns(Stream("plate"), (12, 12), HEIGHT_WEIGHTS)
    assert is_legible(columns) and {height for _, _, height in columns} == {1, 2, 3, 4}


@pytest.mark.parametrize("side", [1, 2, 3, 4])
def test_a_solid_block_hides_a_block_one_smaller(side):
    assert count_hidden([(x, y, side) for x, y in product(range(side), repeat=2)]) == (side - 1) ** 3


def test_a_cube_in_front_hides_five_twelfths_of_another():
    assert shown_shares([(0, 0, 0), (0, 1, 0)])[0, 1, 0] == pytest.approx((1, 7 / 12))


def test_a_cube_behind_a_wall_is_not_legible():
    assert is_legible(STEPS)
    assert not is_legible(((0, 0, 3), (1, 0, 3), (0, 1, 1)))


def test_no_two_cells_fall_near_one_another_in_the_picture():
    offsets = np.array([step for step in product(range(-4, 5), range(-4, 5), range(-3, 4)) if any(step)])
    apart = np.linalg.norm(np.cross(offsets, TOWARD_VIEWER), axis=1) / np.linalg.norm(TOWARD_VIEWER)
    assert apart.min() > 0.2
