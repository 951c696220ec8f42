"""The manifest of each half: what was built, from which settings, and whether it passed validation."""

import dataclasses
import hashlib
import json
import platform
import re
import typing
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

from ..errors import InputError
from ..records.rows import KEY_COLUMNS, public_columns
from ..records.rungs import rungs_of
from .layout import DEV, KEYS, MANIFEST, PUBLIC, SUBSETS, is_shard, is_subset_file, shard_prefix, subset_prefix

FORMAT_VERSION = 3
_LIBRARIES = ("grip-datasets", "numpy", "opencv-python-headless", "pillow", "pyarrow", "zlib-ng")

Record = TypeVar("Record")


@dataclass
class Entry:
    """One domain in one half."""

    dataset_version: int
    family: str
    difficulty: str
    settings: dict[str, Any]
    wording: dict[str, list[str]]
    uses_photos: bool
    requested_images: int
    images: int
    rows: dict[str, int]
    question_types: dict[str, int]
    rejections: dict[str, int]
    digest: str  # of this half's rows
    public_digest: str  # ties the keys to their public half
    files: dict[str, str]  # each shard's SHA-256
    validation: str = "skipped"  # or "passed" or "failed"
    checks: dict[str, str] = field(default_factory=dict)
    baselines: dict[str, float] = field(default_factory=dict)
    # Format 1 lacks the rest, and the defaults are what held for it.
    rung_baselines: dict[str, dict[str, float]] = field(default_factory=dict)  # in a ladder build
    load_unit: str = ""
    generator_version: int = 1
    libraries: dict[str, str] = field(default_factory=dict)
    format_version: int = 1  # of its shards, which keep their bytes when the folder takes another domain
    gates: int = 1  # the edition of the checks that it was built under
    rungs: list[int] = field(default_factory=list)  # that its pictures take in turn
    # `public_digest` as those formats would have it, for comparing with such a release.
    format_1_digest: str = ""
    format_2_digest: str = ""
    overrides: dict[str, Any] = field(default_factory=dict)  # of its rung's settings, which put it off the ladder
    withdrawn: dict[str, str] = field(default_factory=dict)  # image ids, each with "rows" or "dev"

    def shows_the_same_as(self, released: "Entry") -> bool:
        """Whether the ids, pictures and prompts are those of an entry in this format or an earlier one."""
        digests = {1: self.format_1_digest, 2: self.format_2_digest, self.format_version: self.public_digest}
        return digests.get(released.format_version) == released.public_digest

    def shards(self, domain: str, table: str) -> list[str]:
        return sorted(path for path in self.files if path.startswith(shard_prefix(domain, table)))


@dataclass
class Subset:
    """`mini` or `dev` in one half."""

    rows: dict[str, dict[str, int]]  # by domain and split
    digest: str
    files: dict[str, str]

    def shards(self, name: str, split: str) -> list[str]:
        return sorted(path for path in self.files if path.startswith(subset_prefix(name, split)))


@dataclass
class Manifest:
    half: str
    answers: str  # "private" or "public"
    domains: dict[str, Entry] = field(default_factory=dict)
    libraries: dict[str, str] = field(default_factory=dict)
    # A push fills in these three.
    release: str = ""
    repo: str = ""
    other_repo: str = ""
    seed: str = field(default="", repr=False)  # in the keys alone; text, because JSON readers round long numbers
    format_version: int = FORMAT_VERSION
    subsets: dict[str, Subset] = field(default_factory=dict)
    retired: list[str] = field(default_factory=list)  # domains that earlier releases had

    @property
    def columns(self) -> tuple[str, ...]:
        """Of its splits."""
        return KEY_COLUMNS if self.half == KEYS else public_columns(self.answers)

    def subset_columns(self, name: str) -> tuple[str, ...]:
        return public_columns("public") if (self.half, name) == (PUBLIC, DEV) else self.columns

    @property
    def uses_photos(self) -> bool:
        return any(entry.uses_photos for entry in self.domains.values())

    def to_bytes(self) -> bytes:
        record: dict[str, Any] = dataclasses.asdict(self) | {"format_version": FORMAT_VERSION}
        record["domains"] = dict(sorted(record["domains"].items()))
        if self.half == PUBLIC:
            del record["seed"]
        return (json.dumps(record, indent=1) + "\n").encode()


@dataclass
class Manifests:
    public: Manifest
    keys: Manifest

    def by_half(self) -> dict[str, Manifest]:
        return {PUBLIC: self.public, KEYS: self.keys}


def library_versions() -> dict[str, str]:
    return {"python": platform.python_version()} | {name: version(name) for name in _LIBRARIES}


def parse_manifest(content: bytes, where: object) -> Manifest:
    try:
        record = json.loads(content)
        if record["format_version"] > FORMAT_VERSION:
            raise InputError(f"{where} has format version {record['format_version']}; upgrade grip-datasets to open it")
        manifest = _checked(Manifest, record)
        manifest.domains = {name: _checked(Entry, entry) for name, entry in record["domains"].items()}
        for name, entry in manifest.domains.items():
            entry.libraries = entry.libraries or manifest.libraries
            entry.rungs = entry.rungs or list(rungs_of(entry.difficulty))
            if not re.fullmatch(r"\w+", name) or not all(is_shard(path, name) for path in entry.files):
                raise ValueError(f"{name!r} lists a file that is not one of its shards")
        manifest.subsets = {name: _checked(Subset, subset) for name, subset in record.get("subsets", {}).items()}
        if not all(is_subset_file(path) for subset in manifest.subsets.values() for path in subset.files):
            raise ValueError("a subset lists a file that is not one of its shards")
        if manifest.half == KEYS and not manifest.seed.isdecimal():
            raise ValueError("its seed is missing")
    except InputError:
        raise
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise InputError(f"{where} is damaged ({type(error).__name__}: {error})") from None
    return manifest


def read_manifest(half: Path) -> Manifest:
    if not (half / MANIFEST).is_file():
        raise InputError(f"{half.parent} is not a whole GRIP build: {half / MANIFEST} is missing")
    return parse_manifest((half / MANIFEST).read_bytes(), half / MANIFEST)


def read_manifests(out: Path) -> Manifests:
    manifests = Manifests(read_manifest(out / PUBLIC), read_manifest(out / KEYS))
    for half, manifest in manifests.by_half().items():
        if manifest.half != half:
            raise InputError(f"{out / half / MANIFEST} is the manifest of the {manifest.half} half")
    public, keys = ({name: e.public_digest for name, e in m.domains.items()} for m in manifests.by_half().values())
    if public != keys:
        raise InputError(f"the public and keys folders of {out} come from different builds")
    return manifests


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def altered_files(half: Path, domain: str, entry: Entry) -> list[str]:
    """How the domain's shards on disk differ from the manifest."""
    return _differences(half, entry.files, unlisted_shards(half, domain, entry))


def _differences(half: Path, files: dict[str, str], unlisted: list[Path]) -> list[str]:
    problems = [
        f"{half / path} {'differs from the manifest' if (half / path).is_file() else 'is missing'}"
        for path, digest in files.items()
        if not (half / path).is_file() or file_digest(half / path) != digest
    ]
    return problems + [f"{path} is not in the manifest" for path in unlisted]


def unlisted_shards(half: Path, domain: str, entry: Entry) -> list[Path]:
    found = {
        path.relative_to(half).as_posix(): path for path in (*half.glob(f"data/{domain}/*"), *half.glob("scenes/*"))
    }
    return [path for name, path in sorted(found.items()) if is_shard(name, domain) and name not in entry.files]


def unlisted_subset_files(half: Path, manifest: Manifest) -> list[Path]:
    listed = {path for subset in manifest.subsets.values() for path in subset.files}
    found = (f"{name}/{path.name}" for name in SUBSETS for path in sorted(half.glob(f"{name}/*")))
    return [half / path for path in found if is_subset_file(path) and path not in listed]


def altered_subsets(half: Path, manifest: Manifest) -> list[str]:
    files = {path: digest for subset in manifest.subsets.values() for path, digest in subset.files.items()}
    return _differences(half, files, unlisted_subset_files(half, manifest))


def _checked(kind: type[Record], record: dict[str, Any]) -> Record:
    for name, hint in typing.get_type_hints(kind).items():
        if name in record and not isinstance(record[name], typing.get_origin(hint) or hint):
            raise TypeError(f"{name} has the wrong type")
    return kind(**record)
