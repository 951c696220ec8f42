"""What a release changes for its users, config by config, and the version bump that this calls for."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..records.rows import SPLITS, Row, index_of
from ..storage.manifest import Manifest
from ..storage.stored import Half

# Earlier scores stop comparing after a major change, and move a little after a minor one.
_BUMP_FOR = {
    "items redrawn": "major",
    "items added": "minor",
    "items removed": "minor",
    "prompts changed": "minor",
    "keys changed": "minor",
}
_COLUMNS = ("question_id", "image_id", "level", "facts")


class Effect(NamedTuple):
    config: str
    what: str
    bump: str


def effects_of(ours: Half, released: Half | None, merged: Manifest, changed: Iterable[str]) -> list[Effect]:
    """`ours` and `released` are keys, whose ids tell of the pictures and prompts too."""
    before = released.manifest if released else Manifest(merged.half, merged.answers)
    effects = [Effect(name, "retired", "major") for name in before.domains if name not in merged.domains]
    for name in changed:
        if released and name in before.domains:
            counts = _differences(_items(released, name), _items(ours, name))
            what = ", ".join(f"{count:,} {kind}" for kind, count in counts.items()) or "the same items, stored anew"
            effects.append(Effect(name, what, min(map(_BUMP_FOR.__getitem__, counts), default="patch")))
        else:
            effects.append(Effect(name, f"new, with {merged.domains[name].images:,} items", "minor"))
    for name, subset in merged.subsets.items():
        if name not in before.subsets:
            effects.append(Effect(name, "new", "minor"))
        elif before.subsets[name].digest != subset.digest:
            effects.append(Effect(name, "changes with its domains", "minor" if not effects else "patch"))
    return effects


def called_for(effects: Iterable[Effect]) -> str:
    return min((effect.bump for effect in effects), default="patch")  # major, minor and patch sort by size


def _items(keys: Half, domain: str) -> dict[int, dict[int | None, Row]]:
    items: dict[int, dict[int | None, Row]] = {}
    for row in (row for split in SPLITS for row in keys.rows(domain, split, _COLUMNS)):
        items.setdefault(index_of(row["image_id"]), {})[row["level"]] = row
    return items


def _differences(
    before: Mapping[int, Mapping[int | None, Row]], after: Mapping[int, Mapping[int | None, Row]]
) -> Counter[str]:
    counts = Counter(
        {"items added": len(after.keys() - before.keys()), "items removed": len(before.keys() - after.keys())}
    )
    for index in before.keys() & after.keys():
        old, new = before[index], after[index]
        if {row["image_id"] for row in old.values()} != {row["image_id"] for row in new.values()}:
            counts["items redrawn"] += 1
            continue
        for level in old.keys() | new.keys():
            for kind, column in (("prompts changed", "question_id"), ("keys changed", "facts")):
                counts[kind] += old.get(level, {}).get(column) != new.get(level, {}).get(column)
    return +counts
