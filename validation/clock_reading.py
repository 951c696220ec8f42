"""Finds the hands where they cross two rings: both cross the inner one, and only the minute hand the outer."""

from typing import NamedTuple

from grip_datasets.records.facts import Value

from .shared.dial import dark_runs, darkness_by_bearing, find_rim
from .shared.vision import Parameters, Pixels, angle_between, expect


class Hands(NamedTuple):
    hour: float
    minute: float


def read(pixels: Pixels) -> Hands:
    centre, radius = find_rim(pixels)
    both = [middle for middle, _ in dark_runs(darkness_by_bearing(pixels, centre, 0.33 * radius, 0.42 * radius))]
    long = [middle for middle, _ in dark_runs(darkness_by_bearing(pixels, centre, 0.53 * radius, 0.62 * radius))]
    expect(len(both) == 2 and len(long) == 1, "not one short hand and one long hand")
    hands = Hands(max(both, key=lambda hand: angle_between(hand, long[0])), long[0])
    expect(angle_between(hands.hour * 12, hands.minute) < 24, "the hour hand does not agree with the minute hand")
    return hands


def answer(hands: Hands, question_type: str, given: Parameters) -> Value:
    hour = round((hands.hour - hands.minute / 12) / 30) % 12 or 12
    match question_type:
        case "hour_passed":
            return hour
        case "half_past":
            return "before" if hands.minute < 180 else "after"
        case "time" | "open_time":
            return f"{hour}:{round(hands.minute / 6):02d}"
        case "minutes_until":
            named_hour, named_minute = map(int, given["time"].split(":"))
            return (60 * (named_hour - hour) + named_minute - round(hands.minute / 6)) % 720
        case "hand_angle":
            return angle_between(hands.hour, hands.minute)
        case "hand_angle_later":
            return angle_between(hands.hour + given["minutes"] / 2, hands.minute + given["minutes"] * 6)
    raise KeyError(question_type)
