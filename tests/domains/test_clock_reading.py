import pytest

from grip_builders.clock_reading import wall
from grip_builders.clock_reading.face import Scene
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


def test_a_wall_by_hand():
    # The round is 2:20, 9:55, 5:00, 2:55, 9:00, 5:55, 9:20, 2:00, 5:20.
    rows = (((5, 20), (9, 55), (9, 0)), ((2, 55), (2, 20), (9, 20)), ((5, 55), (2, 0), (5, 0)))
    shown = tuple(wall.Time(*time) for row in rows for time in row)
    both = both_of("clock_reading", wall.Scene((2, 5, 9), (0, 20, 55), shown, dials=(4, 4), to_read=4), 5)
    assert both("time_on_wall", start="2:20") == "9:55"
    assert both("minutes_between_clocks", start="2:20", other="5:20") == 265
    assert both("last_time_read", start="2:20", count=4) == "9:00"
    assert both("open_last_time_read", start="9:20", count=4) == "9:55"
    assert both("clocks_read_until", start="5:00", time="9:20") == 4
    assert both("last_time_after_swap", first="9:00", second="9:55", start="2:20", count=4) == "2:00"
