"""Works out a release: how a build merges into what the two repos hold now.

Nothing is remembered between runs. An interrupted release shows in the repos themselves, as keys that are ahead of
the public half or as a missing tag, and planning again yields the steps that remain.
"""

import re
import tempfile
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from ..documents.cards import main_card, released_card
from ..errors import GripError, InputError
from ..storage.fetching import download
from ..storage.layout import (
    KEYS,
    MANIFEST,
    PUBLIC,
    README,
    card_path,
    is_shard,
    is_subset_file,
    ladder_path,
    report_path,
    sheet_path,
)
from ..storage.manifest import Entry, Manifest, Manifests
from ..storage.stored import Half
from ..storage.subsets import merge_subsets
from .remote import Remote

BUMPS = ("major", "minor", "patch")


@dataclass
class Change:
    """What one repo needs."""

    remote: Remote
    uploads: dict[str, bytes | Path] = field(default_factory=dict)
    deletions: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.uploads or self.deletions)

    def offer(self, path: str, content: bytes | Path) -> None:
        if not self.remote.holds(path, content):
            self.uploads[path] = content


@dataclass
class Plan:
    release: str
    versions: dict[str, int]  # of the domains whose rows or keys change
    changes: dict[str, Change]  # keys first, the order of committing
    untagged: list[Remote]  # repos whose head is a whole release that lacks its tag

    @property
    def commits(self) -> bool:
        return any(self.changes.values())


def plan_release(out: Path, build: Manifests, public: Remote, keys: Remote, bump: str) -> Plan:
    _check_compatible(build, keys, public, bump)
    remotes = {KEYS: keys, PUBLIC: public}
    merged = {half: _merge(build.by_half()[half], remotes[half], public if half == KEYS else keys) for half in remotes}
    changes = {half: Change(remote) for half, remote in remotes.items()}
    versions = {}
    for domain in build.keys.domains:
        version = _next_version(domain, build, keys, public)
        for half, change in changes.items():
            ours = replace(build.by_half()[half].domains[domain], dataset_version=version)
            theirs = _entry(change.remote, domain)
            if not theirs or not _same_rows(ours, theirs) or theirs.dataset_version != version:
                versions[domain] = version
            elif theirs.files.keys() <= change.remote.files.keys():
                continue
            merged[half].domains[domain] = ours
            pictures = [sheet_path(domain), *([ladder_path(domain)] if ours.load_unit else [])]
            _replace_files(change, out / half, domain, ours, [report_path(domain)] if half == KEYS else pictures)
        changes[PUBLIC].offer(
            card_path(domain), released_card(domain, merged[PUBLIC], out / PUBLIC / card_path(domain))
        )
    _check_halves_agree(merged[KEYS], merged[PUBLIC], keys)
    for half, change in changes.items():
        _follow_with_subsets(change, Half(build.by_half()[half], (out / half).joinpath), merged[half])

    release = latest = max(keys.release, public.release, key=_numbers)
    keys_are_ahead = keys.release == latest != public.release
    if changes[KEYS] or (changes[PUBLIC] and not keys_are_ahead):
        release = _bumped(latest, bump)
    for half, change in changes.items():
        if change.remote.tag_is_foreign(release):
            raise InputError(
                f"the tag {release} is taken in {change.remote.name}; delete that tag there, or choose another --bump"
            )
        if change.remote.release != release:
            merged[half].release = release
            change.offer(README, main_card(merged[half]))
            change.offer(MANIFEST, merged[half].to_bytes())
    whole = [] if keys_are_ahead else [remote for remote in remotes.values() if remote.release]
    return Plan(release, versions, changes, [remote for remote in whole if remote.release not in remote.tags])


def _check_compatible(build: Manifests, keys: Remote, public: Remote, bump: str) -> None:
    for remote in (public, keys):
        if remote.manifest and remote.manifest.answers != build.public.answers:
            raise InputError(
                f"{remote.name} is a release with {remote.manifest.answers} answers, and this build has "
                f"{build.public.answers} ones; push it to repos of its own"
            )
    if keys.manifest and keys.manifest.seed != build.keys.seed and bump != "major":
        raise InputError(
            f"this build's seed is not that of {keys.release}; build with --from {keys.name}, "
            "or push with --bump major to replace the seed"
        )


def _merge(ours: Manifest, remote: Remote, other: Remote) -> Manifest:
    released = dict(remote.manifest.domains) if remote.manifest else {}
    return replace(ours, domains=released, repo=remote.name, other_repo=other.name)


def _entry(remote: Remote, domain: str) -> Entry | None:
    return remote.manifest.domains.get(domain) if remote.manifest else None


def _same_rows(a: Entry, b: Entry) -> bool:
    return (a.digest, a.public_digest) == (b.digest, b.public_digest)


def _next_version(domain: str, build: Manifests, keys: Remote, public: Remote) -> int:
    in_keys, in_public = _entry(keys, domain), _entry(public, domain)
    newest = max(entry.dataset_version if entry else 0 for entry in (in_keys, in_public))
    # The keys are committed first, so their version is the one that an interrupted release chose.
    if in_keys and _same_rows(in_keys, build.keys.domains[domain]) and in_keys.dataset_version == newest:
        return newest
    return newest + 1


def _replace_files(change: Change, half: Path, domain: str, entry: Entry, companions: list[str]) -> None:
    for path in (*entry.files, *companions):
        if not (half / path).is_file():
            raise InputError(f"{half / path} is missing; build {domain} again")
        change.offer(path, half / path)
    change.deletions += [path for path in change.remote.files if is_shard(path, domain) and path not in entry.files]


def _follow_with_subsets(change: Change, ours: Half, merged: Manifest) -> None:
    """`mini` and `dev` span the release, so the build's rows join those of the domains that it lacks."""
    remote = change.remote
    theirs = Half(remote.manifest, partial(download, remote.name, str(remote.head))) if remote.manifest else ours
    with tempfile.TemporaryDirectory() as scratch:
        homes = {name: ours if name in ours.manifest.domains else theirs for name in merged.domains}
        merge_subsets(Path(scratch), merged, homes)
        for name, subset in merged.subsets.items():
            held = remote.manifest.subsets.get(name) if remote.manifest else None
            if held and held.digest == subset.digest and held.files.keys() <= remote.files.keys():
                merged.subsets[name] = held  # the same rows, perhaps from another version of pyarrow
                continue
            for path in subset.files:
                change.offer(path, (Path(scratch) / path).read_bytes())
    listed = {path for subset in merged.subsets.values() for path in subset.files}
    change.deletions += [path for path in remote.files if is_subset_file(path) and path not in listed]


def _check_halves_agree(keys: Manifest, public: Manifest, remote: Remote) -> None:
    a, b = ({(name, e.public_digest, e.dataset_version) for name, e in m.domains.items()} for m in (keys, public))
    if a != b:
        domains = ", ".join(sorted({name for name, _, _ in a ^ b}))
        raise GripError(
            f"the two repos disagree about {domains}, so another push is under way or was interrupted; let it "
            f"finish, or build those domains too (--from {remote.name}) and push again"
        )


def _numbers(release: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", release)))


def _bumped(release: str, bump: str) -> str:
    if not release:
        return "v1.0.0"
    place, numbers = BUMPS.index(bump), _numbers(release)
    return "v" + ".".join(map(str, (*numbers[:place], numbers[place] + 1, 0, 0)[:3]))
