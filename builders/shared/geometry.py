"""Plane geometry on screen coordinates."""

import math

from grip_datasets.generation import Point


def towards(start: Point, bearing: float, distance: float) -> Point:
    """The point at a bearing in degrees, clockwise from straight up."""
    turn = math.radians(bearing)
    return start[0] + distance * math.sin(turn), start[1] - distance * math.cos(turn)


def bearing_of(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) % 360


def angle_apart(a: float, b: float, period: float = 360) -> float:
    return min((a - b) % period, (b - a) % period)


def rotate(point: Point, degrees: float, about: Point = (0, 0)) -> Point:
    """Turn clockwise on screen."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    x, y = point[0] - about[0], point[1] - about[1]
    return about[0] + x * cos - y * sin, about[1] + x * sin + y * cos


def regular_polygon(centre: Point, radius: float, sides: int, turn: float = 0) -> list[Point]:
    """Corners clockwise, the first at bearing `turn`."""
    return [towards(centre, turn + 360 * corner / sides, radius) for corner in range(sides)]


def distance_to_segment(point: Point, start: Point, end: Point) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    share = ((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy)
    share = min(1, max(0, share))
    return math.hypot(start[0] + share * dx - point[0], start[1] + share * dy - point[1])
