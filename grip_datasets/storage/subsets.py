"""`mini` and `dev`: one question a picture, with the domains in turn, in files of their own."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path

from ..records.rows import SPLITS, Row, index_of, split_of, stored_columns
from .folder import Folder
from .layout import DEV, MINI, subset_prefix
from .manifest import Entry, Manifest, Manifests, Subset
from .shards import ShardWriter, combine_digests
from .stored import Half

_LEVELS = 5
_ROUND = _LEVELS + 1  # pictures that cover the five levels and the open question
_ROUNDS = 6  # for a domain at one rung; a ladder has one round a rung


def pictures_wanted(rungs: int, has_open: bool) -> int:
    """How many pictures of a domain a subset takes, given enough."""
    return rungs * _ROUND if rungs > 1 else _ROUNDS * (_ROUND if has_open else _LEVELS)


def is_chosen(row: Row, rungs: int, has_open: bool) -> bool:
    """Whether this is the one question that its picture can give to a subset.

    It depends on the picture's index alone, so a withdrawal changes no other picture's question.
    """
    turn = index_of(row["image_id"]) // rungs
    if not has_open:
        return True
    if turn % _ROUND == _LEVELS:
        return row["level"] is None
    start = zlib.crc32(row["domain"].encode()) + (row["rung"] or 0)  # so that the smallest builds cover every level too
    return bool(row["level"] == (start + turn - turn // _ROUND) % _LEVELS + 1)


def pick_mini(half: Half, domain: str) -> list[Row]:
    """The first pictures of each level and rung. Both halves pick the same, each from its own shards."""
    entry = half.manifest.domains[domain]
    rungs, has_open = len(entry.rungs), "open" in entry.rows
    wanted = pictures_wanted(rungs, has_open)
    quota, picked = wanted // rungs // (_ROUND if has_open else 1), list[Row]()
    for split in entry.rows:
        taken = Counter[tuple[int, int | None]]()
        due = wanted if not has_open else wanted // _ROUND * (_LEVELS if split == "closed" else 1)
        for row in half.rows(domain, split):
            group = row["rung"], row["level"] if has_open else None
            if is_chosen(row, rungs, has_open) and taken[group] < quota:
                taken[group] += 1
                picked.append(row)
                if taken.total() == due:
                    break
    return picked


def merge_subsets(
    folder: Path, manifest: Manifest, homes: Mapping[str, Half], dev: Mapping[str, Sequence[Row]] | None = None
) -> None:
    """Write both subsets of a half into `folder`, and enter them in its manifest.

    `homes` says where each domain's rows lie now, and `dev` has the rows of domains that were built just now.
    """
    drawn = [name for name, entry in sorted(manifest.domains.items()) if has_subsets(manifest, entry)]
    # Subsets began in format 2, and keep their bytes until a domain of a later format joins them.
    version = max([2, *(manifest.domains[name].format_version for name in drawn)])
    manifest.subsets = {}
    for name in (MINI, DEV):
        stored = {id(half): _by_domain(half.subset_rows(name)) for half in {id(h): h for h in homes.values()}.values()}
        rows = {domain: stored[id(homes[domain])].get(domain, []) for domain in drawn}
        if name == MINI:
            rows = {domain: held or pick_mini(homes[domain], domain) for domain, held in rows.items()}
        else:
            rows |= {domain: list(fresh) for domain, fresh in (dev or {}).items()}
        if any(rows.values()):
            columns = stored_columns(manifest.subset_columns(name), name, version)
            manifest.subsets[name] = _write(folder, name, columns, rows)


def stage_subsets(
    folder: Folder,
    before: Manifests | None,
    manifests: Manifests,
    staged: Sequence[str],
    dev: Mapping[str, Sequence[Row]],
) -> None:
    """The subsets of a build folder, some of whose domains have new shards staged."""
    for half, manifest in manifests.by_half().items():
        fresh = Half(replace(manifest, subsets={}), (folder.staged / half).joinpath, trusted=True)
        kept = Half(before.by_half()[half], (folder.out / half).joinpath) if before else fresh
        homes = {name: fresh if name in staged else kept for name in manifest.domains}
        merge_subsets(folder.staged / half, manifest, homes, dev)


def has_subsets(manifest: Manifest, entry: Entry) -> bool:
    return manifest.answers == "private" and not entry.uses_photos and not entry.overrides


def _by_domain(rows: Iterable[Row]) -> dict[str, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row["domain"]].append(row)
    return groups


def _write(folder: Path, name: str, columns: Sequence[str], rows: Mapping[str, Sequence[Row]]) -> Subset:
    writers = {split: ShardWriter(folder, subset_prefix(name, split), columns) for split in SPLITS}
    for split, writer in writers.items():
        lists = [[row for row in held if split_of(row["level"]) == split] for held in rows.values()]
        for row in in_turn([of_domain for of_domain in lists if of_domain]):
            writer.add([row], row["image"]["bytes"] if "image" in columns else b"")
        writer.close()
    return Subset(
        rows={
            domain: dict(sorted(Counter(split_of(r["level"]) for r in held).items()))
            for domain, held in rows.items()
            if held
        },
        digest=combine_digests(writer.digest for writer in writers.values()),
        files={path: digest for writer in writers.values() for path, digest in writer.files.items()},
    )


def in_turn(domains: Sequence[Sequence[Row]]) -> Iterator[Row]:
    """Each domain gives, in its turn, the row whose level and rung the whole has had least of so far."""
    waiting = [sorted(rows, key=lambda row: row["image_id"]) for rows in domains]
    levels, rungs = Counter[int | None](), Counter[int]()
    own_rungs = [Counter[int]() for _ in domains]
    for turn in zip_longest(*domains):
        for rows, own, due in zip(waiting, own_rungs, turn, strict=True):
            if due:
                row = min(rows, key=lambda row: (own[row["rung"]], levels[row["level"]], rungs[row["rung"]]))
                rows.remove(row)
                for tally, value in ((own, row["rung"]), (rungs, row["rung"]), (levels, row["level"])):
                    tally[value] += 1
                yield row
