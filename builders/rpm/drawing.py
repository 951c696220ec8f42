"""Draws a matrix and its choices."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from grip_datasets.generation import MUTED, NAMED, Canvas, Point

from ..shared.geometry import rotate
from ..shared.panels import Panel, Row, draw_panels, place_panels
from .scenes import (
    CHOICES,
    COLOUR,
    COLOURS,
    COUNT,
    ORIENTATION,
    OUTLINES,
    PANEL,
    RADII,
    SHAPE,
    SIZE,
    SLOTS,
    Look,
    Scene,
)

_ROWS = [*[Row([""] * 3, PANEL, PANEL)] * 3, Row(CHOICES[:4], PANEL, PANEL), Row(CHOICES[4:], PANEL, PANEL)]
_GAP = 8


def panels_of(scene: Scene) -> list[Panel]:
    """The matrix's nine, and then the choices."""
    return place_panels(_ROWS, scene.margins, _GAP)


def centres(panel: Panel, look: Look) -> list[Point]:
    x, y = panel.centre
    return [(x + 0.27 * PANEL * across, y + 0.27 * PANEL * down) for across, down in SLOTS[look[COUNT]]]


def draw(scene: Scene) -> Canvas:
    canvas, panels = draw_panels(_ROWS, scene.margins, _GAP)
    canvas.text(panels.pop(8).centre, "?", 48, MUTED, bold=True)
    for panel, look in zip(panels, scene.matrix[:8] + scene.choices, strict=True):
        _draw_look(canvas, panel, look)
    return canvas


@cache
def _outline(shape: int, size: int, orientation: int) -> NDArray[np.float64]:
    return np.asarray(RADII[size] * np.array([rotate(c, 45 * orientation) for c in [*OUTLINES.values()][shape]]))


def _draw_look(canvas: Canvas, panel: Panel, look: Look) -> None:
    outline = _outline(look[SHAPE], look[SIZE], look[ORIENTATION])
    for place in centres(panel, look):
        canvas.polygon(outline + place, NAMED[COLOURS[look[COLOUR]]])
