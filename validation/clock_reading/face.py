"""Finds the hands where they cross two rings: both cross the inner one, and only the minute hand the outer."""

from dataclasses import dataclass

from grip_datasets.records.facts import Value

from ..shared.dial import dark_runs, darkness_by_bearing, find_rim
from ..shared.vision import Parameters, Pixels, angle_between, expect


@dataclass(frozen=True)
class Hands:
    NOTATION = "A 12-hour clock with two hands. Each hand's direction is in degrees, clockwise from the 12 at the top."

    short_hand: float
    long_hand: float


def read(pixels: Pixels) -> Hands:
    centre, radius = find_rim(pixels)
    both = [middle for middle, _ in dark_runs(darkness_by_bearing(pixels, centre, 0.33 * radius, 0.42 * radius))]
    long = [middle for middle, _ in dark_runs(darkness_by_bearing(pixels, centre, 0.53 * radius, 0.62 * radius))]
    expect(len(both) == 2 and len(long) == 1, "not one short hand and one long hand")
    hands = Hands(round(max(both, key=lambda hand: angle_between(hand, long[0])), 1), round(long[0], 1))
    expect(
        angle_between(hands.short_hand * 12, hands.long_hand) < 24, "the hour hand does not agree with the minute hand"
    )
    return hands


def answer(hands: Hands, question_type: str, given: Parameters) -> Value:
    hour = round((hands.short_hand - hands.long_hand / 12) / 30) % 12 or 12
    match question_type:
        case "hour_passed":
            return hour
        case "half_past":
            return "before" if hands.long_hand < 180 else "after"
        case "time" | "open_time":
            return f"{hour}:{round(hands.long_hand / 6):02d}"
        case "minutes_until":
            named_hour, named_minute = map(int, given["time"].split(":"))
            return (60 * (named_hour - hour) + named_minute - round(hands.long_hand / 6)) % 720
        case "hand_angle":
            return angle_between(hands.short_hand, hands.long_hand)
        case "hand_angle_later":
            return angle_between(hands.short_hand + given["minutes"] / 2, hands.long_hand + given["minutes"] * 6)
    raise KeyError(question_type)
