"""A faint square grid whose own coordinates count squares to the right and upward."""

from dataclasses import dataclass

from grip_datasets.generation import GRID, MUTED, Box, Canvas, Point, mix


@dataclass(frozen=True)
class GraphPaper:
    left: int
    top: int
    pitch: int
    columns: int
    rows: int

    @property
    def box(self) -> Box:
        return self.left, self.top, self.left + self.columns * self.pitch, self.top + self.rows * self.pitch

    def at(self, column: float, row: float) -> Point:
        """The screen position of a point, counted from the lower left corner."""
        return self.left + 0.5 + column * self.pitch, self.top + 0.5 + (self.rows - row) * self.pitch

    def draw(self, canvas: Canvas) -> None:
        left, top, right, bottom = self.box
        colour = mix(GRID, MUTED, 0.15)
        for column in range(self.columns + 1):
            x = left + column * self.pitch
            canvas.rectangle((x, top, x + 1, bottom + 1), colour)
        for row in range(self.rows + 1):
            y = top + row * self.pitch
            canvas.rectangle((left, y, right + 1, y + 1), colour)
