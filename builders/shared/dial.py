"""The parts of a round instrument. Angles are bearings: degrees clockwise from straight up."""

from collections.abc import Iterable

from grip_datasets.generation import INK, Canvas, Colour, Point

from .geometry import rotate, towards

# One side of each hand, from tail to tip, as (share of the length, share of the width).
HAND_STYLES = {
    "bar": ((-0.1, 0.5), (0.95, 0.5), (1, 0)),
    "tapered": ((-0.1, 0.75), (0.97, 0.25), (1, 0)),
    "sword": ((-0.1, 0.3), (0.25, 0.85), (0.97, 0.2), (1, 0)),
    "arrow": ((-0.1, 0.4), (0.87, 0.4), (0.87, 0.95), (1, 0)),
}


def draw_ticks(
    canvas: Canvas, centre: Point, bearings: Iterable[float], inner: float, outer: float, width: float
) -> None:
    canvas.segments([(towards(centre, b, inner), towards(centre, b, outer)) for b in bearings], INK, width)


def draw_hand(
    canvas: Canvas, centre: Point, bearing: float, length: float, width: float, style: str, colour: Colour
) -> None:
    x, y = centre
    profile = HAND_STYLES[style]
    upright = [(x + across * width, y - along * length) for along, across in profile]
    upright += [(x - across * width, y - along * length) for along, across in reversed(profile[:-1])]
    canvas.polygon([rotate(corner, bearing, centre) for corner in upright], colour)
