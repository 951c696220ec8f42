"""Domains that other packages add: `NAME = "some.package"` under the entry-point group `grip_datasets.domains`.

That package holds `builder.py`, `reader.py` and `card.toml`.
"""

import importlib
import re
import tomllib
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from importlib.resources import files
from typing import Any

from ..errors import InputError
from ..records.rows import RESERVED_NAMES
from .domain import Domain
from .reader import Reader

GROUP = "grip_datasets.domains"
CARD_FIELDS = ("title", "summary", "overview", "ground_truth", "reader", "limitations", "skills")


@dataclass(frozen=True)
class Plugin:
    distribution: str
    version: str
    package: str
    builder: Domain
    reader: Reader[Any]
    card: dict[str, Any]


@cache
def registered() -> dict[str, list[EntryPoint]]:
    found = defaultdict(list)
    for point in entry_points(group=GROUP):
        found[point.name].append(point)
    return dict(found)


def owners(name: str) -> str:
    return " and ".join(sorted(point.dist.name if point.dist else point.value for point in registered()[name]))


@cache
def load_plugin(name: str) -> Plugin:
    point, *rivals = registered()[name]
    if rivals:
        raise InputError(f"the packages {owners(name)} both add a domain {name!r}; uninstall or rename one")
    try:
        if not re.fullmatch(r"[a-z][a-z0-9_]*", name) or name in RESERVED_NAMES:
            raise ValueError(f"a name has a-z, 0-9 and _ only, and is none of {', '.join(RESERVED_NAMES)}")
        builder = importlib.import_module(f"{point.module}.builder").DOMAIN
        reader = importlib.import_module(f"{point.module}.reader")
        card = tomllib.loads((files(point.module) / "card.toml").read_text("utf-8"))
        if not isinstance(builder, Domain) or not isinstance(reader, Reader):
            raise TypeError("builder.py must set DOMAIN to a Domain, and reader.py must define read and answer")
        if missing := [field for field in CARD_FIELDS if not card.get(field)]:
            raise ValueError(f"card.toml lacks {', '.join(missing)}")
    except (Exception, SystemExit) as error:  # importing another package's code can raise anything
        cause = f"{type(error).__name__}: {error}"
        raise InputError(f"the domain {name!r} of the package {owners(name)} is broken ({cause})") from None
    return Plugin(owners(name), point.dist.version if point.dist else "", point.module, builder, reader, card)
