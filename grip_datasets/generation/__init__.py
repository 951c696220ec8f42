"""From a seed to an item. The names here are all that a builder needs to import."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..drawing.canvas import Canvas, Point, Points, arc_points, boxes_touch, text_box
    from ..drawing.palette import GRID, INK, MUTED, NAMED, NIGHT, PAPER, WHITE, Colour, mix
    from ..errors import InputError
    from ..records import facts
    from ..records.facts import Box, Fact
    from ..records.questions import OPEN, Question, Template
    from ..records.steps import Spot, Step, counted, listed, on
    from .domain import Design, Domain, Ladder, Options
    from .photos import Photo, load_photos, photos_digest
    from .randomness import Rejected, Stream, require

__all__ = [
    "GRID",
    "INK",
    "MUTED",
    "NAMED",
    "NIGHT",
    "OPEN",
    "PAPER",
    "WHITE",
    "Box",
    "Canvas",
    "Colour",
    "Design",
    "Domain",
    "Fact",
    "InputError",
    "Ladder",
    "Options",
    "Photo",
    "Point",
    "Points",
    "Question",
    "Rejected",
    "Spot",
    "Step",
    "Stream",
    "Template",
    "arc_points",
    "boxes_touch",
    "counted",
    "facts",
    "listed",
    "load_photos",
    "mix",
    "on",
    "photos_digest",
    "require",
    "text_box",
]

# Loaded on first use, so that a reader, which may import `photos`, loads no drawing or sampling code with it.
_HOMES = (
    "..records.facts",
    "..records",
    "..records.questions",
    "..records.steps",
    "..drawing.palette",
    "..drawing.canvas",
    ".domain",
    ".randomness",
    ".photos",
    "..errors",
)

if not TYPE_CHECKING:  # so that a type checker still reports a name that is not here

    def __getattr__(name: str) -> Any:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        homes = (vars(importlib.import_module(home, __name__)) for home in _HOMES)
        return next(home[name] for home in homes if name in home)
