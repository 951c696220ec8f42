"""Framed panels in centred rows, each with a caption above it: the layout of a reference and its options."""

from collections.abc import Sequence
from dataclasses import dataclass

from grip_datasets.generation import GRID, Canvas, Point, Stream

OPTION_LETTERS = ("A", "B", "C", "D")
CAPTION_HEIGHT = 34


@dataclass(frozen=True)
class Row:
    """Panels of one size, side by side. A row whose captions are all empty leaves no room for them."""

    captions: Sequence[str]
    width: int
    height: int


@dataclass(frozen=True)
class Panel:
    caption: str
    left: int
    top: int
    width: int
    height: int

    @property
    def centre(self) -> Point:
        return self.left + self.width / 2, self.top + self.height / 2


def sample_margins(rng: Stream) -> tuple[int, int]:
    return rng.randint(16, 32), rng.randint(14, 28)


def place_panels(rows: Sequence[Row], margins: tuple[int, int], gap: int = 14) -> list[Panel]:
    """In reading order."""
    spans = [len(row.captions) * (row.width + gap) - gap for row in rows]
    width, top = max(spans) + 2 * margins[0], margins[1]
    panels = []
    for row, span in zip(rows, spans, strict=True):
        top += CAPTION_HEIGHT if any(row.captions) else 0
        for place, caption in enumerate(row.captions):
            panels.append(Panel(caption, (width - span) // 2 + place * (row.width + gap), top, row.width, row.height))
        top += row.height + gap
    return panels


def draw_panels(rows: Sequence[Row], margins: tuple[int, int], gap: int = 14) -> tuple[Canvas, list[Panel]]:
    """A canvas that just holds the rows, with frames and captions drawn, and its panels in reading order."""
    panels = place_panels(rows, margins, gap)
    right, bottom = max(panel.left + panel.width for panel in panels), panels[-1].top + panels[-1].height
    canvas = Canvas(right + margins[0], bottom + margins[1] + 6)
    for panel in panels:
        box = (panel.left, panel.top, panel.left + panel.width, panel.top + panel.height)
        canvas.rectangle(box, outline=GRID, width=2.5, radius=6)
        if panel.caption:
            canvas.text((panel.centre[0], panel.top - 16), panel.caption, 19, bold=True)
    return canvas, panels
