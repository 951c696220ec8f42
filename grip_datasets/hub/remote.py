"""A Hub repo as it stands at one moment."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path

from huggingface_hub import HfApi, RepoFile, errors

from ..errors import InputError
from ..storage.fetching import manifest_at
from ..storage.layout import MANIFEST
from ..storage.manifest import Manifest


@dataclass(frozen=True)
class Remote:
    name: str
    head: str | None = None  # None when the repo does not exist
    private: bool = False
    files: dict[str, RepoFile] = field(default_factory=dict)
    tags: dict[str, str] = field(default_factory=dict)
    manifest: Manifest | None = None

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

    def tag_is_foreign(self, tag: str) -> bool:
        """Whether the tag exists and marks something other than the release of that name."""
        if tag not in self.tags:
            return False
        try:
            return self.release != tag or manifest_at(self.name, self.tags[tag]).release != tag
        except errors.RemoteEntryNotFoundError:
            return True


def look_at(api: HfApi, repo: str, half: str) -> Remote:
    try:
        info = api.repo_info(repo, repo_type="dataset")
    except errors.RepositoryNotFoundError:
        return Remote(repo)
    head = str(info.sha)
    tree = api.list_repo_tree(repo, recursive=True, repo_type="dataset", revision=head)
    files = {file.path: file for file in tree if isinstance(file, RepoFile)}
    tags = {tag.name: tag.target_commit for tag in api.list_repo_refs(repo, repo_type="dataset").tags}
    manifest = manifest_at(repo, head) if MANIFEST in files else None
    if manifest and manifest.half != half:
        raise InputError(f"{repo} holds the {manifest.half} half of a release; check --repo and --keys-repo")
    return Remote(repo, head, info.private is True, files, tags, manifest)
