"""Reads the bold letters in a picture and pairs each with the thing beside it."""

import math
from collections.abc import Sequence

from grip_datasets.drawing.palette import INK, PAPER, Colour

from .text import LETTERS, read_label
from .vision import Blob, Mask, Pixels, Point, expect, near


def ink_mask(pixels: Pixels) -> Mask:
    """Where ink covers about half a pixel or more. No named colour is this dark on every channel but brown."""
    return near(pixels, INK, 112)


def read_letters(
    pixels: Pixels, glyphs: Sequence[Blob], alphabet: Sequence[str] = LETTERS, background: Colour = PAPER
) -> dict[str, Point]:
    """The middle of each letter, in alphabetical order."""
    found = {
        read_label(pixels, glyph.box, alphabet, bold=True, background=background): (
            (glyph.left + glyph.right) / 2,
            (glyph.top + glyph.bottom) / 2,
        )
        for glyph in glyphs
    }
    expect(len(found) == len(glyphs), "a letter appears twice")
    return dict(sorted(found.items()))


def name_places(letters: dict[str, Point], places: Sequence[Point]) -> dict[str, int]:
    """For each letter, the index of the nearest place. Every place must get exactly one letter."""
    expect(places and len(letters) == len(places), f"{len(letters)} letters for {len(places)} things")
    named = {name: min(range(len(places)), key=lambda i: math.dist(at, places[i])) for name, at in letters.items()}
    expect(len(set(named.values())) == len(places), "two letters name one thing")
    return named
