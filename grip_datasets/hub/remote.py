"""A Hub repo as it stands at one moment."""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from huggingface_hub import HfApi, RepoFile, errors

from ..errors import InputError
from ..storage.fetching import download, manifest_at, read_file
from ..storage.layout import MANIFEST, PUBLIC
from ..storage.manifest import Manifest
from ..storage.requests import is_absent
from ..storage.stored import Half


@dataclass(frozen=True)
class Remote:
    name: str
    head: str | None = None  # None when the repo does not exist
    private: bool = False
    files: dict[str, RepoFile] = field(default_factory=dict)
    # Names alone, which serve as revisions. The hash that the Hub lists for an annotated tag is not a commit's.
    tags: frozenset[str] = frozenset()
    manifest: Manifest | None = None
    _tagged: dict[str, Manifest | None] = field(default_factory=dict)

    @property
    def release(self) -> str:
        return self.manifest.release if self.manifest else ""

    def holds(self, path: str, content: bytes | Path) -> bool:
        if path not in self.files:
            return False
        file, data = self.files[path], content.read_bytes() if isinstance(content, Path) else content
        if file.lfs:
            return file.lfs.sha256 == hashlib.sha256(data).hexdigest()
        return file.blob_id == hashlib.sha1(b"blob %d\0" % len(data) + data, usedforsecurity=False).hexdigest()

    def half(self, cache: str, release: str = "") -> Half | None:
        """Its rows, now or at an earlier release, with `cache` to download into."""
        if not self.manifest:
            return None
        revision = release if release != self.release and release in self.tags else str(self.head)
        manifest = self.manifest if revision == self.head else manifest_at(self.name, revision)
        return Half(manifest, partial(download, self.name, revision, cache=cache))

    def read(self, path: str, tag: str | None = None) -> bytes:
        """Empty for a file that is not there."""
        if not tag and path not in self.files:
            return b""
        try:
            return read_file(self.name, tag or str(self.head), path)
        except errors.RemoteEntryNotFoundError:
            return b""

    def tag_is_foreign(self, tag: str) -> bool:
        """Whether the tag exists and marks something other than the release of that name."""
        return tag in self.tags and (self.release != tag or not self._release_at(tag))

    def releases(self) -> Iterator[Manifest]:
        """The newest first, each fetched when it is reached."""
        earlier = [tag for tag in self.tags - {self.release} if re.fullmatch(r"v\d+\.\d+\.\d+", tag)]
        yield from filter(None, [self.manifest])
        yield from filter(None, map(self._release_at, sorted(earlier, key=release_numbers, reverse=True)))

    def _release_at(self, tag: str) -> Manifest | None:
        if tag not in self._tagged:
            try:
                manifest = manifest_at(self.name, tag)
                self._tagged[tag] = manifest if manifest.release == tag else None
            except errors.RemoteEntryNotFoundError:
                self._tagged[tag] = None
        return self._tagged[tag]


def release_numbers(release: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", release)))


def find_repo(api: HfApi, repo: str) -> Any:
    """Its record on the Hub, or None."""
    try:
        return api.repo_info(repo, repo_type="dataset")
    except errors.RepositoryNotFoundError as error:
        if not is_absent(error):
            raise
        return None


def look_at(api: HfApi, repo: str, half: str) -> Remote:
    if not (info := find_repo(api, repo)):
        return Remote(repo)
    head = str(info.sha)
    tree = api.list_repo_tree(repo, recursive=True, repo_type="dataset", revision=head)
    files = {file.path: file for file in tree if isinstance(file, RepoFile)}
    tags = frozenset(tag.name for tag in api.list_repo_refs(repo, repo_type="dataset").tags)
    manifest = manifest_at(repo, head) if MANIFEST in files else None
    if manifest and manifest.half != half:
        main, keys = (repo, manifest.other_repo) if manifest.half == PUBLIC else (manifest.other_repo, repo)
        raise InputError(f"{repo} holds the {manifest.half} half of a release; type --repo {main} --keys-repo {keys}")
    return Remote(repo, head, info.private is True, files, tags, manifest)
