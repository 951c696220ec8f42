"""Turns a build's arguments, and what was built or released before, into one job for each domain."""

import logging
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..errors import InputError
from ..generation.items import Recipe
from ..generation.registry import builder, plugin_of, select_domains
from ..generation.settings import Overrides, check_overrides, typed_overrides
from ..generation.wording import Wording, fitting_wording
from ..records.rungs import LADDER, is_span, rungs_of
from ..storage.manifest import Entry, Manifest, library_versions

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Request:
    """What the user asked for. None means the setting of the release, or else of the folder, or else the default."""

    domains: list[str]
    named: bool
    images: int | None
    difficulty: str | None
    wording: Mapping[str, Wording] | None
    photos: str | None
    earlier_photos: Callable[[], str | None] = lambda: None  # the folder's, which are slow to check
    overrides: Overrides | None = None


@dataclass(frozen=True)
class Job:
    recipe: Recipe
    images: int
    dataset_version: int
    withdrawn: dict[str, str] = field(default_factory=dict)


def plan_jobs(
    request: Request, seed: int, answers: str, release: Manifest | None, folder: Manifest | None = None
) -> list[Job]:
    """A domain that cannot be built as asked is an error if the user named it, and is skipped with a notice if not."""
    purpose = "public" if answers == "public" else "held-out"
    jobs, skipped = [], defaultdict(list)
    entries = {name: entry for manifest in (folder, release) if manifest for name, entry in manifest.domains.items()}
    overrides = check_overrides(request.overrides, request.domains)
    for name in request.domains:
        earlier = entries.get(name)
        if release and name in release.retired:
            raise InputError(f"{name} is retired from {release.other_repo}, so a push would leave it out")
        recipe = _recipe(Recipe(name, seed, purpose=purpose), request, earlier)
        if obstacle := _obstacle(recipe):
            if request.named or name in overrides:
                raise InputError(f"{name} {obstacle[0]}")
            skipped[obstacle[1]].append(name)
            continue
        recipe = _with_overrides(recipe, {**(earlier.overrides if earlier else {}), **overrides.get(name, {})})
        domain, images = builder(name), request.images or (earlier.requested_images if earlier else None)
        if domain.images_from_photos:
            images = domain.images_from_photos(recipe.settings, images)
        jobs.append(Job(recipe, images or domain.images, earlier.dataset_version if earlier else 1))
    for reason, names in skipped.items():
        log.warning("Skipping %s: %s.", ", ".join(names), reason)
    if short := [job.recipe for job in jobs if _stops_short(job.recipe)]:
        tops = ", ".join(f"{recipe.domain} ({recipe.rungs[-1]})" for recipe in short)
        log.warning("These domains stop below the range's top, and give the rungs in it that they have: %s.", tops)
    if not jobs:
        raise InputError("no domain can be built with these settings")
    return jobs


def usual_domains(folder: Manifest, with_photos: bool) -> list[str]:
    """What a rebuild makes when it names no domain."""
    known = select_domains(None)
    if missing := [name for name in folder.domains if name not in known]:
        log.warning("Skipping %s: not installed here.", ", ".join(missing))
    return [name for name in known if name in folder.domains or (with_photos and builder(name).photos == "required")]


def libraries_of(domain: str) -> dict[str, str]:
    plugin = plugin_of(domain)
    return library_versions() | ({plugin.distribution: plugin.version} if plugin else {})


def _recipe(recipe: Recipe, request: Request, earlier: Entry | None) -> Recipe:
    domain = builder(recipe.domain)
    difficulty = request.difficulty or (earlier.difficulty if earlier else "standard")
    photos = request.photos
    if (
        earlier
        and earlier.uses_photos
        and not is_span(difficulty)
        and not (photos := photos or request.earlier_photos())
    ):
        raise InputError(f"{recipe.domain} was built with photos: add --photos DIR")
    wording: Mapping[str, Sequence[str]] = (
        (earlier.wording if earlier else {}) if request.wording is None else request.wording.get(recipe.domain, {})
    )
    return replace(
        recipe,
        difficulty=difficulty,
        wording=fitting_wording(recipe.domain, wording),
        photos=photos if domain.photos != "unused" and not is_span(difficulty) else None,
    )


def _with_overrides(recipe: Recipe, given: Mapping[str, Any]) -> Recipe:
    if given and is_span(recipe.difficulty):
        raise InputError(f"own settings for {recipe.domain} override one rung's, so --difficulty must be one rung")
    return replace(recipe, overrides=typed_overrides(recipe.domain, recipe.rungs[0], given)) if given else recipe


def _stops_short(recipe: Recipe) -> bool:
    return recipe.difficulty != LADDER and recipe.rungs[-1] < rungs_of(recipe.difficulty)[-1]


def _obstacle(recipe: Recipe) -> tuple[str, str] | None:
    """Why a domain cannot be built, said of one and of several."""
    domain = builder(recipe.domain)
    if domain.photos == "required" and is_span(recipe.difficulty):
        return "is made from photos, and has no ladder", "they are made from photos, and have no ladder"
    if domain.photos == "required" and not recipe.photos:
        return "is made from photos: add --photos DIR", "they need --photos DIR"
    if not domain.rungs.keys() & (wanted := rungs_of(recipe.difficulty)):
        rung = wanted[0]
        span = f"has rungs {min(domain.rungs)} to {max(domain.rungs)}, and no rung {rung} (see `grip list`)"
        return span, f"they have no rung {rung} (see `grip list`)"
    return None
