"""Opens what a user names as a source: a build folder, one of its halves, or either Hub repo of a release."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from pathlib import Path

from ..errors import InputError
from ..records.arguments import listed_names, nearest
from ..records.rows import Row
from .folder import open_build
from .layout import KEYS, MANIFEST, PUBLIC
from .manifest import read_manifest
from .stored import Half, StoredItem, local_halves, read_items


@dataclass(frozen=True)
class Source:
    name: str
    keys: Half
    # Opened on demand, because scoring needs only the keys.
    public: Callable[[], Half]
    # Why the held-out keys are out of reach. `keys` is then the public half, which has the answers of `dev` alone.
    locked: str = ""

    @property
    def release(self) -> str:
        return self.keys.manifest.release

    def require_keys(self) -> None:
        if self.locked:
            raise InputError(self.locked)

    def select(self, domains: Iterable[str] | str | None) -> list[str]:
        chosen = sorted(self.keys.manifest.domains) if domains is None else listed_names(domains)
        if absent := [name for name in chosen if name not in self.keys.manifest.domains]:
            near = nearest(absent[0], self.keys.manifest.domains)
            raise InputError(f"{self.name} has no domain {absent[0]}; the nearest that it has is {near!r}")
        return chosen

    def items(self, domain: str, images: int | None = None) -> Iterator[StoredItem]:
        """A domain's first images, or all of them. Their rows have no answers while the keys are locked."""
        return islice(read_items(self.public(), self.keys, domain), images)

    def rows(self, domain: str) -> Iterator[Row]:
        """A domain's rows with every public and private column."""
        self.require_keys()
        return (row | key for item in self.items(domain) for row, key in zip(item.public, item.keys, strict=True))

    def subset(self, name: str, split: str | None = None) -> Iterator[Row]:
        """The rows of `mini` or `dev`, with their answers where those are within reach."""
        if name not in self.keys.manifest.subsets:
            raise InputError(f"{self.name} has no config {name}; `grip build` adds it to held-out rows")
        pairs = zip(self.public().subset_rows(name, split), self.keys.subset_rows(name, split), strict=True)
        return (row | key for row, key in pairs)


def open_source(name: str | Path, revision: str | None = None) -> Source:
    path = Path(name)
    if path.exists():
        if revision:
            raise InputError(f"a revision applies to a Hub repo, and {name} is on this machine")
        return _open_folder(path)
    if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", str(name)):
        raise InputError(f"{name} is neither a folder nor a Hub repo such as org/grip-keys")
    return _open_repo(str(name), revision)


def _open_folder(path: Path) -> Source:
    if not (path / MANIFEST).exists():
        public, keys = local_halves(path, open_build(path))
        return Source(str(path), keys, lambda: public)
    half = Half(read_manifest(path), path.joinpath)
    out = path.resolve().parent
    if (
        path.resolve().name in (PUBLIC, KEYS)
        and (out / PUBLIC / MANIFEST).exists()
        and (out / KEYS / MANIFEST).exists()
    ):
        return _open_folder(out)

    def absent() -> Half:
        raise InputError(f"{path} is only the {half.manifest.half} half of a build; name the folder that holds both")

    return _from_half(str(path), half, absent)


def _open_repo(repo: str, revision: str | None) -> Source:
    from .fetching import download, fetch_manifest  # huggingface_hub is slow to import

    def open_half(name: str, at: str | None) -> Half:
        manifest, commit = fetch_manifest(name, at)
        return Half(manifest, partial(download, name, commit))

    half = open_half(repo, revision)
    return _from_half(repo, half, cache(lambda: open_half(half.manifest.other_repo, half.manifest.release)))


def _from_half(name: str, half: Half, other: Callable[[], Half]) -> Source:
    if half.manifest.half == KEYS:
        return Source(name, half, other)
    try:
        return Source(name, half if half.manifest.answers == "public" else other(), lambda: half)
    except InputError as error:
        return Source(name, half, lambda: half, f"the answers of held-out rows are private ({error})")
