"""Reads a build or a release back: a half's rows, or whole images with their rows, keys and scene."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from pathlib import Path

from ..drawing.png import picture_format
from ..errors import InputError
from ..records.rows import SCENE_COLUMNS, SPLITS, Row, stored_columns
from ..records.rungs import rungs_of
from .layout import KEYS
from .manifest import Manifest, Manifests, Subset, file_digest
from .shards import read_rows


@dataclass(frozen=True)
class Half:
    manifest: Manifest
    locate: Callable[[str], Path]  # from a path in the half to a local file, which it may have to download
    trusted: bool = False  # skips the comparison of each file with the manifest

    def rows(self, domain: str, table: str, columns: Sequence[str] | None = None) -> Iterator[Row]:
        """Rows with the columns of the current format, whichever they are stored in."""
        entry = self.manifest.domains[domain]
        wanted = columns or (SCENE_COLUMNS if table == "scenes" else self.manifest.columns)
        stored = stored_columns(wanted, table, entry.format_version)
        absent = [name for name in wanted if name not in stored]
        fill = self._later_values(domain, absent) if absent else None
        for path in entry.shards(domain, table):
            for row in read_rows(
                self.file(path, entry.files[path]), columns and [*stored, *({"image_id"} - {*stored})]
            ):
                whole = row | fill(row["image_id"]) if fill else row
                yield {name: whole[name] for name in columns} if columns else whole

    def subset_rows(self, name: str, split: str | None = None, columns: Sequence[str] | None = None) -> Iterator[Row]:
        """The rows of `mini` or `dev`, which are none in a build without it."""
        subset = self.manifest.subsets.get(name, Subset({}, "", {}))
        absent = dict.fromkeys(columns or self.manifest.subset_columns(name))  # in an earlier format
        for path in (path for table in ([split] if split else SPLITS) for path in subset.shards(name, table)):
            yield from (absent | row for row in read_rows(self.file(path, subset.files[path]), columns))

    def file(self, path: str, digest: str) -> Path:
        local = self.locate(path)
        if not self.trusted and (not local.is_file() or file_digest(local) != digest):
            raise InputError(f"{local} is damaged or missing: it differs from the manifest")
        return local

    def _later_values(self, domain: str, names: Sequence[str]) -> Callable[[str], Row]:
        values = {"rung": rungs_of(self.manifest.domains[domain].difficulty)[0], "glances": "{}"}
        scenes = self.rows(domain, "scenes", ("image_id", "conditions")) if "conditions" in names else ()
        conditions = {scene["image_id"]: scene["conditions"] for scene in scenes}
        return lambda image_id: {
            name: conditions.get(image_id, "{}") if name == "conditions" else values.get(name) for name in names
        }


def local_halves(out: Path, manifests: Manifests, trusted: bool = False) -> tuple[Half, Half]:
    public, keys = (Half(manifest, (out / half).joinpath, trusted) for half, manifest in manifests.by_half().items())
    return public, keys


@dataclass(frozen=True)
class StoredItem:
    image_id: str
    picture: bytes
    public: list[Row]  # closed rows, then the open one
    keys: list[Row]
    scene: Row  # empty for a development set read without its keys half

    @property
    def file_name(self) -> str:
        return f"{Path(self.image_id).name}.{picture_format(self.picture)}"

    @property
    def rows(self) -> list[Row]:
        """Every column but the image."""
        joined = (row | key for row, key in zip(self.public, self.keys, strict=True))
        return [{name: value for name, value in row.items() if name != "image"} for row in joined]


def read_items(public: Half, keys: Half, domain: str) -> Iterator[StoredItem]:
    def by_image(half: Half, table: str) -> Iterator[list[Row]]:
        return (list(group) for _, group in groupby(half.rows(domain, table), itemgetter("image_id")))

    splits = [split for split in SPLITS if public.manifest.domains[domain].rows.get(split)]
    tables = [by_image(half, split) for half in (public, keys) for split in splits]
    if keys.manifest.half == KEYS:
        tables.append(by_image(keys, "scenes"))
    try:
        for groups in zip(*tables, strict=True):
            rows, answers, scenes = (
                [row for group in groups[start : start + len(splits)] for row in group]
                for start in range(0, 3 * len(splits), len(splits))
            )
            image_id = rows[0]["image_id"]
            same_ids = [row["question_id"] for row in rows] == [key["question_id"] for key in answers]
            if not same_ids or any(row["image_id"] != image_id for row in rows + scenes):
                raise ValueError(f"at {image_id}")
            yield StoredItem(image_id, rows[0]["image"]["bytes"], rows, answers, scenes[0] if scenes else {})
    except InputError:
        raise
    except (ValueError, KeyError) as error:
        raise InputError(f"the rows, keys and scenes of {domain} are damaged and do not line up ({error})") from None
