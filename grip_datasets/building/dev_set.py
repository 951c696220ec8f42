"""The rows of `dev`: pictures of their own, with public answers, proved like the held-out ones."""

from collections.abc import Iterable
from dataclasses import replace

from ..audit.evidence import Evidence
from ..audit.readers import Inspection
from ..audit.statistics import measure
from ..drawing.png import picture_size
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


def dev_rows(job: Job, made: Iterable[tuple[Item, Inspection | None]], evidence: Evidence, validate: bool) -> list[Row]:
    """One question of each picture. The checks see all of its questions, and add what they find to `evidence`."""
    items, gone = [], withdrawn_indices(job.withdrawn, DEV)
    for item, inspection in (pair for pair in made if index_of(pair[0].image_id) not in gone):
        if inspection and inspection.disputes:
            evidence.withheld[item.image_id] = [f"in {DEV}: {dispute}" for dispute in inspection.disputes]
        else:
            items.append(item)
            evidence.problems += inspection.problems if inspection else ()
    rows = [row for item in items for row in item.rows]
    if validate and items:
        sizes = {item.image_id: picture_size(item.picture) for item in items}
        evidence.add_dev_findings(measure(rows, [item.scene for item in items], sizes).findings)
    pictures = {item.image_id: {"bytes": item.picture, "path": None} for item in items}
    chosen = (row for row in rows if is_chosen(row, len(job.recipe.rungs), _has_open(job)))
    return [row | {"image": pictures[row["image_id"]]} for row in chosen]


def _has_open(job: Job) -> bool:
    return any(template.level is None for template in builder(job.recipe.domain).templates)
