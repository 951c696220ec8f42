"""`grip build --withdraw`: takes pictures out of stored rows.

Nothing is drawn again, so every other id stays, also where the generator has changed since.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from ..documents.cards import stage_documents
from ..errors import InputError
from ..records.rows import SCENE_COLUMNS, SPLITS, Row, index_of, stored_columns
from ..storage.folder import Folder
from ..storage.layout import DEV, KEYS, PUBLIC, companion_paths, shard_prefix
from ..storage.manifest import Entry, Manifests
from ..storage.shards import EarlierDigests, ShardWriter, combine_digests
from ..storage.sources import Source
from ..storage.stored import Half
from ..storage.subsets import stage_subsets

HELD_OUT = "rows"  # as against dev


def ids_by_domain(image_ids: Iterable[str] | str) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for given in [image_ids] if isinstance(image_ids, str) else image_ids:
        for image_id in filter(None, re.split(r"[\s,]+", given.lower())):
            if not re.fullmatch(r"\w+-\d+-[0-9a-f]{10}", image_id):
                raise InputError(f"{image_id[:80]!r} is not an image_id, such as route-00012-0a1b2c3d4e")
            groups[image_id.partition("-")[0]].append(image_id)
    return dict(groups)


def withdrawn_indices(withdrawn: dict[str, str], config: str) -> frozenset[int]:
    """A withdrawal holds by index, so that a picture cannot come back under another digest."""
    return frozenset(index_of(image_id) for image_id, where in withdrawn.items() if where == config)


def withdraw_from(
    folder: Folder, manifests: Manifests, wanted: dict[str, list[str]], sources: Sequence[Source]
) -> None:
    """Stage the domains without those pictures, each from the first source that has it."""
    before, dev = Manifests(*(replace(half, domains=dict(half.domains)) for half in manifests.by_half().values())), {}
    for name, image_ids in wanted.items():
        holders = [source for source in sources if name in source.keys.manifest.domains]
        if not holders:
            raise InputError(f"{' and '.join(source.name for source in sources)} has no domain {name}")
        halves = {PUBLIC: holders[0].public(), KEYS: holders[0].keys}
        of_dev = [row for row in halves[PUBLIC].subset_rows(DEV) if row["domain"] == name]
        withdrawn = _locate(name, image_ids, holders, of_dev)
        dev[name] = [row for row in of_dev if index_of(row["image_id"]) not in withdrawn_indices(withdrawn, DEV)]
        public, keys = (_rewrite(folder.staged / half, stored, name, withdrawn) for half, stored in halves.items())
        shared: dict[str, Any] = {
            "public_digest": public.digest,
            "format_1_digest": public.format_1_digest,
            "format_2_digest": public.format_2_digest,
        }
        manifests.public.domains[name], manifests.keys.domains[name] = (
            replace(public, **shared),
            replace(keys, **shared),
        )
        for half, stored in halves.items():
            for path in companion_paths(half, name, bool(keys.load_unit), bool(keys.checks)):
                folder.stage(half, path, stored.locate(path).read_bytes())
    stage_subsets(folder, before, manifests, list(wanted), dev)
    stage_documents(folder, manifests, wanted)


def _locate(name: str, image_ids: Sequence[str], holders: Sequence[Source], dev: Sequence[Row]) -> dict[str, str]:
    """Every withdrawal of the domain, with the config that each picture was in."""
    withdrawn = {k: v for source in reversed(holders) for k, v in source.keys.manifest.domains[name].withdrawn.items()}
    known = dict.fromkeys((row["image_id"] for row in holders[0].keys.rows(name, "closed", ["image_id"])), HELD_OUT)
    known |= dict.fromkeys((row["image_id"] for row in dev), DEV) | withdrawn
    if absent := [image_id for image_id in image_ids if image_id not in known]:
        raise InputError(f"{holders[0].name} has no picture {absent[0]}, so nothing was withdrawn")
    return dict(sorted((withdrawn | {image_id: known[image_id] for image_id in image_ids}).items()))


def _rewrite(place: Path, half: Half, name: str, withdrawn: dict[str, str]) -> Entry:
    """Write a half's shards again in their own format, and return its entry."""
    entry, gone = half.manifest.domains[name], withdrawn_indices(withdrawn, HELD_OUT)
    tables = dict.fromkeys(SPLITS, half.manifest.columns) | (
        {"scenes": SCENE_COLUMNS} if half.manifest.half == KEYS else {}
    )
    writers, earlier, types, images = {}, EarlierDigests(half.manifest.columns), Counter[str](), set()
    for table, columns in tables.items():
        writer = writers[table] = ShardWriter(
            place, shard_prefix(name, table), stored_columns(columns, table, entry.format_version)
        )
        for image_id, group in groupby(half.rows(name, table), itemgetter("image_id")):
            if index_of(image_id) not in gone:
                rows = list(group)
                writer.add(rows, rows[0]["image"]["bytes"] if "image" in columns else b"")
                if table in SPLITS:
                    earlier.add(table, rows)
                    types.update(row["question_type"] for row in rows)
                images.add(image_id)
        writer.close()
    if not images:
        raise InputError(f"that would leave {name} with no picture; drop it with `grip push --retire {name}`")
    return replace(
        entry,
        images=len(images),
        rows={split: writers[split].rows for split in entry.rows},
        question_types=dict(sorted(types.items())),
        digest=combine_digests(writer.digest for writer in writers.values()),
        files={path: digest for writer in writers.values() for path, digest in writer.files.items()},
        withdrawn=withdrawn,
        **earlier.fields(),
    )
