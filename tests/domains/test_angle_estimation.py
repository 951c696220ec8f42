import pytest

from grip_builders.angle_estimation import DOMAIN
from grip_builders.angle_estimation.scenes import Angle, Scene
from grip_datasets import grade, stream
from grip_datasets.generation.randomness import Stream
from worked import both_of, keys_of, reader_of


def test_a_reflex_angle_by_hand():
    scene = Scene(760, 520, (Angle("", (380, 260), 90, 270, (180, 140), 40),))
    keys, read = keys_of("angle_estimation", scene), reader_of("angle_estimation", scene)
    both = both_of("angle_estimation", scene)
    assert keys["angle_class"] == read("angle_class") == "reflex"
    assert keys["angle_size"] == 270 == pytest.approx(read("angle_size"), abs=1)
    assert keys["bisector_direction"] == 225 == pytest.approx(read("bisector_direction"), abs=1)
    assert read("angle_shortfall") == pytest.approx(90, abs=1)
    assert both("ray_after_narrowing", share="a third") == pytest.approx(180, abs=1)
    assert read("side_of_bound_after_change", change="halved", bound=150) == "smaller"
    assert read("class_after_halving") == "obtuse"


def test_the_angle_with_longer_rays_is_the_smaller():
    angles = (Angle("C", (150, 300), 0, 50, (150, 150), 50), Angle("A", (560, 260), 0, 80, (90, 90), 36))
    scene = Scene(760, 520, angles)
    keys, read = keys_of("angle_estimation", scene), reader_of("angle_estimation", scene)
    both = both_of("angle_estimation", scene)
    assert keys["open_angle_pair"] == {"larger_angle": "A", "difference": 30}
    assert both("larger_angle", first="A", second="C") == "A"
    assert keys["angle_sum"] == 130 == pytest.approx(read("angle_sum", first="A", second="C"), abs=1)
    assert both("arc_side_at", letter="C") == "above"
    assert both("difference_after_change", changed="A", other="C", change="halved") == pytest.approx(10, abs=1)
    assert read("larger_after_change", changed="C", other="A", change="doubled") == "C"


def test_a_triangle_s_rays_end_at_its_other_corners():
    scenes = [DOMAIN.design_at(3).sample(Stream("triangles", index), DOMAIN.rungs[3]) for index in range(30)]
    triangles = [scene.angles for scene in scenes if len(scene.angles) == 3]
    assert triangles
    for a, b, c in triangles:
        assert a.size + b.size + c.size == 180
        assert (*b.path[0], *b.path[2]) == pytest.approx((*c.vertex, *a.vertex))


def test_a_size_is_right_whichever_way_it_is_said_to_turn():
    row = next(row for row in stream("angle_estimation", 1, levels=3) if row["question_type"] == "angle_size")
    assert grade(f"{row['answer']}° counterclockwise", row["facts"]).verdict == "correct"
