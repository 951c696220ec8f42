"""Reads manifests and shards from a Hub repo."""

import tempfile
from pathlib import Path

from huggingface_hub import HfApi, errors
from huggingface_hub.utils import validate_repo_id  # type: ignore[attr-defined]

from ..errors import InputError
from .layout import MANIFEST
from .manifest import Manifest, parse_manifest
from .requests import is_absent, persist, transferring


def check_repo_name(repo: str) -> str:
    try:
        validate_repo_id(repo)
        if "/" not in repo:
            raise ValueError(repo)
    except ValueError:
        raise InputError(f"{repo!r} is not a Hub repo name such as org/grip") from None
    return repo


def fetch_manifest(repo: str, revision: str | None = None) -> tuple[Manifest, str]:
    """The manifest at a revision, and that revision's commit."""

    def attempt() -> tuple[Manifest, str]:
        try:
            commit = str(HfApi().repo_info(repo, repo_type="dataset", revision=revision).sha)
            return manifest_at(repo, commit), commit
        except errors.RepositoryNotFoundError as error:
            if not is_absent(error):
                raise
            raise InputError(
                f"cannot access {repo}: no folder or Hub repo has that name, or your token may not read it "
                "(run `hf auth login` or set HF_TOKEN)"
            ) from None
        except errors.RevisionNotFoundError:
            raise InputError(f"{repo} has no revision {revision}") from None
        except errors.RemoteEntryNotFoundError:
            raise InputError(f"{repo} holds no GRIP release") from None

    check_repo_name(repo)
    return persist(attempt)


def manifest_at(repo: str, revision: str) -> Manifest:
    return parse_manifest(read_file(repo, revision, MANIFEST), f"{MANIFEST} in {repo}")


def read_file(repo: str, revision: str, path: str) -> bytes:
    # A keys manifest holds the seed, so it stays out of the shared cache.
    with tempfile.TemporaryDirectory() as cache:
        return _fetch(repo, revision, path, cache).read_bytes()


def download(repo: str, revision: str, path: str, cache: str | None = None) -> Path:
    return persist(lambda: _fetch(repo, revision, path, cache))


def _fetch(repo: str, revision: str, path: str, cache: str | None) -> Path:
    with transferring():
        return Path(HfApi().hf_hub_download(repo, path, repo_type="dataset", revision=revision, cache_dir=cache))
