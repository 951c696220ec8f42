"""`grip push`: publishes a validated build as one tagged commit in each repo."""

import logging
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from huggingface_hub import HfApi, get_token

from ..audit.structure import check_files, find_secrets
from ..errors import GripError, InputError
from ..generation.seeds import LEAST_SECRET_SEED
from ..records.arguments import listed_names
from ..storage.fetching import check_repo_name
from ..storage.folder import open_build
from ..storage.homes import Home, read_homes, record_home
from ..storage.layout import KEYS, PUBLIC
from ..storage.manifest import Manifests, altered_subsets
from ..storage.origins import record_origins
from ..storage.requests import persist
from .changelog import called_for
from .committing import commit, size_of, upload, validate_card
from .notes import END, START
from .overtaking import catch_up
from .planning import BUMPS, Plan, plan_release
from .remote import Remote, look_at
from .slips import refuse_another_half, refuse_another_home, refuse_swapped_names

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class PushResult:
    release: str
    changed: bool  # False when the repos held this build already
    steps: list[str]  # file by file
    summary: Sequence[str] = ()  # what changes for users


def push(
    out: str | Path,
    repo: str,
    keys_repo: str | None = None,
    *,
    bump: str = "patch",
    private: bool = False,
    allow_photos: bool = False,
    dry_run: bool = False,
    retire: Iterable[str] | str = (),
    move: bool = False,
) -> PushResult:
    """Merge a build into a release. The arguments are those of `grip push`."""
    out, keys_repo = Path(out), check_repo_name(keys_repo or f"{check_repo_name(repo)}-keys")
    if check_repo_name(repo).lower() == keys_repo.lower():
        raise InputError(f"{repo} is named as both repos; the keys need a private repo of their own")
    if bump not in BUMPS:
        raise InputError(f"bump must be patch, minor or major, not {bump!r}")
    if not move:
        refuse_swapped_names(Home(repo, keys_repo))
    build, retiring = open_build(out), listed_names(retire) if retire else []
    _check_build(out, build)
    if not get_token():
        raise InputError("no Hub token was found; run `hf auth login` or set HF_TOKEN to a token with write access")
    api = HfApi()
    begun: list[Plan] = []

    def attempt() -> Plan:
        keys, public = look_at(api, keys_repo, KEYS), look_at(api, repo, PUBLIC)
        if not move:
            refuse_another_half(public, keys)
            refuse_another_home(api, read_homes(out), repo, private or public.private)
        if keys.head:
            _require_private(keys)
        if not (allow_photos or private or public.private):
            _refuse_photos(build, repo)
        plan = plan_release(out, build, public, keys, bump, retiring)
        if not dry_run:
            for change in plan.changes.values():
                validate_card(api, change)
            if os.access(out / KEYS, os.W_OK):
                record_home(out, Home(repo, keys_repo))
            if private and public.head and not public.private:
                api.update_repo_settings(repo, private=True, repo_type="dataset")
            if not keys.head or not public.head:
                keys, public = _ensure(api, keys, KEYS, private=True), _ensure(api, public, PUBLIC, private=private)
                plan = plan_release(out, build, public, keys, bump, retiring)
            begun.append(plan)
            _warn_of_lost_edits(plan)
            _carry_out(api, plan)
        else:
            _warn_of_lost_edits(plan)
        return plan

    last = persist(attempt)
    # A commit can land although its reply fails, which leaves the last attempt little or nothing to do.
    whole = next((plan for plan in begun if plan.release == last.release), last)
    if whole.left_out:
        log.warning("Leaving out %s: retired.", ", ".join(whole.left_out))
    if last.overtaken:
        log.warning(
            "Keeping the release's %s, which is newer than this build's. To bring the build up to date, run %s.",
            *(", ".join(last.overtaken), catch_up(out, keys_repo, last.overtaken)),
        )
    if not dry_run and os.access(out / KEYS, os.W_OK):
        record_origins(out, repo, last.origins)
    return PushResult(last.release, whole.commits or bool(whole.untagged), _describe(whole), _summarise(whole, bump))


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
    additions = {half: upload(api, change) for half, change in plan.changes.items() if change}
    summary = ", ".join(f"{domain} {version}" for domain, version in plan.versions.items())
    message = f"Release {plan.release}", f"Dataset versions: {summary}" if summary else "No rows changed."
    heads = {
        half: commit(api, change, additions[half], *message) if change else change.remote.head
        for half, change in plan.changes.items()
    }
    for half, change in plan.changes.items():
        if plan.release not in change.remote.tags:
            api.create_tag(change.remote.name, tag=plan.release, revision=heads[half], repo_type="dataset")


def _warn_of_lost_edits(plan: Plan) -> None:
    for change in plan.changes.values() if plan.commits else ():
        for path, edits in change.lost_edits.items():
            log.warning(
                "%s in %s was edited outside %s and %s, and %s replaces those edits. They stay in commit %s:\n%s",
                *(path, change.remote.name, START, END, plan.release, change.remote.head, "\n".join(edits)),
            )


def _summarise(plan: Plan, bump: str) -> list[str]:
    lines = [f"{effect.config}: {effect.what}" for effect in plan.effects] or ["No item, prompt or key changes."]
    needed = called_for(plan.effects)
    if plan.commits and any(change.remote.manifest for change in plan.changes.values()):
        lines.append(f"This calls for a {needed} bump" + ("." if needed == bump else f", and --bump is {bump}."))
    return lines


def _describe(plan: Plan) -> list[str]:
    steps = [f"{remote.name}: tag {remote.release}" for remote in plan.untagged]
    steps += [f"{domain}: dataset_version {version}" for domain, version in plan.versions.items()]
    for change in plan.changes.values() if plan.commits else ():
        steps.append(f"{change.remote.name}: upload {size_of(change)} and tag {plan.release}")
        steps += [f"  + {path}" for path in change.uploads] + [f"  - {path}" for path in change.deletions]
    return steps
