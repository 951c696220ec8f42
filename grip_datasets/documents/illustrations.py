"""The pictures on a domain's card, which come from a public seed: a contact sheet, and its ladder as a strip."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import replace

from PIL import Image

from ..generation.items import Recipe, make_item
from ..generation.registry import builder
from ..generation.settings import typed_overrides
from ..records.rungs import LADDER, write_load
from ..storage.layout import ladder_path, sheet_path
from ..storage.manifest import Entry
from .sheets import contact_sheet

EXAMPLE_SEED = 0
_SHEET_PICTURES = 8
_STRIP_COLUMNS = 5


def example_recipe(domain: str, difficulty: str, wording: Mapping[str, Sequence[str]] | None = None) -> Recipe:
    return Recipe(domain, EXAMPLE_SEED, difficulty, "example", wording or {})


def recipe_like(domain: str, entry: Entry, purpose: str = "example") -> Recipe:
    """For items from the public seed with the settings of stored ones."""
    overrides = typed_overrides(domain, entry.rungs[0], entry.overrides) if entry.overrides else {}
    return Recipe(domain, EXAMPLE_SEED, entry.difficulty, purpose, entry.wording, overrides=overrides)


def card_pictures(recipe: Recipe, images: int) -> dict[str, bytes]:
    """By path in the public half."""
    example = replace(recipe, seed=EXAMPLE_SEED, purpose="example")
    count = min(_SHEET_PICTURES, images) if recipe.photos else _SHEET_PICTURES
    sheets = {sheet_path(recipe.domain): contact_sheet([make_item(example, index).picture for index in range(count)])}
    if builder(recipe.domain).unit:
        sheets[ladder_path(recipe.domain)] = ladder_strip(recipe.domain)
    return {path: _png(sheet) for path, sheet in sheets.items()}


def ladder_strip(domain: str, rungs: Sequence[int] = (), cell: int = 240) -> Image.Image:
    """One picture a rung, each above its load."""
    recipe, unit = example_recipe(domain, LADDER), builder(domain).unit
    items = [make_item(recipe, index) for index, rung in enumerate(recipe.rungs) if rung in (rungs or recipe.rungs)]
    captions = [f"rung {item.rows[0]['rung']}: {write_load(item.rows[0]['load'], unit or '')}" for item in items]
    columns = len(items) if len(items) <= _STRIP_COLUMNS + 2 else _STRIP_COLUMNS
    return contact_sheet([item.picture for item in items], columns, cell, captions)


def _png(sheet: Image.Image) -> bytes:
    file = io.BytesIO()
    sheet.quantize(256, Image.Quantize.FASTOCTREE).save(file, "PNG")
    return file.getvalue()
