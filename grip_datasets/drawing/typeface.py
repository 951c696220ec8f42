"""The bundled typeface, DejaVu Sans. System fonts are never used."""

from functools import cache
from pathlib import Path

from PIL import ImageFont


@cache
def font(size: int, bold: bool = False) -> ImageFont.FreeTypeFont:
    path = Path(__file__).parents[1] / "fonts" / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")
    # The basic engine lays text out alike whether or not the machine has libraqm.
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
