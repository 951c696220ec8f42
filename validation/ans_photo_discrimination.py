"""Confirms which photo is on each side, and compares the numbers of their annotated points."""

from typing import Any

from .shared.annotations import photo_shown
from .shared.vision import Pixels, expect

_DIVIDER = 10


def annotated_answer(pixels: Pixels, scene: dict[str, Any], photos: str) -> str:
    width = (pixels.shape[1] - _DIVIDER) // 2
    panels = zip((pixels[:, :width], pixels[:, -width:]), scene["pair"]["names"], strict=True)
    left, right = (len(photo_shown(panel, photos, name).points) for panel, name in panels)
    expect(left != right, "both photos have the same number")
    return "left" if left > right else "right"
