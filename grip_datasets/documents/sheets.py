"""Contact sheets: many pictures on one page."""

import io
import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

from ..drawing.palette import INK, Colour
from ..drawing.typeface import font

_BACKGROUND: Colour = (188, 194, 204)  # unlike any picture's own
_GAP = 8
_CAPTION = 22


def contact_sheet(
    pictures: Sequence[bytes], columns: int = 4, cell: int = 300, captions: Sequence[str] = ()
) -> Image.Image:
    thumbnails = [Image.open(io.BytesIO(picture)).convert("RGB") for picture in pictures]
    for thumbnail in thumbnails:
        thumbnail.thumbnail((cell, cell), Image.Resampling.LANCZOS)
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
