"""The blind baselines that ship with the package, and which baselines hold for a build."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from statistics import fmean
from typing import TypedDict

from ..drawing.png import picture_size
from ..generation.items import Recipe, make_item
from ..generation.registry import builder
from ..storage.manifest import Entry
from .statistics import measure

PICTURES = 240  # of each rung, behind a shipped baseline
_FEWEST_PICTURES = 30  # with fewer, a guesser's rate says more about the sample than about the question


class RungBaselines(TypedDict):
    rates: dict[str, float]  # by question type, and by "type.fact" where a question has several facts
    load: float | None  # the mean


@cache
def shipped_baselines(domain: str, version: int) -> dict[int, RungBaselines]:
    """By rung. There are none for a plug-in, or for another version of the generator."""
    path = files("grip_dataset_cards") / "baselines" / f"{domain}.json"
    shipped = json.loads(path.read_bytes()) if path.is_file() else {}
    return {int(rung): held for rung, held in shipped["rungs"].items()} if shipped.get("version") == version else {}


def measure_baselines(domain: str, rung: int, pictures: int = PICTURES) -> RungBaselines:
    recipe = Recipe(domain, 0, str(rung), "baselines")
    items = [make_item(recipe, index) for index in range(pictures)]
    rows, sizes = [row for item in items for row in item.rows], {i.image_id: picture_size(i.picture) for i in items}
    return {
        "rates": measure(rows, [item.scene for item in items], sizes).baselines,
        "load": round(fmean(row["load"] for row in rows), 1) if builder(domain).unit else None,
    }


def build_baselines(domain: str, entry: Entry) -> dict[int | None, Mapping[str, float]]:
    """By rung: the build's own where it is large enough, else the shipped ones, else none."""
    pictures = entry.images / len(entry.rungs)
    if entry.overrides:  # its rows have no rung
        return {None: entry.baselines if pictures >= _FEWEST_PICTURES else {}}
    own = {rung: entry.rung_baselines.get(str(rung), entry.baselines) for rung in entry.rungs}
    shipped = {} if entry.uses_photos else shipped_baselines(domain, entry.generator_version)
    chosen: dict[int | None, Mapping[str, float]] = {}
    for rung, rates in own.items():
        if rung in shipped and (pictures < PICTURES or not rates):
            chosen[rung] = shipped[rung]["rates"]
        else:
            chosen[rung] = rates if pictures >= _FEWEST_PICTURES else {}
    return chosen
