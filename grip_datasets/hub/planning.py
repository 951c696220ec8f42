"""Works out a release: how a build merges into what the two repos hold now.

Nothing is remembered between runs. An interrupted release shows in the repos themselves, as keys that are ahead of
the public half or as a missing tag, and planning again yields the steps that remain.
"""

import tempfile
from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..documents.cards import main_card, photo_licence, released_card
from ..errors import GripError, InputError
from ..records.arguments import nearest
from ..storage.layout import (
    KEYS,
    LICENCE,
    MANIFEST,
    PUBLIC,
    README,
    card_path,
    companion_paths,
    is_shard,
    is_subset_file,
)
from ..storage.manifest import Entry, Manifest, Manifests
from ..storage.origins import Origin
from ..storage.stored import Half, local_halves
from ..storage.subsets import merge_subsets
from .changelog import Effect, effects_of
from .notes import other_edits, with_notes
from .overtaking import overtaken_domains
from .remote import Remote, release_numbers

BUMPS = ("major", "minor", "patch")


@dataclass
class Change:
    """What one repo needs."""

    remote: Remote
    uploads: dict[str, bytes | Path] = field(default_factory=dict)
    deletions: list[str] = field(default_factory=list)
    lost_edits: dict[str, list[str]] = field(default_factory=dict)  # by card
    moves: bool = False  # its manifest names other repos than these

    def __bool__(self) -> bool:
        return bool(self.uploads or self.deletions or self.moves)

    def offer(self, path: str, content: bytes | Path) -> None:
        if not self.remote.holds(path, content):
            self.uploads[path] = content

    def offer_card(self, path: str, card: bytes) -> None:
        remote, tag = self.remote, self.remote.release
        theirs = b"" if remote.holds(path, card) else remote.read(path)
        self.offer(path, with_notes(card, theirs))
        if theirs and path in self.uploads:
            # Without its tag, the last release's card is known only by writing it again.
            written = (
                main_card(remote.manifest) if remote.manifest and path == README else theirs if remote.manifest else b""
            )
            if edits := other_edits(remote.read(path, tag) if tag in remote.tags else written, theirs):
                self.lost_edits[path] = edits

    def offer_licence(self, merged: Manifest) -> None:
        """A maintainer's own file of that name stays as it is."""
        if merged.uses_photos and LICENCE not in self.remote.files:
            self.uploads[LICENCE] = photo_licence()
        elif not merged.uses_photos and self.remote.holds(LICENCE, photo_licence()):
            self.deletions.append(LICENCE)


@dataclass
class Plan:
    release: str
    versions: dict[str, int]  # of the domains whose rows or keys change
    changes: dict[str, Change]  # keys first, the order of committing
    untagged: list[Remote]  # repos whose head is a whole release that lacks its tag
    effects: list[Effect] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # retired domains that the build still holds
    overtaken: list[str] = field(default_factory=list)  # domains that keep the release's newer version
    origins: dict[str, Origin] = field(default_factory=dict)  # the build's other domains, as they are released

    @property
    def commits(self) -> bool:
        return any(self.changes.values())


def plan_release(
    out: Path, build: Manifests, public: Remote, keys: Remote, bump: str, retire: Sequence[str] = ()
) -> Plan:
    with tempfile.TemporaryDirectory() as scratch:
        return _plan(out, build, public, keys, bump, _retired(retire, keys, public), scratch)


def _plan(
    out: Path, build: Manifests, public: Remote, keys: Remote, bump: str, retired: list[str], scratch: str
) -> Plan:
    _check_compatible(build, keys, public, bump)
    remotes, local = {KEYS: keys, PUBLIC: public}, dict(zip((PUBLIC, KEYS), local_halves(out, build), strict=True))
    merged = {
        half: _merge(build.by_half()[half], remotes[half], public if half == KEYS else keys, retired)
        for half in remotes
    }
    changes = {half: _begin(remote, merged[half]) for half, remote in remotes.items()}
    offered = [domain for domain in build.keys.domains if domain not in retired]
    for domain in offered:
        _check_withdrawals(out, domain, build, keys)
    overtaken, versions, origins = overtaken_domains(out, build, offered, public, keys), {}, {}
    for domain in (domain for domain in offered if domain not in overtaken):
        version = _next_version(domain, build, keys, public)
        origins[domain] = Origin.of(build.keys.domains[domain], version)
        for half, change in changes.items():
            ours = replace(build.by_half()[half].domains[domain], dataset_version=version)
            theirs = _entry(change.remote, domain)
            if not theirs or not _same_rows(ours, theirs) or theirs.dataset_version != version:
                versions[domain] = version
            elif theirs.files.keys() <= change.remote.files.keys() and theirs.withdrawn == ours.withdrawn:
                continue
            merged[half].domains[domain] = ours
            companions = [
                path for path in companion_paths(half, domain, bool(ours.load_unit)) if path != card_path(domain)
            ]
            _replace_files(change, out / half, domain, ours, companions)
        changes[PUBLIC].offer_card(
            card_path(domain), released_card(domain, merged[PUBLIC], out / PUBLIC / card_path(domain))
        )
    if not merged[KEYS].domains:
        raise InputError("a release needs at least one config, so these cannot all be retired")
    _check_halves_agree(merged[KEYS], merged[PUBLIC], keys)
    for half, change in changes.items():
        _follow_with_subsets(change, local[half], origins, merged[half], scratch)

    release = latest = max(keys.release, public.release, key=release_numbers)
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
            change.offer_card(README, main_card(merged[half]))
            change.offer_licence(merged[half])
            change.offer(MANIFEST, merged[half].to_bytes())
    whole = [] if keys_are_ahead else [remote for remote in remotes.values() if remote.release]
    untagged = [remote for remote in whole if remote.release not in remote.tags]
    # Users have seen what the public half holds, however far an interrupted push got.
    seen = keys.half(scratch, public.release) if public.manifest else None
    effects = effects_of(local[KEYS], seen, merged[KEYS], versions)
    left_out = [name for name in build.keys.domains if name in retired]
    return Plan(release, versions, changes, untagged, effects, left_out, overtaken, origins)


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


def _retired(names: Sequence[str], keys: Remote, public: Remote) -> list[str]:
    manifests = [remote.manifest for remote in (keys, public) if remote.manifest]
    earlier = {name for manifest in manifests for name in manifest.retired}
    known = sorted(earlier.union(*(manifest.domains for manifest in manifests)))
    if unknown := [name for name in names if name not in known]:
        near = f"; the nearest is {nearest(unknown[0], known)!r}" if known else ""
        raise InputError(f"{public.name} has no domain {unknown[0]!r} to retire{near}")
    return sorted({*earlier, *names})


def _check_withdrawals(out: Path, domain: str, build: Manifests, keys: Remote) -> None:
    released = _entry(keys, domain)
    same_seed = keys.manifest and keys.manifest.seed == build.keys.seed
    if (
        released
        and same_seed
        and (back := sorted(released.withdrawn.keys() - build.keys.domains[domain].withdrawn.keys()))
    ):
        raise InputError(
            f"this build would bring back pictures that {keys.release} has withdrawn; "
            f"first run `grip build {out} --from {keys.name} --withdraw {' '.join(back)}`"
        )


def _merge(ours: Manifest, remote: Remote, other: Remote, retired: list[str]) -> Manifest:
    released = remote.manifest.domains if remote.manifest else {}
    domains = {name: entry for name, entry in released.items() if name not in retired}
    return replace(ours, domains=domains, repo=remote.name, other_repo=other.name, retired=retired)


def _begin(remote: Remote, merged: Manifest) -> Change:
    """The change that retiring domains or moving a half calls for."""
    dropped = [name for name in merged.retired if _entry(remote, name)]
    companions = {path for name in dropped for path in companion_paths(merged.half, name, has_ladder=True)}
    deletions = [path for path in remote.files if path in companions or any(is_shard(path, name) for name in dropped)]
    was = remote.manifest or merged
    moves = f"{was.repo} {was.other_repo}".lower() != f"{merged.repo} {merged.other_repo}".lower()
    return Change(remote, deletions=deletions, moves=moves)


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


def _follow_with_subsets(change: Change, ours: Half, pushed: Container[str], merged: Manifest, cache: str) -> None:
    """`mini` and `dev` span the release, so the build's rows join those of the other domains."""
    remote, theirs = change.remote, change.remote.half(cache) or ours
    with tempfile.TemporaryDirectory() as scratch:
        homes = {name: ours if name in pushed else theirs for name in merged.domains}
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


def _bumped(release: str, bump: str) -> str:
    if not release:
        return "v1.0.0"
    place, numbers = BUMPS.index(bump), release_numbers(release)
    return "v" + ".".join(map(str, (*numbers[:place], numbers[place] + 1, 0, 0)[:3]))
