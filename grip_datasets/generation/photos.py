"""A user's copy of FSC-147 or FSC-133: photos, each with a category and a point on every object."""

import csv
import hashlib
import io
import json
import logging
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from ..errors import InputError

MOST_ANNOTATION_BYTES = 500_000_000
LONGEST_SIDE = 4096
_IMAGES = "images_384_VarV2"
_HASH_SIDE, _SAME_LOOK = 16, 40  # of the hash's 256 bits, unrelated photos differ in about half
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Photo:
    name: str
    path: Path
    category: str
    points: tuple[tuple[float, float], ...]
    stray_points: int = 0  # that were annotated outside it
    look: bytes = b""  # its perceptual hash

    def size(self) -> tuple[int, int]:
        with Image.open(self.path) as image:
            return image.size

    def open(self) -> Image.Image:
        with Image.open(self.path) as image:
            return image.convert("RGB")


def check_photos(folder: str | Path) -> str:
    """Read every annotated photo, and say what had to be mended. Returns the folder's absolute path."""
    for cached in (annotated_photos, load_photos, photos_digest):
        cached.cache_clear()
    resolved = str(Path(folder).resolve())
    photos = annotated_photos(resolved).values()
    if stray := [photo for photo in photos if photo.stray_points]:
        moved = sum(photo.stray_points for photo in stray)
        log.warning(
            "Points outside their photo, moved to its edge: %d, in %d photos such as %s.",
            moved,
            len(stray),
            stray[0].name,
        )
    if repeats := len(photos) - len(load_photos(resolved)):
        log.warning("Photos that repeat another, left out: %d.", repeats)
    return resolved


@cache
def load_photos(folder: str) -> dict[str, Photo]:
    """The photos by name, in name order, without those that look like an earlier one."""
    photos = list(annotated_photos(folder).values())
    looks, kept = np.array([np.frombuffer(photo.look, np.uint64) for photo in photos]), list[int]()
    for place, look in enumerate(looks):
        if not (np.bitwise_count(looks[kept] ^ look).sum(axis=1) <= _SAME_LOOK).any():
            kept.append(place)
    return {photos[place].name: photos[place] for place in kept}


@cache
def annotated_photos(folder: str) -> dict[str, Photo]:
    """Every photo by name, repeats included, since an earlier build may have used any of them."""
    root = Path(folder)
    if not (root / _IMAGES).is_dir():
        raise InputError(f"{root} has no folder {_IMAGES}; --photos needs a copy of FSC-147 or FSC-133")
    points_file, categories_file = _only(root, "annotation_*.json"), _only(root, "ImageClasses_*.txt")
    annotations = _read_points(points_file)
    categories = _read_categories(categories_file, {name.lower() for name in annotations})
    if unfiled := [name for name in sorted(annotations) if name.lower() not in categories]:
        raise InputError(
            f"{categories_file} gives no category for {unfiled[0]}; each line is a name, a tab and a category"
        )
    return {
        name: _read_photo(root / _IMAGES / name, categories[name.lower()], points)
        for name, points in sorted(annotations.items())
    }


def _read_photo(path: Path, category: str, points: tuple[tuple[float, float], ...]) -> Photo:
    from imagehash import phash  # slow to import

    try:
        with Image.open(path) as image:
            width, height = image.size
            if max(width, height) > LONGEST_SIDE:
                raise InputError(f"the photo {path} is over {LONGEST_SIDE} px a side")
            image.draft("L", (4 * _HASH_SIDE, 4 * _HASH_SIDE))
            look = np.packbits(phash(image, _HASH_SIDE).hash).tobytes()
    except FileNotFoundError:
        raise InputError(f"the photo {path} is annotated but missing") from None
    except (OSError, SyntaxError, Image.DecompressionBombError) as error:
        raise InputError(f"the photo {path} is corrupt ({error})") from None
    # A stray point still marks an object, so it is kept for the count.
    inside = tuple((min(max(x, 0.0), width), min(max(y, 0.0), height)) for x, y in points)
    return Photo(path.name, path, category, inside, sum(a != b for a, b in zip(points, inside, strict=True)), look)


@cache
def photos_digest(folder: str) -> str:
    state = [(p.name, p.category, p.points, p.path.stat().st_mtime_ns) for p in load_photos(folder).values()]
    return hashlib.sha256(json.dumps(state).encode()).hexdigest()


def _only(root: Path, pattern: str) -> Path:
    found = sorted(root.glob(pattern))
    if len(found) != 1:
        raise InputError(f"{root} must hold one file named {pattern}, and holds {len(found)}")
    return found[0]


def _read_text(path: Path) -> str:
    if path.stat().st_size > MOST_ANNOTATION_BYTES:
        raise InputError(f"{path} is over {MOST_ANNOTATION_BYTES:,} bytes")
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text; save it as UTF-8") from None


def _read_categories(path: Path, names: Collection[str]) -> dict[str, str]:
    """By lower-case name. Rows that name no annotated photo, such as a title, are passed over."""
    text = unicodedata.normalize("NFC", _read_text(path)).lower()
    separator = next((mark for mark in "\t;,|" if mark in text), ",")
    categories: dict[str, str] = {}
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter=separator))
    except csv.Error as error:
        raise InputError(f"{path} is not a table of names and categories ({error})") from None
    for row in rows:
        cells = [" ".join(cell.split()) for cell in row if cell.strip()]
        if len(cells) > 1 and (name := next((cell for cell in cells if cell in names), None)):
            cells.remove(name)
            if len(cells) > 1 or categories.setdefault(name, cells[0]) != cells[0]:
                raise InputError(f"{path} gives {name} more than one category, or has an extra column")
    return categories


def _read_points(path: Path) -> dict[str, tuple[tuple[float, float], ...]]:
    text = _read_text(path)
    try:
        records: Any = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid JSON ({error})") from None
    if not isinstance(records, dict) or not records:
        raise InputError(f"{path} must map each image name to an object with points")
    points = {}
    for name, record in records.items():
        try:
            points[name] = tuple((float(x), float(y)) for x, y in record["points"])
        except (KeyError, TypeError, ValueError):
            raise InputError(f"{path}: the points of {name} are not a list of [x, y]") from None
        if not points[name] or Path(name).name != name:
            raise InputError(f"{path}: {name} must be a plain file name with at least one point")
    return points
