"""Packs one domain's items into the shards of both halves."""

import hashlib
import json
import math
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from ..audit.evidence import Evidence, Sample
from ..audit.findings import GATES
from ..audit.readers import Inspection
from ..errors import GripError, InputError
from ..generation.items import Item, Recipe
from ..generation.registry import builder
from ..records.rows import (
    KEY_COLUMNS,
    SCENE_COLUMNS,
    SPLITS,
    index_of,
    public_columns,
    split_of,
    to_json,
)
from ..records.rungs import is_span
from ..storage.layout import KEYS, PUBLIC, shard_prefix
from ..storage.manifest import FORMAT_VERSION, Entry
from ..storage.shards import EarlierDigests, ShardWriter, combine_digests
from .plan import Job, libraries_of
from .withdrawing import HELD_OUT, withdrawn_indices

MOST_WITHHELD = 0.001


def pack(
    out: Path,
    job: Job,
    answers: str,
    items: Iterable[tuple[Item, Inspection | None]],
    evidence: Evidence,
    sample: Sample,
) -> dict[str, Entry]:
    """Write the shards, withholding disputed and repeated images, and return each half's manifest entry."""
    name, domain = job.recipe.domain, builder(job.recipe.domain)
    public = {split: ShardWriter(out / PUBLIC, shard_prefix(name, split), public_columns(answers)) for split in SPLITS}
    keys = {split: ShardWriter(out / KEYS, shard_prefix(name, split), KEY_COLUMNS) for split in SPLITS}
    keys["scenes"] = ShardWriter(out / KEYS, shard_prefix(name, "scenes"), SCENE_COLUMNS)
    earlier = EarlierDigests(public_columns(answers))
    rejections, question_types, seen = Counter[str](), Counter[str](), set()
    gone = withdrawn_indices(job.withdrawn, HELD_OUT)
    for item, inspection in (pair for pair in items if index_of(pair[0].image_id) not in gone):
        rejections += item.rejections
        content = hashlib.sha256(item.picture).digest()
        if reasons := ["repeats an earlier picture"] if content in seen else inspection and inspection.disputes:
            _withhold(job, evidence, item.image_id, reasons)
            continue
        seen.add(content)
        if inspection:
            evidence.record(item.image_id, inspection)
            sample.add(item.rows, item.scene, inspection.size)
        question_types.update(row["question_type"] for row in item.rows)
        keys["scenes"].add([item.scene])
        for split in SPLITS:
            rows = [row for row in item.rows if split_of(row["level"]) == split]
            public[split].add(rows, item.picture)
            keys[split].add(rows)
            earlier.add(split, rows)
    if not seen:
        raise InputError(f"every picture of {name} at this size is withdrawn; raise --images")
    for writer in (*public.values(), *keys.values()):
        writer.close()

    return {
        half: Entry(
            dataset_version=job.dataset_version,
            family=domain.family,
            difficulty=job.recipe.difficulty,
            settings=json.loads(to_json(_settings(job.recipe))),
            wording={template: list(texts) for template, texts in job.recipe.wording.items()},
            uses_photos=bool(job.recipe.photos),
            requested_images=job.images,
            images=len(seen),
            rows={split: writer.rows for split, writer in public.items() if writer.rows},
            question_types=dict(sorted(question_types.items())),
            rejections=dict(sorted(rejections.items())),
            digest=combine_digests(writer.digest for writer in writers.values()),
            public_digest=combine_digests(writer.digest for writer in public.values()),
            files={path: digest for writer in writers.values() for path, digest in writer.files.items()},
            load_unit=domain.unit or "",
            generator_version=domain.version,
            libraries=libraries_of(name),
            format_version=FORMAT_VERSION,
            gates=GATES,
            overrides=json.loads(to_json(job.recipe.overrides)),
            withdrawn=job.withdrawn,
            rungs=job.recipe.rungs,
            **earlier.fields(),
        )
        for half, writers in ((PUBLIC, public), (KEYS, keys))
    }


def _settings(recipe: Recipe) -> object:
    by_rung = {f"rung {rung}": recipe.settings_at(rung) for rung in recipe.rungs}
    return by_rung if is_span(recipe.difficulty) else recipe.settings


def _withhold(job: Job, evidence: Evidence, image_id: str, reasons: list[str]) -> None:
    evidence.withheld[image_id] = reasons
    if len(evidence.withheld) > min(math.ceil(MOST_WITHHELD * job.images), job.images - 1):
        raise GripError(
            f"{job.recipe.domain}: more than 0.1% of the images are disputed or repeated, so nothing was changed "
            f"({image_id}: {reasons[0]})"
        )
