"""The rows of `dev`: pictures of their own, with public answers, proved like the held-out ones."""

from collections.abc import Iterable
from dataclasses import replace

from ..audit.evidence import Evidence, Sample
from ..audit.readers import Inspection
from ..generation.items import Item
from ..generation.registry import builder
from ..records.rows import Row, index_of
from ..storage.layout import DEV
from ..storage.subsets import is_chosen, pictures_wanted
from .plan import Job
from .withdrawing import withdrawn_indices

_SHARE_OF_A_SMALL_BUILD = 10


def dev_job(job: Job) -> Job | None:
    """None where a build's answers are public already, or its pictures are photos or off the ladder."""
    if job.recipe.purpose != "held-out" or job.recipe.photos or job.recipe.overrides:
        return None
    wanted = pictures_wanted(len(job.recipe.rungs), _has_open(job))
    images = min(wanted, max(1, job.images // _SHARE_OF_A_SMALL_BUILD))
    return replace(job, recipe=replace(job.recipe, purpose=DEV), images=images)


def dev_rows(job: Job, made: Iterable[tuple[Item, Inspection | None]], evidence: Evidence) -> list[Row]:
    """One question of each picture. The checks see all of its questions, and add what they find to `evidence`."""
    items, sample, gone = [], Sample(), withdrawn_indices(job.withdrawn, DEV)
    for item, inspection in (pair for pair in made if index_of(pair[0].image_id) not in gone):
        if inspection and inspection.disputes:
            evidence.withheld[item.image_id] = [f"in {DEV}: {dispute}" for dispute in inspection.disputes]
            continue
        items.append(item)
        if inspection:
            evidence.problems += inspection.problems
            sample.add(item.rows, item.scene, inspection.size)
    if sample.rows:
        evidence.add_dev_findings(sample.measure().findings)
    pictures = {item.image_id: {"bytes": item.picture, "path": None} for item in items}
    chosen = (row for item in items for row in item.rows if is_chosen(row, len(job.recipe.rungs), _has_open(job)))
    return [row | {"image": pictures[row["image_id"]]} for row in chosen]


def _has_open(job: Job) -> bool:
    return any(template.level is None for template in builder(job.recipe.domain).templates)
