"""A large square grid with every row and column numbered on both sides."""

from collections.abc import Collection
from dataclasses import dataclass

from grip_datasets.generation import GRID, INK, MUTED, PAPER, Canvas, Point, mix

BORDER = 41
_ROOMY = 27  # px a column needs for its number to stand beside the next


@dataclass(frozen=True)
class NumberedGrid:
    size: int
    pitch: int
    margins: tuple[int, int]
    padding: int = 0  # px between the outer cells and the frame

    def at(self, row: float, column: float) -> Point:
        """The middle of a cell. Rows and columns count from 1."""
        left, top = (BORDER + self.padding + margin for margin in self.margins)
        return left + (column - 0.5) * self.pitch, top + (row - 0.5) * self.pitch

    def draw(self, heavy: Collection[int], unnumbered: tuple[str, int] | None = None, room_at_right: int = 0) -> Canvas:
        """Lines after the `heavy` rows and columns are darker. One place on one edge may be left free of its number."""
        (left, top), (right, bottom) = self.at(0.5, 0.5), self.at(self.size + 0.5, self.size + 0.5)
        left, top, right, bottom = left - self.padding, top - self.padding, right + self.padding, bottom + self.padding
        canvas = Canvas(round(right + left) + room_at_right, round(bottom + top))
        for steps, colour in ((range(1, self.size), mix(GRID, MUTED, 0.12)), (heavy, mix(MUTED, PAPER, 0.15))):
            for step in steps:
                x, y = self.at(step + 0.5, step + 0.5)
                canvas.rectangle((x, top, x + 1, bottom), colour)
                canvas.rectangle((left, y, right, y + 1), colour)
        canvas.rectangle((left, top, right, bottom), outline=INK, width=3)
        crowded = self.pitch < _ROOMY
        for number in range(1, self.size + 1):
            x, y = self.at(number, number)
            out = 13 + 15 * (crowded and number % 2 == 0)
            places = {"top": (x, top - out), "bottom": (x, bottom + out), "left": (left - 18, y)}
            for edge, place in (places | {"right": (right + 18, y)}).items():
                if (edge, number) != unnumbered:
                    canvas.text(place, str(number), 14 if crowded else 16)
        return canvas
