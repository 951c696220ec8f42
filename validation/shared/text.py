"""Reads labels by matching a whole label against each text that it could be."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache

import cv2
import numpy as np
from PIL import Image, ImageDraw

from grip_datasets.drawing.palette import INK, PAPER, Colour
from grip_datasets.drawing.typeface import font

from .vision import Blob, Floats, Mask, Pixels, blobs, coverage, crop, expect

LETTERS = tuple("ABCDEFGH")
_SPREAD = 5.0  # every label is scaled to this standard deviation of ink height
_PATCH_HEIGHT = 28
_LEAST_MATCH = 0.85


def find_words(mask: Mask, gap: int = 5, least_area: int = 12) -> list[Blob]:
    """Join the glyphs of a mask that are under `gap` px apart sideways, and return each group's ink."""
    joined = cv2.dilate(mask.view(np.uint8), np.ones((3, gap), np.uint8))
    words = []
    for group in blobs(joined, least_area):
        ink = (crop(mask, group.box) != 0) & group.mask
        x, y, width, height = cv2.boundingRect(ink.view(np.uint8))
        left, top, area = group.left + x, group.top + y, int(ink.sum())
        if area >= least_area:
            centre = (left + width / 2, top + height / 2)
            words.append(Blob(left, top, left + width, top + height, area, centre, ink[y : y + height, x : x + width]))
    return words


def read_label(
    pixels: Pixels,
    box: tuple[float, float, float, float],
    candidates: Sequence[str],
    *,
    bold: bool = False,
    ink: Colour = INK,
    background: Colour = PAPER,
) -> str:
    """The candidate written in the box, which with a 2 px margin must hold that one label on a plain background."""
    patch = crop(pixels, box, 2).astype(np.uint8)
    text, match = _match_patch(patch.tobytes(), patch.shape, tuple(candidates), bold, tuple(ink), tuple(background))
    expect(match >= _LEAST_MATCH, f"the label at {box[0]:.0f}, {box[1]:.0f} matches nothing expected")
    return text


@lru_cache(maxsize=2048)
def _match_patch(
    patch: bytes, shape: tuple[int, ...], candidates: tuple[str, ...], bold: bool, ink: Colour, background: Colour
) -> tuple[str, float]:
    """The very same pixels come again and again, as captions and on scales."""
    return match_label(coverage(np.frombuffer(patch, np.uint8).reshape(shape), ink, background), candidates, bold=bold)


def match_label(ink: Floats, candidates: Sequence[str], *, bold: bool = False) -> tuple[str, float]:
    """The best candidate for a map of ink coverage, and how well it matches, up to 1."""
    width, templates = _templates(tuple(candidates), bold)
    matches = templates @ _normalise(np.where(ink > 0.08, ink, 0).astype(np.float32), width)
    return candidates[int(matches.argmax())], float(matches.max())


@cache
def _templates(candidates: tuple[str, ...], bold: bool) -> tuple[int, Floats]:
    width = 20 + 16 * max(map(len, candidates))
    return width, np.stack([_normalise(_render(text, bold), width) for text in candidates])


def _render(text: str, bold: bool) -> Floats:
    face = font(80, bold)
    image = Image.new("L", (math.ceil(face.getlength(text)) + 32, 128))
    ImageDraw.Draw(image).text((16, 16), text, 255, face)
    return np.asarray(image.reduce(4), np.float32) / 255


def _normalise(ink: Floats, width: int) -> Floats:
    moments = cv2.moments(ink)
    expect(moments["m00"] > 1 and moments["mu02"] > 0, "there is no ink where a label should be")
    x, y = moments["m10"] / moments["m00"], moments["m01"] / moments["m00"]
    scale = _SPREAD / math.sqrt(moments["mu02"] / moments["m00"])
    if scale < 0.7:  # shrinking without a blur would skip thin strokes
        ink = np.asarray(cv2.GaussianBlur(ink, (0, 0), 0.4 / scale, borderType=cv2.BORDER_CONSTANT), np.float32)
    move = np.array([[scale, 0, width / 2 - scale * x], [0, scale, _PATCH_HEIGHT / 2 - scale * y]])
    patch = np.asarray(cv2.GaussianBlur(cv2.warpAffine(ink, move, (width, _PATCH_HEIGHT)), (0, 0), 0.9), np.float32)
    return patch.ravel() / np.linalg.norm(patch)
