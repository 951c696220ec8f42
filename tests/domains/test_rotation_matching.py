import cmath

import pytest

from grip_builders.rotation_matching import mosaic
from grip_builders.rotation_matching.scenes import Candidate, Scene, Settings, _require_plain, mismatch
from grip_datasets.audit.readers import inspect_picture
from grip_datasets.generation.items import Recipe, make_item
from grip_datasets.generation.randomness import Rejected
from worked import both_of, keys_of, reader_of

ELL = ((-40, -60), (0, -60), (0, 20), (45, 20), (45, 60), (-40, 60))
BENT = ((-40, -60), (30, -60), (0, 20), (45, 20), (45, 60), (-40, 60))


def test_an_ell_by_hand():
    kinds = (("distorted", 90), ("mirrored", 45), ("rotated", 135), ("distorted and mirrored", 180))
    scene = Scene(ELL, BENT, tuple(Candidate(*kind) for kind in kinds))
    keys, read = keys_of("rotation_matching", scene), reader_of("rotation_matching", scene)
    both = both_of("rotation_matching", scene)
    assert keys["corner_count"] == read("corner_count") == 6
    assert keys["rotated_copy"] == read("rotated_copy") == "C"
    assert keys["mirror_image"] == read("mirror_image") == "B"
    assert keys["rotation_angle"] == read("rotation_angle") == 135
    assert both("turn_back", degrees=90, direction="clockwise") == 135
    assert both("turn_back", degrees=135, direction="counterclockwise") == 0


def test_mismatch_ignores_turns_and_the_starting_corner_but_not_handedness():
    corners = [complex(*corner) for corner in ELL]
    turned = [corner * cmath.rect(1, 0.7) for corner in corners[2:] + corners[:2]]
    assert mismatch(corners, turned) == pytest.approx(0, abs=1e-9)
    assert mismatch(corners, [corner.conjugate() for corner in reversed(corners)]) > 18


def test_a_polygon_whose_sides_cross_twice_is_refused():
    corners = [37 + 8j, -44 - 57j, 33 - 62j, -1 + 64j, -26 + 47j]
    with pytest.raises(Rejected, match="sides_cross"):
        _require_plain(corners, Settings())


def test_a_mosaic_by_hand():
    names = {name[0]: name for name in mosaic.COLOURS}
    rows = tuple(tuple(names[cell] for cell in row) for row in ("bbyrg", "gryyb", "rgbgy", "yybrr", "gbrgy"))
    shared = ((2, 2), "blue"), ((2, 5), "red")
    copies = (
        mosaic.Copy("B", mosaic.Pose(False, 90), (((4, 2), "grey"),)),
        mosaic.Copy("C", mosaic.Pose(True, 180), (*shared, ((5, 1), "red"))),
        mosaic.Copy("A", mosaic.Pose(True, 0), (*shared, ((3, 3), "yellow"), ((4, 4), "blue"))),
    )
    scene = mosaic.Scene(rows, copies)
    both = both_of("rotation_matching", scene, 5)
    assert [scene.shown["B"][1, column][0] for column in range(1, 6)] == list("gyrgb")
    assert both("cell_colour", row=1, column=4) == "red"
    assert [both("corner_in_copy", letter=letter) for letter in "ABC"] == ["top right", "top right", "bottom left"]
    assert both("recoloured_cell", letter="B") == {"row": 4, "column": 2}
    assert both("recoloured_count", letter="C") == 3
    assert both("differences_when_overlaid", first="A", second="C") == 3
    assert both("open_recoloured_rows", letter="A") == {"2", "3", "4"}


@pytest.mark.parametrize("index", [2216, 1753], ids=["a corner slides along a side", "symmetric corners"])
def test_the_reader_matches_awkward_polygons(index):
    item = make_item(Recipe("rotation_matching", 2**120), index)
    assert not inspect_picture(item.picture, item.rows, item.scene, None).disputes
