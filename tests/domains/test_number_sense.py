import json
import math
from collections import Counter

import pytest

from grip_builders import ans_counting, ans_discrimination
from grip_builders.shared.arrays import Arrays, Mark
from grip_datasets.audit.readers import check_measurements
from grip_datasets.drawing.png import decode
from grip_datasets.errors import UnreadableError
from grip_datasets.generation.items import Recipe, make_item
from grip_validation import ans_controlled as controlled_reader
from worked import keys_of, reader_of

THREE = (Mark(40, 40, 300), Mark(120, 60, 900), Mark(70, 150, 200))


def test_counting_by_hand():
    scene = ans_counting.Scene(3, "dots", Arrays(200, 200, "dots", "red", (THREE,)))
    assert keys_of("ans_counting", scene)["count"] == reader_of("ans_counting", scene)("count") == 3


@pytest.mark.parametrize("domain", ["ans_discrimination", "ans_controlled", "ans_matched"])
def test_three_small_items_are_more_than_two_large_ones(domain):
    scene = ans_discrimination.Scene(
        2, Arrays(200, 200, "rectangles", "blue", ((Mark(50, 50, 4000), Mark(140, 140, 4000)), THREE))
    )
    assert keys_of("ans_discrimination", scene)["more_side"] == reader_of(domain, scene)("more_side") == "right"


def test_the_reader_refuses_items_that_touch():
    scene = ans_counting.Scene(2, "dots", Arrays(200, 200, "dots", "red", ((Mark(80, 80, 314), Mark(99, 80, 314)),)))
    with pytest.raises(UnreadableError, match="touch"):
        reader_of("ans_counting", scene)


def test_sides_are_balanced_in_every_condition_and_all_wordings_occur():
    items = [make_item(Recipe("ans_discrimination", 3), index) for index in range(40)]
    balance = Counter()
    for item in items:
        given = json.loads(item.scene["conditions"])
        balance[given["shape"], given["anchor"], given["ratio"]] += 1 if "left" in item.rows[0]["answer"] else -1
    assert len(balance) == 20 and set(balance.values()) == {0}
    assert len({item.rows[0]["prompt"][:10] for item in items}) == 5


def test_the_pixels_have_the_counts_and_areas_that_the_scene_states():
    for index in range(20):
        item = make_item(Recipe("ans_controlled", 3), index)
        scene, panels = json.loads(item.scene["scene"]), controlled_reader.read(decode(item.picture))
        assert [len(panels.left.marks), len(panels.right.marks)] == scene["counts"]
        measured = controlled_reader.measure(panels)
        for area in ("surface_area", "field_area"):
            left, right = scene[f"{area}s"]
            assert measured[area] == pytest.approx(math.log(left / right), abs=0.05)


def test_the_decorrelation_check_fails_on_uncontrolled_arrays():
    pictures = (decode(make_item(Recipe("ans_discrimination", 3), index).picture) for index in range(60))
    measurements = [controlled_reader.measure(controlled_reader.read(pixels)) for pixels in pictures]
    assert "surface_area follows the count" in check_measurements("ans_controlled", measurements)[0]
