"""Turns a build's arguments, and what was built or released before, into one job for each domain."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, replace

from ..errors import InputError
from ..generation.items import Recipe
from ..generation.registry import builder
from ..generation.wording import Wording
from ..storage.manifest import Manifest

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Request:
    """What the user asked for. None means the released setting if there is one, or else the default."""

    domains: list[str]
    named: bool
    images: int | None
    difficulty: str | None
    wording: Mapping[str, Wording] | None
    photos: str | None


@dataclass(frozen=True)
class Job:
    recipe: Recipe
    images: int
    dataset_version: int


def plan_jobs(request: Request, seed: int, answers: str, release: Manifest | None) -> list[Job]:
    names = request.domains
    if not request.photos and (needy := [name for name in names if builder(name).photos == "required"]):
        if request.named:
            raise InputError(f"{needy[0]} is made from photos: add --photos DIR")
        log.warning("Skipping %s: they need --photos DIR.", ", ".join(needy))
        names = [name for name in names if name not in needy]
    purpose = "public" if answers == "public" else "held-out"
    return [_plan_job(Recipe(name, seed, purpose=purpose), request, release) for name in names]


def _plan_job(recipe: Recipe, request: Request, release: Manifest | None) -> Job:
    domain = builder(recipe.domain)
    released = release.domains.get(recipe.domain) if release else None
    if released and released.uses_photos and not request.photos:
        raise InputError(f"{recipe.domain} was released with photos: add --photos DIR")
    released_wording = released.wording if released else {}
    recipe = replace(
        recipe,
        difficulty=request.difficulty or (released.difficulty if released else "standard"),
        wording=released_wording if request.wording is None else request.wording.get(recipe.domain, {}),
        photos=request.photos if domain.photos != "unused" else None,
    )
    images = request.images or (released.requested_images if released else None)
    if domain.images_from_photos:
        images = domain.images_from_photos(recipe.settings, images)
    return Job(recipe, images or domain.images, released.dataset_version if released else 1)
