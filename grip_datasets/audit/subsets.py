"""Checks `mini` and `dev` as they lie on disk: `mini` repeats held-out rows, and `dev` passes both proofs."""

from collections.abc import Mapping
from pathlib import Path

from ..drawing.png import picture_size
from ..errors import InputError
from ..records.rows import KEY_COLUMNS, index_of, make_image_id
from ..storage.layout import DEV, MINI
from ..storage.manifest import Manifests
from ..storage.stored import local_halves
from ..storage.subsets import pick_mini
from .evidence import Evidence
from .readers import inspect_items
from .statistics import measure


def examine_subsets(out: Path, manifests: Manifests, evidence: Mapping[str, Evidence]) -> None:
    public, keys = local_halves(out, manifests)
    try:
        mini = [{row["question_id"]: row for row in half.subset_rows(MINI)} for half in (public, keys)]
        dev, dev_keys = list(public.subset_rows(DEV)), list(keys.subset_rows(DEV))
        if [{name: row[name] for name in KEY_COLUMNS} for row in dev] != dev_keys:
            raise InputError(f"the two halves disagree about {DEV}")
    except InputError as error:
        for found in evidence.values():
            found.problems.append(str(error))
        return
    for domain, found in evidence.items():
        for half, stored in zip(local_halves(out, manifests, trusted=True), mini, strict=True):
            ours = {name: row for name, row in stored.items() if row["domain"] == domain}
            if ours and not found.problems and ours != {row["question_id"]: row for row in pick_mini(half, domain)}:
                found.problems.append(f"{MINI} does not repeat the held-out rows")
        rows = [row for row in dev if row["domain"] == domain]
        # A dev picture's scene is not stored, so the guessers who see part of it ran when it was built.
        scenes = [row | {"options": "[]", "glances": "{}"} for row in rows]
        for row, scene in zip(rows, scenes, strict=True):
            picture = row["image"]["bytes"]
            if row["image_id"] != make_image_id(domain, index_of(row["image_id"]), picture):
                found.problems.append(f"{row['image_id']} in {DEV}: the picture does not match its id")
            (inspection,) = inspect_items([(picture, [row], scene)], None)
            found.problems += inspection.problems
            if disputes := inspection.disputes:
                found.disputes[row["image_id"]] = [f"in {DEV}: {dispute}" for dispute in disputes]
        if rows:
            sizes = {row["image_id"]: picture_size(row["image"]["bytes"]) for row in rows}
            found.add_dev_findings(measure(rows, scenes, sizes).findings)
