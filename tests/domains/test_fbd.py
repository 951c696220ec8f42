from itertools import combinations

from pytest import approx

from grip_builders.fbd import DOMAIN
from grip_builders.fbd.scenes import Force, Scene
from grip_datasets.audit.readers import inspect_picture
from grip_datasets.generation.items import Recipe, make_item
from grip_datasets.generation.randomness import Stream
from worked import both_of, keys_of, reader_of


def test_level_ground_by_hand():
    forces = (Force("B", "weight", 180, 200), Force("C", "normal force", 0, 200), Force("A", "other", 90, 150))
    scene = Scene(640, (320, 310), "level_ground", 0, 50, forces)
    keys, read = keys_of("fbd", scene), reader_of("fbd", scene)
    both = both_of("fbd", scene)
    assert keys["length_ranking"] == [["B", "C"], "A"]
    assert [set(rank) for rank in read("length_ranking")] == [{"B", "C"}, {"A"}]
    assert keys["net_force"] == 30 == approx(read("net_force"), abs=0.5)
    assert both("direction_after_removal", arrow="B") == approx(36.87, abs=1)
    assert keys["direction_after_removal"] in (37, 143)
    assert [both("arrow_length", arrow=letter) for letter in "AB"] == [3, 4]


def test_the_support_is_not_the_arrow_that_points_straight_up():
    for setting, role in (("slope", "normal force"), ("hanging", "tension")):
        forces = (Force("C", "weight", 180, 120), Force("A", role, 35, 150), Force("B", "other", 0, 190))
        both = both_of("fbd", Scene(640, (320, 310), setting, 35, 50, forces))
        assert (both("arrow_for_force", force=role), both("arrow_for_force", force="weight")) == ("A", "C")


def test_lengths_are_equal_or_plainly_apart():
    for index in range(100):
        lengths = sorted(
            force.length for force in DOMAIN.design_at(4).sample(Stream("lengths", index), DOMAIN.rungs[4]).forces
        )
        assert all(a == b or b >= 1.15 * a for a, b in combinations(lengths, 2))


def test_a_letter_level_with_the_scale_bar_is_read():
    item = make_item(Recipe("fbd", 2**120 + 11, "ladder"), 503)  # its weight reaches the outermost ring
    assert inspect_picture(item.picture, item.rows, item.scene, None).disputes == []
