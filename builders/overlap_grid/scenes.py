"""Samples and draws cells of two overlapping icons."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from grip_datasets.generation import INK, NAMED, WHITE, Box, Canvas, Point, Stream, mix, require

from ..shared.geometry import towards
from .icons import ICONS, Part

LETTERS = "ABCDEFGH"
COLOURS = ("red", "orange", "green", "blue", "purple", "teal")
HEADER, GAP = 32, 14
LEAST_SHOWN_OUTLINE = 24


@dataclass(frozen=True)
class Settings:
    cells: tuple[int, int] = (2, 8)  # fewest and most cells beside the Reference
    overlap: tuple[float, float] = (0.14, 0.42)  # the share of each icon that the other would hide
    matches: tuple[int, int] = (0, 4)  # fewest and most cells that match
    most_others: int = 5  # cells that do not match
    canvas: tuple[int, int] = (640, 620)  # the least width and height, in px


@dataclass(frozen=True)
class BoardSettings(Settings):
    grid: tuple[int, int] = (4, 4)  # columns and rows; cells are named by row letter and column number


@dataclass(frozen=True)
class Placed:
    centre: Point
    radius: float


@dataclass(frozen=True)
class Cell:
    label: str
    box: Box
    icons: tuple[Placed, Placed]
    front: int  # which of the scene's two icons is in front

    @property
    def label_start(self) -> Point:
        return self.box[0] + 12, self.box[1] + 20


@dataclass(frozen=True)
class Scene:
    width: int
    height: int
    icons: tuple[str, ...]
    colours: tuple[str, ...]
    reference: Cell
    cells: tuple[Cell, ...]
    matching: tuple[str, ...]
    names: tuple[str, ...] = tuple(LETTERS)  # every name that a cell of this rung may have
    empty_share: float = 0.2  # of this rung's scenes have no match


def sample_lettered(rng: Stream, settings: Settings) -> Scene:
    def label(count: int) -> list[str]:
        """Any of the rung's letters, in order, so that a named one says nothing of how many cells there are."""
        return sorted(rng.sample(LETTERS[: settings.cells[1]], count))

    return _sample(rng, settings, tuple(LETTERS), label, lambda count: 2 if count <= 4 else 3)


def sample_board(rng: Stream, settings: BoardSettings) -> Scene:
    names = _grid_names(*settings.grid)
    return _sample(rng, settings, names, lambda count: names[:count], lambda count: settings.grid[0])


def _sample(
    rng: Stream,
    settings: Settings,
    names: tuple[str, ...],
    labels_for: Callable[[int], Sequence[str]],
    columns_for: Callable[[int], int],
) -> Scene:
    matches, (fewest, most) = rng.randint(*settings.matches), settings.cells
    count = rng.randint(max(fewest, matches + 1), min(most, matches + settings.most_others))
    (width, height), front = (least + rng.randint(0, 60) for least in settings.canvas), rng.randrange(2)
    icons, colours = tuple(rng.sample(list(ICONS), 2)), tuple(rng.sample(COLOURS, 2))
    fronts = [front, *rng.shuffled([front] * matches + [1 - front] * (count - matches))]
    boxes = _cell_boxes(len(fronts), width, height, columns_for(len(fronts)))

    def cell(label: str, box: Box, in_front: int) -> Cell:
        return Cell(label, box, rng.retry(lambda: _place_icons(rng, settings, icons, box)), in_front)

    reference, *cells = map(cell, ["Reference", *labels_for(count)], boxes, fronts)
    matching = tuple(c.label for c in cells if c.front == front)
    empty_share = 0 if settings.matches[0] else 1 / (settings.matches[1] + 1)
    return Scene(width, height, icons, colours, reference, tuple(cells), matching, names, empty_share)


def _grid_names(columns: int, rows: int) -> tuple[str, ...]:
    """The Reference takes the first place."""
    return tuple(f"{letter}{column + 1}" for letter in LETTERS[:rows] for column in range(columns))[1:]


def _cell_boxes(count: int, width: int, height: int, columns: int) -> list[Box]:
    """The cells grow to fill the canvas, whose size must not tell how many there are."""
    rows = math.ceil(count / columns)
    across = (width - GAP) // columns
    down = min((height - GAP) // rows, across + HEADER)
    left, top = (width - columns * across + GAP) // 2, (height - rows * down + GAP) // 2
    corners = [(left + place % columns * across, top + place // columns * down) for place in range(count)]
    return [(x, y, x + across - GAP, y + down - GAP) for x, y in corners]


def _place_icons(rng: Stream, settings: Settings, icons: tuple[str, ...], box: Box) -> tuple[Placed, Placed]:
    """Places the pair without knowing which is in front, so that position, size and overlap cannot tell."""
    left, top, right, bottom = box[0] + 10, box[1] + HEADER + 4, box[2] - 10, box[3] - 10
    side = min(right - left, bottom - top)
    radii = [side * rng.uniform(0.27, 0.36) for _ in icons]
    dx, dy = towards((0, 0), rng.uniform(0, 360), sum(radii) * rng.uniform(0.3, 0.62))
    low = min(-radii[0], dx - radii[1]), min(-radii[0], dy - radii[1])
    high = max(radii[0], dx + radii[1]), max(radii[0], dy + radii[1])
    require(high[0] - low[0] <= right - left and high[1] - low[1] <= bottom - top, "icons_leave_the_cell")
    x, y = rng.uniform(left - low[0], right - high[0]), rng.uniform(top - low[1], bottom - high[1])
    pair = Placed((x, y), radii[0]), Placed((x + dx, y + dy), radii[1])
    masks = [_silhouette(name, placed, box) for name, placed in zip(icons, pair, strict=True)]
    shared = np.count_nonzero(masks[0] & masks[1])
    least, most = settings.overlap
    require(all(least <= shared / np.count_nonzero(mask) <= most for mask in masks), "overlap_out_of_range")
    require(min(_outline_within(*masks), _outline_within(*masks[::-1])) >= LEAST_SHOWN_OUTLINE, "outlines_coincide")
    return pair


def _outline_within(icon: NDArray[np.uint8], other: NDArray[np.uint8]) -> int:
    """The length of an icon's outline that runs well inside the other, which is what shows it to be in front."""
    x, y, width, height = cv2.boundingRect(other)
    within_reach = np.s_[max(0, y - 1) : y + height + 1, max(0, x - 1) : x + width + 1]
    grown, other = cv2.dilate(icon[within_reach], np.ones((5, 5), np.uint8)), other[within_reach]
    outline = cv2.dilate(grown, np.ones((3, 3), np.uint8)) - grown
    return cv2.countNonZero(outline * cv2.erode(other, np.ones((5, 5), np.uint8)))


def parts_of(name: str, placed: Placed) -> list[Part]:
    return [part * placed.radius + placed.centre for part in ICONS[name]]


def _silhouette(name: str, placed: Placed, box: Box) -> NDArray[np.uint8]:
    mask = np.zeros((int(box[3] - box[1]), int(box[2] - box[0])), np.uint8)
    for part in parts_of(name, placed):
        cv2.fillPoly(mask, [np.rint(part - box[:2]).astype(np.int32)], 1)
    return mask


def draw(scene: Scene) -> Canvas:
    canvas = Canvas(scene.width, scene.height)
    for cell in (scene.reference, *scene.cells):
        left, top, right, bottom = cell.box
        edge = 4 if cell is scene.reference else 2
        for x, y in ((left, top), (right - edge, bottom - edge)):
            canvas.rectangle((x, top, x + edge, bottom), INK)
            canvas.rectangle((left, y, right, y + edge), INK)
        canvas.rectangle((left + edge, top + edge, right - edge, bottom - edge), WHITE)
        canvas.text(cell.label_start, cell.label, 20 if right - left > 150 else 18, bold=True, align="left")
        for which in (1 - cell.front, cell.front):
            parts, colour = parts_of(scene.icons[which], cell.icons[which]), NAMED[scene.colours[which]]
            dark, light = mix(colour, INK, 0.5), mix(colour, WHITE, 0.35)
            # Filling after stroking leaves only the outline of the parts' union.
            for part in parts:
                canvas.polygon(part, outline=dark, width=6)
            for part in parts:
                canvas.polygon(part, light)
    return canvas


def conditions(scene: Scene) -> dict[str, str | float]:
    return {
        "cells": len(scene.cells),
        "matches": len(scene.matching),
        "front_colour": scene.colours[scene.reference.front],
    }
