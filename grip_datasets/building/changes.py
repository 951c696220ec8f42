"""What a rebuild changed in its folder."""

import json
from collections import defaultdict
from collections.abc import Iterable

from ..storage.manifest import Entry, Manifest


def describe_changes(before: Manifest, after: Manifest, built: Iterable[str]) -> list[str]:
    """Both manifests are of the keys. Domains that changed alike share a line."""
    lines = ["Replaced the seed."] * (before.seed != after.seed)
    lines += [f"Changed the answers from {before.answers} to {after.answers}."] * (before.answers != after.answers)
    groups = defaultdict(list)
    for name in built:
        groups[_change(before.domains.get(name), after.domains[name])].append(name)
    return lines + [f"{change}: {', '.join(names)}." for change, names in groups.items()]


def _change(old: Entry | None, new: Entry) -> str:
    if not old:
        return f"Added with images {new.requested_images:,} and difficulty {new.difficulty}"
    was, now = _settings(old), _settings(new)
    changes = [f"{name} from {was[name]} to {value}" for name, value in now.items() if value != was[name]]
    changes += ["the wording"] * (old.wording != new.wording)
    return f"Changed {', '.join(changes)}, and kept the other settings" if changes else "Kept the settings"


def _settings(entry: Entry) -> dict[str, object]:
    return {
        "images": f"{entry.requested_images:,}",
        "difficulty": entry.difficulty,
        "own settings": json.dumps(entry.overrides) if entry.overrides else "none",
        "photos": "used" if entry.uses_photos else "unused",
        "generator version": entry.generator_version,
    }
