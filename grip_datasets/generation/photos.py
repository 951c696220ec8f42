"""A user's copy of FSC-147 or FSC-133: photos, each with a category and a point on every object."""

import csv
import hashlib
import io
import json
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from PIL import Image

from ..errors import InputError

MOST_ANNOTATION_BYTES = 500_000_000
LONGEST_SIDE = 4096
_IMAGES = "images_384_VarV2"
_EDGE_SLACK = 1  # the data set's points were rescaled with its images, which can round one just past the edge


@dataclass(frozen=True)
class Photo:
    name: str
    path: Path
    category: str
    points: tuple[tuple[float, float], ...]

    def size(self) -> tuple[int, int]:
        with Image.open(self.path) as image:
            return image.size

    def open(self) -> Image.Image:
        with Image.open(self.path) as image:
            return image.convert("RGB")


def check_photos(folder: str | Path) -> str:
    """Decode every annotated photo and check its points. Returns the folder's absolute path."""
    load_photos.cache_clear()
    photos_digest.cache_clear()
    resolved = str(Path(folder).resolve())
    for photo in load_photos(resolved).values():
        try:
            with Image.open(photo.path) as image:
                width, height = image.size
                if max(width, height) > LONGEST_SIDE:
                    raise InputError(f"the photo {photo.path} is over {LONGEST_SIDE} px a side")
                image.draft("RGB", (1, 1))
                image.load()
        except FileNotFoundError:
            raise InputError(f"the photo {photo.path} is annotated but missing") from None
        except (OSError, SyntaxError, Image.DecompressionBombError) as error:
            raise InputError(f"the photo {photo.path} is corrupt ({error})") from None
        for x, y in photo.points:
            if not (-_EDGE_SLACK <= x <= width + _EDGE_SLACK and -_EDGE_SLACK <= y <= height + _EDGE_SLACK):
                raise InputError(f"the point ({x:g}, {y:g}) lies outside {photo.path}, which is {width} x {height}")
    return resolved


@cache
def load_photos(folder: str) -> dict[str, Photo]:
    """The photos by name, in name order, without files that repeat an earlier one."""
    root = Path(folder)
    if not (root / _IMAGES).is_dir():
        raise InputError(f"{root} has no folder {_IMAGES}; --photos needs a copy of FSC-147 or FSC-133")
    points_file, categories_file = _only(root, "annotation_*.json"), _only(root, "ImageClasses_*.txt")
    annotations = _read_points(points_file)
    categories = _read_categories(categories_file, {name.lower() for name in annotations})
    photos, seen = {}, set()
    for name, points in sorted(annotations.items()):
        if name.lower() not in categories:
            raise InputError(
                f"{categories_file} gives no category for {name}; each line is a name, a tab and a category"
            )
        path = root / _IMAGES / name
        content = hashlib.sha256(path.read_bytes()).digest() if path.is_file() else name
        if content not in seen:
            photos[name] = Photo(name, path, categories[name.lower()], points)
        seen.add(content)
    return photos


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
