"""Draws the floor, the shadows and the solids."""

import math
from dataclasses import replace

import numpy as np

from grip_datasets.generation import NAMED, NIGHT, WHITE, Canvas, Colour, mix

from .scenes import Scene
from .solids import CAMERA, GRID_STEP, HORIZON, TILT, Solid, outline_of, ring_of, shadow_of

SKY, FLOOR, FLOOR_LINE, SHADOW = NIGHT, (72, 72, 72), (96, 96, 96), (10, 10, 10)


def draw(scene: Scene) -> Canvas:
    canvas = Canvas(scene.width, scene.height, FLOOR)
    columns = np.arange(scene.width / 2 % GRID_STEP, scene.width, GRID_STEP).tolist()
    rows = np.arange(HORIZON, scene.height, GRID_STEP * math.sin(math.radians(TILT))).tolist()
    canvas.segments([((x, HORIZON), (x, scene.height)) for x in columns], FLOOR_LINE, 1)
    canvas.segments([((0, y), (scene.width, y)) for y in rows], FLOOR_LINE, 1)
    canvas.rectangle((0, 0, scene.width, HORIZON), SKY)
    for solid in scene.solids:
        canvas.polygon(shadow_of(solid, scene.elevation), SHADOW)
        _draw_solid(canvas, solid)
    return canvas


def wire_colour(solid: Solid) -> Colour:
    return mix(NAMED[solid.colour], WHITE, 0.25)


def _draw_solid(canvas: Canvas, solid: Solid) -> None:
    """Edges at the back are thin and dim, so that a wireframe cannot be seen inside out."""
    colour, camera = wire_colour(solid), replace(CAMERA, origin=solid.foot)
    if solid.kind == "cube":
        base = ring_of(solid.radius, 0, 4, solid.turn)
        base = np.roll(base, -int(base[:, 1].argmin()), axis=0)  # from the nearest corner
        low, high = camera.project(base), camera.project(np.add(base, (0, 0, solid.height)))
        behind, before = [low[1:], np.array([low[2], high[2]])], [high[[1, 0, 3]], np.array([low[0], high[0]])]
    else:
        ring = camera.project(ring_of(solid.radius, solid.radius if solid.kind == "sphere" else 0))
        behind, before = [ring[:25]], [ring[[*range(24, 48), 0]]]
        if solid.kind == "cylinder":
            before.append(before[0] + CAMERA.project((0, 0, solid.height)))
    for wire in behind:
        canvas.line(wire, mix(colour, FLOOR, 0.4), 1.25)
    for wire in before:
        canvas.line(wire, colour, 2.5)
    canvas.polygon(outline_of(solid), None, colour, 2.5)
