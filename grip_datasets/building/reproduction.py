"""What `grip build --from` can and did reproduce of a release."""

import logging
from collections import defaultdict
from collections.abc import Sequence

from ..generation.registry import builder
from ..records.rows import to_json
from ..storage.manifest import Entry, Manifest
from .plan import Job, libraries_of

log = logging.getLogger(__name__)


def forecast(jobs: Sequence[Job], release: Manifest) -> None:
    """Say beforehand which domains will differ, since a build can take an hour."""
    causes = {job.recipe.domain: _cause(job, release.domains.get(job.recipe.domain)) for job in jobs}
    for cause, names in _grouped(causes).items():
        if cause:
            verb = "may" if cause.startswith("other libraries") else "will"
            log.warning("These %s differ from %s (%s): %s.", verb, release.release, cause, ", ".join(names))


def compare_with(release: Manifest, jobs: Sequence[Job], built: Manifest) -> dict[str, str]:
    """Why each domain differs from the release, judged by its rows. An empty text means that it is the same."""
    outcome = {}
    for job in jobs:
        name = job.recipe.domain
        ours, theirs = built.domains[name], release.domains.get(name)
        same = theirs and ours.shows_the_same_as(theirs) and ours.generator_version == theirs.generator_version
        outcome[name] = "" if same else _cause(job, theirs) or "for no known reason"
    return outcome


def describe(outcome: dict[str, str], release: str) -> list[str]:
    return [
        f"Differ from {release} ({cause}): {', '.join(names)}."
        if cause
        else f"Reproduced {release} exactly: {', '.join(names)}."
        for cause, names in sorted(_grouped(outcome).items())
    ]


def _grouped(causes: dict[str, str]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for name, cause in causes.items():
        groups[cause].append(name)
    return groups


def _cause(job: Job, released: Entry | None) -> str:
    if not released:
        return "not in it"
    version, wording = builder(job.recipe.domain).version, {name: list(t) for name, t in job.recipe.wording.items()}
    if version != released.generator_version:
        return f"{'a newer' if version > released.generator_version else 'an older'} generator"
    asked = job.images, job.recipe.difficulty, wording, to_json(job.recipe.overrides)
    if asked != (released.requested_images, released.difficulty, released.wording, to_json(released.overrides)):
        return "other settings"
    ours = libraries_of(job.recipe.domain)
    # The package's own part in the output is the generator's version.
    other = [
        f"{name} {was}" for name, was in released.libraries.items() if name != "grip-datasets" and ours.get(name) != was
    ]
    return f"other libraries than its {', '.join(other)}" if other else ""
