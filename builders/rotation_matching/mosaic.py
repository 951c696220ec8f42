"""A square of coloured cells, and three copies that are turned, perhaps flipped, and changed in a few cells."""

from dataclasses import dataclass
from functools import cached_property, partial
from itertools import product
from typing import NamedTuple

from grip_datasets.generation import INK, MUTED, NAMED, Canvas, Point, Stream, mix, require

from ..shared.panels import Panel, Row, draw_panels, place_panels

COLOURS = ("blue", "yellow", "red", "grey")
LETTERS = ("A", "B", "C")
REFERENCE = "Reference"
_NUMBERS, _RIM = 29, 9  # px of a panel before its cells, and after them
_ROOMY = 22  # px that a column needs for its number to stand beside the next

Cell = tuple[int, int]  # row and column, from 1
Cells = dict[Cell, str]


@dataclass(frozen=True)
class Settings:
    size: int  # cells along a side
    pitch: int  # px a cell
    changed: tuple[int, int]  # fewest and most cells in which two squares differ, but for the copy with just one


class Pose(NamedTuple):
    flipped: bool  # left to right, before the turn
    turn: int  # degrees clockwise

    def place(self, cell: Cell, size: int) -> Cell:
        row, column = cell[0], size + 1 - cell[1] if self.flipped else cell[1]
        for _ in range(self.turn // 90):
            row, column = column, size + 1 - row
        return row, column


POSES = tuple(map(Pose._make, product((False, True), range(0, 360, 90))))


class Copy(NamedTuple):
    letter: str
    pose: Pose
    changes: tuple[tuple[Cell, str], ...]  # by their places in the reference


@dataclass(frozen=True)
class Scene:
    rows: tuple[tuple[str, ...], ...]
    copies: tuple[Copy, ...]  # the one with a single change, then level 4's, then the open question's
    pitch: int = 40
    margins: tuple[int, int] = (16, 14)

    @property
    def size(self) -> int:
        return len(self.rows)

    @cached_property
    def reference(self) -> Cells:
        return {(row, column): colour for row, of in enumerate(self.rows, 1) for column, colour in enumerate(of, 1)}

    @cached_property
    def shown(self) -> dict[str, Cells]:
        """The cells of each panel, by its caption."""
        return {REFERENCE: self.reference} | {
            letter: {pose.place(cell, self.size): to for cell, to in (self.reference | dict(changes)).items()}
            for letter, pose, changes in self.copies
        }

    @property
    def layout(self) -> list[Row]:
        side = _NUMBERS + self.size * self.pitch + _RIM
        return [Row((REFERENCE, LETTERS[0]), side, side), Row(LETTERS[1:], side, side)]

    @cached_property
    def _panels(self) -> dict[str, Panel]:
        return {panel.caption: panel for panel in place_panels(self.layout, self.margins)}

    def at(self, caption: str, cell: Point) -> Point:
        panel, (row, column) = self._panels[caption], cell
        return panel.left + _NUMBERS + (column - 0.5) * self.pitch, panel.top + _NUMBERS + (row - 0.5) * self.pitch


def sample(rng: Stream, settings: Settings) -> Scene:
    counts = range(settings.changed[0], settings.changed[1] + 1)
    # The last two copies may share changes, so the number in which they differ is no sum of two counts.
    splits = [
        (shared, first, second)
        for shared, first, second in product((0, *range(2, counts.stop)), repeat=3)
        if shared + first in counts and shared + second in counts and first + second in counts
    ]
    wanted = rng.choice(counts)
    split = rng.by_answer([split for split in splits if split[1] + split[2] == wanted], lambda split: sum(split[:2]))
    return rng.retry(lambda: _sample(rng, settings, split))


def _sample(rng: Stream, settings: Settings, split: tuple[int, int, int]) -> Scene:
    size = settings.size
    rows = tuple(tuple(rng.choices(COLOURS, k=size)) for _ in range(size))
    reference = Scene(rows, ()).reference
    single, free = rng.choice(list(reference)), set(reference)

    def exchange(count: int) -> tuple[tuple[Cell, str], ...]:
        """Cells pass their colours round, so that counting colours shows no change."""
        cells = rng.sample(sorted(free), count)
        changes = tuple((cell, reference[cells[place - 1]]) for place, cell in enumerate(cells))
        require(all(reference[cell] != colour for cell, colour in changes), "exchange_changes_nothing")
        free.difference_update(cells)
        return changes

    shared, first, second = (rng.retry(partial(exchange, count)) for count in split)
    lone = ((single, rng.choice([colour for colour in COLOURS if colour != reference[single]])),)
    changes = lone, tuple(sorted(shared + first)), tuple(sorted(shared + second))
    copies = tuple(map(Copy, rng.shuffled(LETTERS), rng.sample(POSES[1:], len(LETTERS)), changes))
    scene = Scene(rows, copies, settings.pitch, (rng.randint(12, 18), rng.randint(8, 14)))
    for letter, right, changed in copies:
        wrong = (pose for pose in POSES if pose != right)
        closest = min(len(misfits(scene, letter, pose)) for pose in wrong)
        require(closest >= max(2 * len(changed), 0.45 * size**2), "fits_another_way")
    return scene


def misfits(scene: Scene, letter: str, pose: Pose) -> list[Cell]:
    """The cells of the reference that differ from a candidate's, if it lies in this pose."""
    shown, size = scene.shown[letter], scene.size
    return [cell for cell, colour in scene.reference.items() if shown[pose.place(cell, size)] != colour]


def draw(scene: Scene) -> Canvas:
    canvas, _ = draw_panels(scene.layout, scene.margins)
    half, ink = scene.pitch / 2 - 1, mix(MUTED, INK, 0.6)
    for caption, cells in scene.shown.items():
        for cell, colour in cells.items():
            x, y = scene.at(caption, cell)
            canvas.rectangle((x - half, y - half, x + half, y + half), NAMED[colour])
        left, top = scene.at(caption, (0.5, 0.5))
        for number in range(1, scene.size + 1):
            x, y = scene.at(caption, (number, number))
            if scene.pitch >= _ROOMY or number % 2:
                canvas.text((x, top - 11), str(number), 14, ink)
            canvas.text((left - 4, y), str(number), 14, ink, align="right")
    return canvas


def conditions(scene: Scene) -> dict[str, str | float]:
    return {"cells": scene.size**2, "flipped_copies": sum(copy.pose.flipped for copy in scene.copies)}
