"""Confirms which photo is shown, and takes its category from the annotations."""

from typing import Any

from .shared.annotations import photo_shown
from .shared.vision import Pixels


def annotated_answer(pixels: Pixels, scene: dict[str, Any], photos: str) -> str:
    return photo_shown(pixels, photos, scene["photo"]).category
