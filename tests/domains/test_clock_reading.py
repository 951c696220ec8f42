import pytest

from grip_builders.clock_reading import Scene
from grip_builders.shared.dial import HAND_STYLES
from worked import both_of, keys_of, reader_of


@pytest.mark.parametrize("style", HAND_STYLES)
def test_twenty_to_four_by_hand(style):
    # The hour hand is at 110 degrees and the minute hand at 240. At 4:10 they are at 125 and 60.
    scene = Scene(460, (230, 230), 200, hour=3, minute=40, minutes_later=30, hand_style=style)
    keys, read = keys_of("clock_reading", scene), reader_of("clock_reading", scene)
    both = both_of("clock_reading", scene)
    assert keys["hour_passed"] == read("hour_passed") == 3
    assert keys["half_past"] == read("half_past") == "after"
    assert keys["time"] == read("time") == "3:40"
    assert read("hand_angle") == pytest.approx(130, abs=1)
    assert [both("minutes_until", time=time) for time in ("5:05", "3:39")] == [85, 719]
    assert keys["hand_angle_later"] == 65 == pytest.approx(read("hand_angle_later", minutes=30), abs=1)


def test_an_hour_hand_almost_on_one_has_last_passed_twelve():
    scene = Scene(460, (230, 230), 200, hour=12, minute=59, minutes_later=5)
    assert keys_of("clock_reading", scene)["time"] == reader_of("clock_reading", scene)("time") == "12:59"
