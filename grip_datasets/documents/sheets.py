"""Contact sheets: many pictures on one page."""

import math
from collections.abc import Sequence

import cv2
from PIL import Image, ImageDraw

from ..drawing.palette import INK, Colour
from ..drawing.png import decode
from ..drawing.typeface import font

_BACKGROUND: Colour = (188, 194, 204)  # unlike any picture's own
_GAP = 8
_CAPTION = 22


def contact_sheet(
    pictures: Sequence[bytes], columns: int = 4, cell: int = 300, captions: Sequence[str] = ()
) -> Image.Image:
    thumbnails = [_thumbnail(picture, cell) for picture in pictures]
    columns = min(columns, len(thumbnails))
    tallest = max(thumbnail.height for thumbnail in thumbnails)
    across, down = cell + _GAP, tallest + _GAP + (_CAPTION if captions else 0)
    sheet = Image.new("RGB", (columns * across + _GAP, math.ceil(len(thumbnails) / columns) * down + _GAP), _BACKGROUND)
    for place, thumbnail in enumerate(thumbnails):
        left, top = _GAP + place % columns * across, _GAP + place // columns * down
        sheet.paste(thumbnail, (left + (cell - thumbnail.width) // 2, top + (tallest - thumbnail.height) // 2))
        if captions:
            ImageDraw.Draw(sheet).text((left + cell / 2, top + tallest + 3), captions[place], INK, font(14), "ma")
    return sheet


def _thumbnail(picture: bytes, cell: int) -> Image.Image:
    pixels = decode(picture)
    scale = min(1, cell / max(pixels.shape[:2]))
    size = [max(1, round(side * scale)) for side in pixels.shape[1::-1]]
    return Image.fromarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA))
