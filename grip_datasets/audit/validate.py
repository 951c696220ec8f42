"""`grip validate`: all five checks on a build as it lies on disk."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from functools import partial
from itertools import islice
from pathlib import Path

from tqdm import tqdm

from ..documents.cards import stage_documents
from ..errors import InputError
from ..executors import open_executor
from ..generation.photos import check_photos
from ..generation.registry import check_domain
from ..storage.folder import changing, open_build, remembered_photos
from ..storage.layout import KEYS, report_path
from ..storage.manifest import Manifests
from .evidence import Evidence, examine
from .readers import Inspectable, Inspection, inspect_items
from .report import Report, judge
from .structure import find_secrets
from .subsets import examine_subsets

Inspected = list[tuple[str, str, Inspection]]
_BATCH = 50


def validate(
    out: str | Path, *, workers: int | None = None, photos: str | Path | None = None, progress: bool = False
) -> Report:
    """Check a build. Unless the folder is read-only, its manifests and cards record the result."""
    out = Path(out)
    for domain in open_build(out).keys.domains:
        check_domain(domain)
    with changing(out) if os.access(out / KEYS, os.W_OK) else nullcontext() as folder:
        manifests = open_build(out)
        evidence = {domain: Evidence(domain, withheld=_withheld(out, domain)) for domain in manifests.keys.domains}
        secrets = find_secrets(out, manifests)
        tasks = _tasks(out, manifests, list(evidence.values()), _photo_folder(out, manifests, photos))
        total = sum(entry.images for entry in manifests.keys.domains.values())
        with open_executor("local", workers) as executor, tqdm(None, "validating", total, disable=not progress) as bar:
            for batch in executor.run(tasks):
                for domain, image_id, inspection in batch:
                    evidence[domain].record(image_id, inspection)
                bar.update(len(batch))
        examine_subsets(out, manifests, evidence)
        for found in evidence.values():
            found.problems += secrets
        report = judge(list(evidence.values()), manifests)
        if folder:
            report.stage(folder, manifests)
            stage_documents(folder, manifests, evidence)
            folder.commit()
    return report


def _photo_folder(out: Path, manifests: Manifests, given: str | Path | None) -> str | None:
    if not any(entry.uses_photos for entry in manifests.keys.domains.values()):
        return None
    if folder := given or remembered_photos(out):
        return check_photos(folder)
    raise InputError("this build has photo configs, whose keys are checked against annotations: add --photos DIR")


def _tasks(
    out: Path, manifests: Manifests, evidence: Sequence[Evidence], photos: str | None
) -> Iterator[Callable[[], Inspected]]:
    for found in evidence:
        items = ((item.picture, item.rows, item.scene) for item in examine(out, manifests, found))
        while batch := list(islice(items, _BATCH)):
            yield partial(_inspect_batch, batch, photos, manifests.keys.domains[found.domain].gates)


def _inspect_batch(batch: Sequence[Inspectable], photos: str | None, gates: int) -> Inspected:
    inspected = zip(batch, inspect_items(batch, photos, gates), strict=True)
    return [(scene["domain"], scene["image_id"], found) for (_, _, scene), found in inspected]


def _withheld(out: Path, domain: str) -> dict[str, list[str]]:
    """Only the build saw the images that it withheld, so its list carries over."""
    try:
        return dict(json.loads((out / KEYS / report_path(domain)).read_bytes())["withheld"])
    except (OSError, ValueError, KeyError, TypeError):
        return {}
