"""Draws beams that pass over and under one another."""

from collections.abc import Sequence

import numpy as np

from grip_datasets.generation import INK, NAMED, WHITE, Canvas, Colour, Point, mix

from .beams import HALF_SPAN, HALF_WIDTH, THICKNESS, Beam, Line, Pile, across, meeting, shifted, sides


def face_of(colour: str) -> Colour:
    return mix(NAMED[colour], WHITE, 0.42)


def middle_line(beam: Beam) -> Line:
    return complex(*beam.start), complex(*beam.end)


def name_place(beam: Beam) -> Point:
    at = complex(*beam.start) - 19j * across(middle_line(beam)) - THICKNESS / 2
    return at.real, at.imag


def draw_pile(scene: Pile, names: Sequence[str], text_size: int) -> Canvas:
    canvas = Canvas(scene.width, scene.height)
    ends = list(map(middle_line, scene.beams))
    for name, beam, middle in zip(names, scene.beams, ends, strict=True):
        _draw_beam(canvas, middle, beam.colour)
        canvas.text(name_place(beam), name, text_size, bold=True)
    for front, behind in scene.crossings:
        _draw_beam(canvas, ends[front], scene.beams[front].colour, over=ends[behind])
    return canvas


def _draw_beam(canvas: Canvas, middle: Line, colour: str, over: Line | None = None) -> None:
    """A beam's face and the sides that show, or just the stretch of them that lies over another beam."""
    limits = sides(over, HALF_SPAN + 3) if over else []

    def shown(edge: Line) -> list[Point]:
        return [(end.real, end.imag) for end in [meeting(edge, limit) for limit in limits] or edge]

    def fill(first: Line, second: Line, tone: Colour) -> None:
        edges = shown(first), shown(second)
        canvas.polygon([*edges[0], *edges[1][::-1]], tone, INK if over is None else None)
        canvas.segments(np.array(edges))

    left, right = (shifted(side, -THICKNESS / 2) for side in sides(middle, HALF_WIDTH))
    rim = [left, right[::-1]] + ([(left[1], right[1]), (right[0], left[0])] if over is None else [])
    for edge in rim:
        if (THICKNESS / (edge[1] - edge[0])).imag < 0:
            fill(edge, shifted(edge, THICKNESS), mix(NAMED[colour], INK, 0.15))
    fill(left, right, face_of(colour))
