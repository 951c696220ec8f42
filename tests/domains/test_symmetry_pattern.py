from grip_builders.symmetry_pattern import lattice
from grip_builders.symmetry_pattern.rosette import ORDERS, Scene, Settings, Shape, count_matched, sample
from grip_datasets.generation.randomness import Stream
from worked import both_of, keys_of, reader_of


def circles(colour, *places):
    return tuple(Shape("circle", colour, place, 0) for place in places)


PINWHEEL = circles("red", (100, 30), (-30, 100), (-100, -30), (30, -100))


def test_a_broken_quarter_turn_by_hand():
    shapes = PINWHEEL + circles("blue", (150, 140), (-140, 150), (-150, -140), (100, -170))
    scene = Scene(600, 600, (300, 300), "4-fold rotation", shapes, broken=True, spot=(0, 200))
    keys, read = keys_of("symmetry_pattern", scene), reader_of("symmetry_pattern", scene)
    both = both_of("symmetry_pattern", scene)
    expected = {
        "shape_count": 8,
        "intact_or_broken": "broken",
        "symmetry": "4-fold rotation",
        "circles_to_add": 3,
    }
    assert {name: keys[name] for name in expected} == {name: read(name) for name in expected} == expected
    assert read("shapes_in_complete_sets") == 4
    assert [both("complete_sets_of_kind", kind=kind) for kind in ("red shapes", "blue shapes", "circles")] == [1, 0, 1]
    assert count_matched(shapes, "4-fold rotation", 1) == 4
    assert count_matched(shapes, "2-fold rotation", 1) == 6


def test_a_circle_on_the_mirror_line_needs_no_partner():
    shapes = circles("green", (80, 50), (-80, 50), (150, -120), (-150, -120))
    for spot, needed in (((0, 150), 0), ((150, 0), 1)):
        scene = Scene(600, 600, (300, 300), "vertical mirror", shapes, broken=False, spot=spot)
        keys, read = keys_of("symmetry_pattern", scene), reader_of("symmetry_pattern", scene)
        both = both_of("symmetry_pattern", scene)
        assert keys["circles_to_add"] == read("shapes_to_add") == needed
        assert both("open_state_and_symmetry") == {"state": "intact", "symmetry": "vertical mirror"}


def test_a_moved_shape_spoils_exactly_its_own_set():
    for index in range(300):
        rng = Stream("moved", index)
        scene = rng.retry(lambda rng=rng: sample(rng, Settings()))
        spoiled = ORDERS[scene.symmetry] * scene.broken
        assert count_matched(scene.shapes, scene.symmetry, 26) == len(scene.shapes) - spoiled


def test_crosses_that_are_images_of_each_other_share_their_set():
    shapes = PINWHEEL + circles("blue", (150, 140), (-140, 150), (-150, -140), (140, -150))
    scene = Scene(600, 600, (300, 300), "4-fold rotation", shapes, False, (0, 220), ((220, 0), (40, 160)))
    assert keys_of("symmetry_pattern", scene)["circles_to_add"] == 5
    assert reader_of("symmetry_pattern", scene)("circles_to_add") == 5


def test_a_turned_shape_on_a_grid_by_hand():
    # Two sets under vertical and horizontal mirrors. The L at (5, 3) should bend down and to the left.
    whole = (((1, 2), (1, 1)), ((1, 5), (1, -1)), ((6, 2), (-1, 1)), ((6, 5), (-1, -1)))
    spoilt = (((2, 3), (-1, -1)), ((2, 4), (-1, 1)), ((5, 3), (-1, 1)), ((5, 4), (1, 1)))
    scene = lattice.Scene(6, "vertical and horizontal mirrors", whole + spoilt, ((5, 3),))
    keys, read = keys_of("symmetry_pattern", scene, rung=5), reader_of("symmetry_pattern", scene, rung=5)
    both = both_of("symmetry_pattern", scene, rung=5)
    assert both("shapes_in_row", row=2) == 2
    assert keys["grid_symmetry"] == read("grid_symmetry") == "vertical and horizontal mirrors"
    assert read("lattice_symmetry") == "upright and level mirrors"  # as stored keys have it
    assert keys["turned_count"] == read("turned_count") == 1
    assert [both("turned_sum", axis=axis) for axis in ("row", "column")] == [5, 3]
    assert [both("repair_sum", axis=axis) for axis in ("row", "column")] == [9, 11]


def test_a_triangle_is_no_image_of_a_circle_of_its_colour():
    triangles = Shape("triangle", "orange", (-31, 108.5), 202.8), Shape("triangle", "orange", (-31, -108.5), -22.8)
    shapes = circles("orange", (30.6, -105.4), (30.6, 105.4)) + triangles
    reader_of("symmetry_pattern", Scene(604, 601, (299, 308), "horizontal mirror", shapes, False, (-117, -74)))
    both = both_of("symmetry_pattern", Scene(604, 601, (299, 308), "horizontal mirror", shapes, False, (-117, -74)))
    assert (both("symmetry"), both("intact_or_broken")) == ("horizontal mirror", "intact")
