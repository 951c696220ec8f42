import math
from dataclasses import replace

import pytest

from grip_builders.shadow_inference import posts
from grip_builders.shadow_inference.scenes import Scene
from grip_builders.shadow_inference.solids import Solid, shadow_length, shadow_of
from worked import both_of, keys_of, reader_of


def test_a_low_light_from_the_left_with_one_turned_shadow():
    solids = (
        Solid("red", "cone", 120, 28, 0, 270, (80, 170)),
        Solid("blue", "cylinder", 80, 26, 0, 270, (90, 330)),
        Solid("green", "cube", 60, 60 / math.sqrt(2), 15, 150, (560, 250)),
    )
    scene = Scene(680, 390, 270, 30, solids, asks_odd_shadow=True, new_elevation=55)
    keys, read = keys_of("shadow_inference", scene), reader_of("shadow_inference", scene)
    assert read("object_count") == 3
    kinds = [both_of("shadow_inference", scene)("solid_kind", colour=solid.colour) for solid in solids]
    assert kinds == ["cone", "cylinder", "cube"]
    assert keys["light_height"] == read("light_height") == "low"
    assert keys["open_light"] == read("open_light") == {"light_side": "left", "light_height": "low"}
    assert read("longest_shadow") == "red"  # 208 against 165 and about 140
    assert keys["odd_shadow"] == read("odd_shadow") == "green"
    assert both_of("shadow_inference", replace(scene, asks_odd_shadow=False))("light_elevation") == pytest.approx(
        30, abs=2
    )
    assert keys["shadow_length_after_move"] == read("shadow_length_after_move", elevation=55) == "shorter"
    for degrees, change in ((18, "longer"), (30, "same")):
        both = both_of("shadow_inference", replace(scene, new_elevation=degrees))
        assert both("shadow_length_after_move", elevation=degrees) == change
    both = both_of("shadow_inference", replace(scene, new_elevation=None))
    # From above, clockwise takes the light from the left to the back, and the shadows to the front.
    assert both("shadow_side_after_move", move="90 degrees clockwise") == "front"
    assert both("shadow_side_after_move", move="90 degrees anticlockwise") == "back"
    assert both("shadow_side_after_move", move="180 degrees") == "left"


def test_a_sphere_casts_the_textbook_ellipse():
    ball = Solid("red", "sphere", 100, 50, 0, 90)
    across = shadow_of(ball, 30)[:, 0]
    assert across.max() - across.min() == pytest.approx(100 / math.sin(math.radians(30)), abs=0.5)
    assert shadow_length(ball, 30) == pytest.approx(50 / math.tan(math.radians(15)), abs=0.5)
    assert across.min() == pytest.approx(-shadow_length(ball, 30), abs=0.5)


def test_a_shadow_at_45_degrees_is_as_long_as_its_cone_is_tall():
    assert shadow_length(Solid("red", "cone", 110, 25, 0, 200), 45) == pytest.approx(110)


@pytest.mark.parametrize(
    ("height", "turn", "azimuth", "elevation", "foot"),
    [
        (73.87, -16.83, 339.1, 65.94, (201.67, 171.38)),
        (60.01, 24.47, 16.87, 64.72, (200.68, 171.73)),
        (64.97, 22.81, 339.64, 69.8, (201.07, 170.95)),
        (86.56, 16.92, 19.64, 67.5, (200.28, 171.34)),
    ],
)
def test_a_wire_over_the_far_corner_of_a_shadow_does_not_raise_the_light(height, turn, azimuth, elevation, foot):
    cube = Solid("red", "cube", height, height / math.sqrt(2), turn, azimuth, foot)
    reader_of("shadow_inference", Scene(698, 392, azimuth, elevation, (cube,)))
    both = both_of("shadow_inference", Scene(698, 392, azimuth, elevation, (cube,)))
    assert both("light_elevation") == pytest.approx(elevation, abs=1.5)


@pytest.mark.parametrize(
    ("direction", "corner"), [(70, "front left"), (110, "back left"), (250, "back right"), (290, "front right")]
)
def test_a_field_of_posts_by_hand(direction, corner):
    field = {(r, c): posts.Post(r, c, "red", (r + c) % 3) for r in (1, 2, 3) for c in range(1, 6)}
    false = [
        posts.Post(1, 1, "blue", 0, excess=1),
        posts.Post(1, 4, "red", 1, excess=1),  # one lower light would cast both this and the last
        posts.Post(2, 2, "red", 2, excess=-1),
        posts.Post(2, 5, "red", 0, turned=True),
        posts.Post(3, 3, "red", 1, turned=True, excess=1),
    ]
    field |= {(post.row, post.column): post for post in false}
    both = both_of("shadow_inference", posts.Scene(tuple(field.values()), direction, 1.1, (1, 4)), rung=5)
    assert both("post_colour", row=1, column=1) == "blue"
    assert both("light_corner") == corner
    assert both("turned_shadows") == 2
    assert both("shadows_of_wrong_length") == 3
    assert both("shadows_fitting_moved_light", row=1, column=4) == 1
    assert both("open_false_shadows", row=2) == {"2", "5"}
