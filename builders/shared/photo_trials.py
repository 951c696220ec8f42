"""Trials made from the user's photos: their order, their pairs, and their pictures."""

import io
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest

import numpy as np
from PIL import Image, ImageOps

from grip_datasets.generation import GRID, WHITE, InputError, Photo, Stream, load_photos, photos_digest

from .arrays import DIVIDER
from .trials import BLOCK, RATIOS, Ratio, count_conditions

PANEL = (512, 384)
_MOST_PARTNERS = 12
_RATIO_SLACK = 0.05

Pair = tuple[str, str]


@dataclass(frozen=True)
class PairSettings:
    ratios: tuple[Ratio, ...] = RATIOS  # between the two counts
    most_objects: int = 100  # in a photo
    photos: str = ""


@dataclass(frozen=True)
class PhotoPair:
    names: Pair
    categories: tuple[str, str]
    counts: tuple[int, int]
    ratio: float  # the design's ratio that the counts are nearest to


def shuffled_photos(rng: Stream, folder: str) -> list[Photo]:
    return _shuffled_photos(rng.shared(rng.domain, "photos").key, folder, photos_digest(folder))


@lru_cache(maxsize=4)
def _shuffled_photos(key: tuple[str | int, ...], folder: str, _digest: str) -> list[Photo]:
    return Stream(*key).shuffled(load_photos(folder).values())


def pair_for(rng: Stream, settings: PairSettings, number: int) -> PhotoPair:
    """The same pair for the same number in every config of a build."""
    ratio, names = _pair_order(rng.shared("photo pairs").key, settings, photos_digest(settings.photos))[number]
    left, right = (load_photos(settings.photos)[name] for name in names)
    return PhotoPair(names, (left.category, right.category), (len(left.points), len(right.points)), ratio)


def require_pairs(settings: PairSettings, needed: int) -> None:
    available = sum(map(len, _candidates(settings, photos_digest(settings.photos)).values()))
    if available < needed:
        raise InputError(
            f"too few photos: {settings.photos} gives {available} pairs with usable count ratios, and {needed} are "
            f"needed, which is {needed - available} short; add photos or lower --images"
        )


def pair_conditions(pair: PhotoPair) -> dict[str, str | float]:
    left, right = pair.categories
    named = {"categories": "same" if left == right else "different", "left_category": left, "right_category": right}
    return count_conditions(*pair.counts) | named | {"ratio": pair.ratio}


@lru_cache(maxsize=2)
def _candidates(settings: PairSettings, _digest: str) -> dict[tuple[float, bool], list[Pair]]:
    """Pairs (fewer, more) by ratio and by whether the category is the same."""
    photos = [photo for photo in load_photos(settings.photos).values() if len(photo.points) <= settings.most_objects]
    counts, categories = np.array([len(photo.points) for photo in photos]), np.array([p.category for p in photos])
    ratios = np.array([fewer / more for fewer, more in settings.ratios])
    cells = defaultdict(list)
    for photo in photos:
        actual = len(photo.points) / counts
        usable = (actual >= ratios.min() - _RATIO_SLACK) & (actual <= ratios.max() + _RATIO_SLACK / 2)
        for same in (True, False):
            partners = np.flatnonzero(usable & ((categories == photo.category) == same))
            for partner in partners[:: max(1, len(partners) // _MOST_PARTNERS)]:
                ratio = round(float(ratios[np.abs(ratios - actual[partner]).argmin()]), 3)
                cells[ratio, same].append((photo.name, photos[partner].name))
    return dict(sorted(cells.items()))


@lru_cache(maxsize=2)
def _pair_order(key: tuple[str | int, ...], settings: PairSettings, digest: str) -> list[tuple[float, Pair]]:
    """The cells take turns, each giving two pairs with the larger count on opposite sides."""
    rng, turns = Stream(*key), []
    for (ratio, _), pairs in _candidates(settings, digest).items():
        first = rng.randrange(2)
        sided = [(ratio, (a, b) if (n + first) % 2 else (b, a)) for n, (a, b) in enumerate(rng.shuffled(pairs))]
        turns.append([sided[start : start + 2] for start in range(0, len(sided), 2)])
    order = [pair for turn in zip_longest(*turns, fillvalue=()) for two in turn for pair in two]
    return [pair for start in range(0, len(order), BLOCK) for pair in rng.shuffled(order[start : start + BLOCK])]


def draw_photo(folder: str, name: str, longest_side: int) -> bytes:
    image = load_photos(folder)[name].open()
    image.thumbnail((longest_side, longest_side))
    return _jpeg(image)


def draw_photo_pair(folder: str, names: Pair) -> bytes:
    sheet = Image.new("RGB", (2 * PANEL[0] + DIVIDER, PANEL[1]), WHITE)
    for place, name in enumerate(names):
        sheet.paste(
            ImageOps.pad(load_photos(folder)[name].open(), PANEL, color=GRID), (place * (PANEL[0] + DIVIDER), 0)
        )
    return _jpeg(sheet)


def _jpeg(image: Image.Image) -> bytes:
    image.info = {}  # a comment in the source file could name what it shows
    file = io.BytesIO()
    image.save(file, "JPEG", quality=88)
    return file.getvalue()
