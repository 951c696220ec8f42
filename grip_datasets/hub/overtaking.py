"""Finds the domains in which a release has moved past a build, so that a push never undoes a newer version."""

from collections.abc import Iterable
from pathlib import Path

from ..errors import InputError
from ..storage.manifest import Manifests
from ..storage.origins import Origin, read_origins
from .remote import Remote


def overtaken_domains(out: Path, build: Manifests, names: Iterable[str], public: Remote, keys: Remote) -> list[str]:
    """Those that the build holds as an earlier release did. One that has changed on both sides is refused."""
    origins, overtaken, forked = read_origins(out, public.name), list[str](), list[str]()
    # The keys tell more, but are missing while they move. Users have what the public half holds.
    history, seen = keys if keys.manifest else public, public.manifest or keys.manifest
    for name in names:
        ours = Origin.of(entry := build.keys.domains[name])
        if not seen or not history.manifest or not (released := seen.domains.get(name)):
            continue
        if ours.has_rows_of(history.manifest.domains.get(name, released)):
            continue
        origin = origins.get(name)
        if not origin or not origin.version:
            origin = _find_release(history, name, ours) or (origin and _find_release(history, name, origin))
        if origin and origin.version < released.dataset_version:
            (overtaken if origin.has_rows_of(entry) else forked).append(name)
        elif entry.generator_version < released.generator_version:
            raise InputError(
                f"{seen.release} has {name} from a newer generator than this build's; upgrade what provides it, "
                f"then run {catch_up(out, keys.name, [name])}"
            )
    if seen and (behind := ", ".join(forked + overtaken)):
        problem = f"{seen.release} has a newer {behind} than this build started from"
        if not keys.manifest or keys.manifest.seed != build.keys.seed:
            source = keys.name if keys.manifest else seen.other_repo
            raise InputError(f"{problem}; use a new folder, with `--from {source}` unless you want a new seed")
        if forked:
            raise InputError(
                f"{seen.release} has a newer {', '.join(forked)} than this build started from, and this push would "
                f"undo it; run {catch_up(out, keys.name, forked)} with the flags of your change, and push again"
            )
    return overtaken


def catch_up(out: Path, keys_repo: str, names: Iterable[str]) -> str:
    return f"`grip build {out} --from {keys_repo} --domain {','.join(names)}`"


def _find_release(remote: Remote, name: str, rows: Origin) -> Origin | None:
    """The rows with the last version that they had in a release."""
    for manifest in remote.releases():
        if name in manifest.domains and rows.has_rows_of(manifest.domains[name]):
            return rows._replace(version=manifest.domains[name].dataset_version)
    return None
