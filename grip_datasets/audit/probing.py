"""Tries a researcher's own settings before anything is built or streamed with them."""

import json
from collections.abc import Iterable
from concurrent.futures import BrokenExecutor
from functools import partial

from ..errors import GripError, InputError
from ..executors import open_pool
from ..generation.items import Recipe, make_item
from ..generation.registry import builder
from .readers import inspect_picture

_PICTURES = 6
_SECONDS = 10  # for one picture; the slowest rung takes a third of a second


def probe_settings(recipes: Iterable[Recipe]) -> None:
    """In another process, since a sampler may search without end for a scene that cannot exist."""
    if not (own := [recipe for recipe in recipes if recipe.overrides]):
        return
    with open_pool(1) as pool:
        for recipe in own:
            title = f"{recipe.domain} with {json.dumps(dict(recipe.overrides))}"
            pool.submit(partial(_load, recipe.domain)).result()
            try:
                disputes = [pool.submit(partial(_try, recipe, index)).result(_SECONDS) for index in range(_PICTURES)]
            except (TimeoutError, BrokenExecutor):
                raise InputError(f"{title}: no scene was found in {_SECONDS} s; ease those settings") from None
            except GripError as error:
                raise InputError(str(error)) from None
            if len(disputed := list(filter(None, disputes))) > 1:
                raise InputError(f"{title}: the reader cannot prove such pictures ({disputed[0][0][:200]})")


def _load(domain: str) -> None:
    builder(domain)


def _try(recipe: Recipe, index: int) -> list[str]:
    item = make_item(recipe, index)
    return inspect_picture(item.picture, item.rows, item.scene, recipe.photos).disputes
