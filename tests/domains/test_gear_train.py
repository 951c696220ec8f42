from dataclasses import replace

import cv2
import numpy as np
import pytest

from grip_builders.gear_train.drawing import outline
from grip_builders.gear_train.gears import Gear, Scene, meshed
from grip_datasets.generation.items import Recipe, make_item
from grip_datasets.records.facts import load_facts
from worked import both_of, keys_of, reader_of


def test_a_branch_by_hand():
    gears = [Gear("B", 24, (200, 300), 0, None)]
    for parent, letter, teeth, bearing in ((0, "D", 16, 90), (1, "A", 12, 20), (1, "C", 30, 130)):
        gears.append(meshed(gears, parent, letter, teeth, bearing))
    scene = Scene(760, 560, tuple(gears), driver=0, rpm=100, clockwise=True)
    keys, read = keys_of("gear_train", scene), reader_of("gear_train", scene)
    both = both_of("gear_train", scene)
    assert read("gear_count") == 4
    assert both("gear_teeth", gear="C") == 30
    assert keys["fastest_gear"] == read("fastest_gear") == "A"
    assert [both("gear_direction", gear=letter) for letter in "DAC"] == ["opposite", "same", "same"]
    assert [both("gear_speed", gear=letter) for letter in "DAC"] == [150, 200, 80]
    assert both("speed_after_swap", gear="C") == pytest.approx(125)


@pytest.mark.parametrize(("first", "second"), [(12, 13), (12, 32), (31, 32)])
def test_meshed_teeth_interlock_without_overlapping(first, second):
    for bearing in range(0, 40, 3):
        mate = Gear("A", first, (0, 0), 7, None)
        edge = np.float32(outline(mate))
        depths = [cv2.pointPolygonTest(edge, tuple(p), True) for p in outline(meshed([mate], 0, "B", second, bearing))]
        assert -2 < max(depths) < 0


def test_a_compound_gear_by_hand():
    # The driver's 14 teeth halve the speed on 28, and the 10 on that shaft halve it again on 20.
    gears = [Gear("", 14, (120, 130), 0, None, 5.2)]
    gears.append(meshed(gears, 0, "", 28, 120))
    gears.append(replace(gears[1], teeth=10, parent=1, upper=True))
    gears.append(meshed(gears, 2, "B", 20, 90))
    gears.append(meshed(gears, 3, "A", 16, 90))
    scene = Scene(520, 320, tuple(gears), driver=0, rpm=200, clockwise=True)
    keys, read = keys_of("gear_train", scene, rung=5), reader_of("gear_train", scene, rung=5)
    both = both_of("gear_train", scene, rung=5)
    assert both("gear_teeth", gear="A") == 16
    assert keys["gears_with_driver"] == read("gears_with_driver") == {"B"}
    assert keys["compound_direction"] == read("compound_direction", gear="A") == "opposite"
    assert keys["compound_speed"] == read("compound_speed", gear="A") == pytest.approx(62.5)
    assert both("speed_after_refit", gear="A", teeth=8) == pytest.approx(50)
    assert both("open_compound_train", gear="A") == {"speed": 62.5, "direction": "opposite"}


def test_a_long_train_whose_lettered_gears_all_turn_with_the_driver_is_drawn_again():
    item = make_item(Recipe("gear_train", 2**120 + 1, "ladder"), 193)
    assert item.rejections["answer_is_its_vocabulary"] == 1
    assert not any(fact.is_its_vocabulary() for row in item.rows for fact in load_facts(row["facts"]))
