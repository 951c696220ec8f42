"""`grip push`: publishes a validated build as one tagged commit in each repo."""

import logging
from dataclasses import dataclass
from pathlib import Path

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi, get_token

from ..audit.structure import check_files, find_secrets
from ..errors import GripError, InputError
from ..generation.seeds import LEAST_SECRET_SEED
from ..storage.fetching import check_repo_name
from ..storage.folder import open_build
from ..storage.layout import KEYS, PUBLIC
from ..storage.manifest import Manifests, altered_subsets
from ..storage.requests import persist
from .planning import BUMPS, Change, Plan, plan_release
from .remote import Remote, look_at

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class PushResult:
    release: str
    changed: bool  # False when the repos held this build already
    steps: list[str]


def push(
    out: str | Path,
    repo: str,
    keys_repo: str | None = None,
    *,
    bump: str = "patch",
    private: bool = False,
    allow_photos: bool = False,
    dry_run: bool = False,
) -> PushResult:
    """Merge a build into a release. The arguments are those of `grip push`."""
    out, keys_repo = Path(out), check_repo_name(keys_repo or f"{check_repo_name(repo)}-keys")
    if check_repo_name(repo).lower() == keys_repo.lower():
        raise InputError(f"{repo} is named as both repos; the keys need a private repo of their own")
    if bump not in BUMPS:
        raise InputError(f"bump must be patch, minor or major, not {bump!r}")
    build = open_build(out)
    _check_build(out, build)
    if not get_token():
        raise InputError("no Hub token was found; run `hf auth login` or set HF_TOKEN to a token with write access")
    api = HfApi()
    begun: list[Plan] = []

    def attempt() -> Plan:
        keys, public = look_at(api, keys_repo, KEYS), look_at(api, repo, PUBLIC)
        if keys.head:
            _require_private(keys)
        if not (allow_photos or private or public.private):
            _refuse_photos(build, repo)
        plan = plan_release(out, build, public, keys, bump)
        if not dry_run:
            if private and public.head and not public.private:
                api.update_repo_settings(repo, private=True, repo_type="dataset")
            if not keys.head or not public.head:
                keys, public = _ensure(api, keys, KEYS, private=True), _ensure(api, public, PUBLIC, private=private)
                plan = plan_release(out, build, public, keys, bump)
            begun.append(plan)
            _carry_out(api, plan)
        return plan

    last = persist(attempt)
    # A commit can land although its reply fails, which leaves the last attempt little or nothing to do.
    whole = next((plan for plan in begun if plan.release == last.release), last)
    return PushResult(last.release, whole.commits or bool(whole.untagged), _describe(whole))


def _check_build(out: Path, build: Manifests) -> None:
    for manifest in build.by_half().values():
        for domain, entry in manifest.domains.items():
            if entry.validation != "passed":
                raise InputError(f"{domain} has not passed validation; run `grip validate {out}` first")
    problems = [problem for domain in build.keys.domains for problem in check_files(out, build, domain)]
    problems += [problem for half, of in build.by_half().items() for problem in altered_subsets(out / half, of)]
    if problems := problems + find_secrets(out, build):
        raise InputError(f"the build was altered after its validation: {problems[0]}")
    if build.public.answers != "public" and int(build.keys.seed) < LEAST_SECRET_SEED:
        raise InputError("the seed is under 2^100, so it could be guessed; build into a new folder without a seed")


def _require_private(keys: Remote) -> None:
    if not keys.private:
        raise InputError(f"{keys.name} is public, so nothing was sent; make it private or name another --keys-repo")


def _refuse_photos(build: Manifests, repo: str) -> None:
    if with_photos := [name for name, entry in build.public.domains.items() if entry.uses_photos]:
        raise InputError(
            f"{', '.join(with_photos)} use photos under another licence, and {repo} would be public; "
            "add --private, or --allow-photos if you may share them"
        )


def _ensure(api: HfApi, remote: Remote, half: str, *, private: bool) -> Remote:
    if remote.head:
        return remote
    api.create_repo(remote.name, repo_type="dataset", private=private, exist_ok=True)
    # That call succeeds without a word on a repo that exists, whoever may see it.
    created = look_at(api, remote.name, half)
    if not created.head:
        raise GripError(f"your token cannot see {remote.name}; use one with write access to it")
    if private:
        _require_private(created)
    return created


def _carry_out(api: HfApi, plan: Plan) -> None:
    for remote in plan.untagged:
        api.create_tag(remote.name, tag=remote.release, revision=remote.head, repo_type="dataset")
    if not plan.commits:
        return
    # Both repos get their bytes first, so that a refusal or a slow upload comes before either commit.
    additions = {half: _upload(api, change) for half, change in plan.changes.items() if change}
    summary = ", ".join(f"{domain} {version}" for domain, version in plan.versions.items())
    heads = {}
    for half, change in plan.changes.items():
        heads[half] = (
            change.remote.head
            if not change
            else api.create_commit(
                change.remote.name,
                [*additions[half], *(CommitOperationDelete(path) for path in change.deletions)],
                commit_message=f"Release {plan.release}",
                commit_description=f"Dataset versions: {summary}" if summary else "No rows changed.",
                repo_type="dataset",
                parent_commit=change.remote.head,
            ).oid
        )
    for half, change in plan.changes.items():
        if plan.release not in change.remote.tags:
            api.create_tag(change.remote.name, tag=plan.release, revision=heads[half], repo_type="dataset")


def _upload(api: HfApi, change: Change) -> list[CommitOperationAdd]:
    log.info("Uploading %d files (%s) to %s.", len(change.uploads), _size(change), change.remote.name)
    additions = [CommitOperationAdd(path, content) for path, content in change.uploads.items()]
    api.preupload_lfs_files(change.remote.name, additions, repo_type="dataset")
    return additions


def _size(change: Change) -> str:
    sizes = (len(file) if isinstance(file, bytes) else file.stat().st_size for file in change.uploads.values())
    return f"{sum(sizes) / 1e6:.1f} MB"


def _describe(plan: Plan) -> list[str]:
    steps = [f"{remote.name}: tag {remote.release}" for remote in plan.untagged]
    steps += [f"{domain}: dataset_version {version}" for domain, version in plan.versions.items()]
    for change in plan.changes.values() if plan.commits else ():
        steps.append(f"{change.remote.name}: upload {_size(change)} and tag {plan.release}")
        steps += [f"  + {path}" for path in change.uploads] + [f"  - {path}" for path in change.deletions]
    return steps
