"""What summaries need to know of the questions besides their keys. A build has it, and so does a run folder."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..audit.baselines import build_baselines
from ..storage.manifest import Manifest
from .keys import Key


@dataclass(frozen=True)
class DomainScope:
    rungs: Sequence[int]  # none off the ladder
    unit: str
    levels: int  # closed questions a picture
    baselines: Mapping[int | None, Mapping[str, float]]  # by rung, then by question type or fact
    rows: Mapping[str, int] = field(default_factory=dict)  # by split, in the config
    optional: bool = False  # a whole run may leave it out, as `all` leaves out the domains made from photos
    loads: Mapping[int, float] = field(default_factory=dict)  # the mean at each rung, where it is known


Scope = Mapping[str, DomainScope]


def baseline_of(key: Key, scope: Scope, fact: str = "") -> float | None:
    rates = scope[key.domain].baselines.get(key.rung, {})
    return rates.get(f"{key.question_type}.{fact}", rates.get(key.question_type))


def scope_of_build(manifest: Manifest, config: str) -> Scope:
    """`config` is `mini`, `dev`, `all` or a domain."""
    subset = manifest.subsets.get(config)
    return {
        name: DomainScope(
            [] if entry.overrides else entry.rungs,
            entry.load_unit,
            entry.rows["closed"] // entry.images,
            build_baselines(name, entry),
            subset.rows[name] if subset else entry.rows,
            entry.uses_photos or bool(entry.overrides),
        )
        for name, entry in manifest.domains.items()
        if (name in subset.rows if subset else config in ("all", name))
    }
