from itertools import pairwise

import cv2
import numpy as np
import pytest

from grip_builders.shared.geometry import regular_polygon
from grip_builders.shared.nested_scenes import Scene
from grip_datasets.generation.randomness import Stream
from grip_datasets.generation.registry import builder
from worked import both_of, keys_of, reader_of

SIDES = {"nested_triangles": 3, "nested_squares": 4, "nested_hexagons": 6}


@pytest.mark.parametrize(
    ("domain", "now", "after"), [("nested_triangles", 84, 48), ("nested_squares", 54, 18), ("nested_hexagons", 24, 48)]
)
def test_halving_and_turning_anticlockwise_by_hand(domain, now, after):
    scene = Scene(700, SIDES[domain], ((350, 350),) * 4, (320, 160, 80, 40), 5, -12, more=3)
    keys, read = keys_of(domain, scene), reader_of(domain, scene)
    assert keys["open_nesting"] == {"count": 4, "shrink_factor": "constant", "rotation": now}
    both = both_of(domain, scene)
    assert (both("shape_count"), both("shrink_factor")) == (4, "constant")
    assert both("rotation") == pytest.approx(now, abs=2)
    assert keys["side_ratio"] == 8 == pytest.approx(read("side_ratio"), rel=0.03)
    assert keys["rotation_after_more"] == after == pytest.approx(read("rotation_after_more", more=3), abs=3)


def test_equal_gaps_are_a_changing_factor():
    scene = Scene(700, 4, ((350, 350),) * 4, (320, 240, 160, 80), 0, 8, more=3)
    assert keys_of("nested_squares", scene)["shrink_factor"] == "changing"
    assert reader_of("nested_squares", scene)("shrink_factor") == "changing"


@pytest.mark.parametrize("name", SIDES)
def test_every_count_occurs_and_no_outlines_touch(name):
    domain = builder(name)
    scenes = [domain.design_at(3).sample(Stream("nests", index), domain.rungs[3]) for index in range(60)]
    assert {len(scene.radii) for scene in scenes} == set(range(3, 8 if name == "nested_triangles" else 10))
    for scene in scenes:
        outlines = [
            regular_polygon(centre, radius, scene.sides, scene.first_turn + index * scene.step)
            for index, (centre, radius) in enumerate(zip(scene.centres, scene.radii, strict=True))
        ]
        for around, inside in pairwise(outlines):
            assert min(cv2.pointPolygonTest(np.float32(around), corner, True) for corner in inside) > 5.4
