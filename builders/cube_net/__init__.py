"""One of the eleven nets of a cube, with lettered faces."""

from grip_datasets.generation import (
    Domain,
    Ladder,
)

from .questions import CORNER, NEIGHBOURS, OPEN_FACE, OPPOSITE, STRIP, SWAPPED, ask
from .scenes import Settings, draw, folds_between_opposites, longest_strip, sample

DOMAIN = Domain(
    family="solids_and_surfaces",
    standard=Settings(),
    hard=Settings(prefers_bends=True, folds=(8, 12)),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(STRIP, NEIGHBOURS, OPPOSITE, CORNER, SWAPPED, OPEN_FACE),
    conditions=lambda scene: {"net": scene.net, "longest_strip": longest_strip(scene.cells)},
    ladder=Ladder(
        "folds between opposite faces",
        lambda scene: folds_between_opposites(scene.cells),
        below=(Settings(strips=(3, 4), prefers_lines=True, folds=(6, 7)), Settings(strips=(3, 4), folds=(6, 8))),
    ),
    version=3,
)
