"""`grip build`: makes, checks and stores the domains of a build folder."""

import logging
import shutil
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path

from ..audit.probing import probe_settings
from ..audit.report import Report
from ..errors import InputError
from ..executors import open_executor
from ..generation.photos import check_photos
from ..generation.registry import select_domains
from ..generation.seeds import given_seed, new_seed
from ..generation.settings import Overrides
from ..generation.wording import read_wording
from ..records.arguments import check_images, listed_names
from ..records.rungs import Difficulty, check_difficulty
from ..storage.destination import resolve_destination
from ..storage.folder import Folder, changing, remembered_photos
from ..storage.homes import Home, record_home
from ..storage.layout import KEYS, MANIFEST, PUBLIC
from ..storage.manifest import Manifest, Manifests, altered_files, library_versions, read_manifest, read_manifests
from ..storage.origins import Origin, record_origins, record_replaced
from ..storage.sources import open_source
from ..storage.transaction import write_whole
from .changes import describe_changes
from .making import build_jobs
from .plan import Job, Request, plan_jobs, usual_domains
from .reproduction import compare_with, forecast
from .withdrawing import ids_by_domain, withdraw_from

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class BuildResult:
    out: Path
    images: dict[str, int]  # of the domains that this call built
    questions: int
    report: Report | None
    release: str = ""  # that `from_repo` named
    differences: dict[str, str] = field(default_factory=dict)  # from it, with the cause; empty where there is none
    changes: list[str] = field(default_factory=list)  # to the settings of a folder that held a build


def build(
    out: str | Path,
    domains: Iterable[str] | str | None = None,
    images: int | None = None,
    seed: int | str | None = None,
    *,
    workers: int | None = None,
    validate: bool = True,
    answers: str | None = None,
    from_repo: str | None = None,
    photos: str | Path | None = None,
    difficulty: Difficulty | None = None,
    executor: str = "local",
    wording: str | Path | None = None,
    progress: bool = False,
    withdraw: Iterable[str] | str = (),
    settings: Overrides | None = None,
) -> BuildResult:
    """Build domains into `out`, keeping the others that it holds. The arguments are those of `grip build`."""
    out, chosen_seed = Path(out), given_seed(seed)
    unwanted = ids_by_domain(withdraw)
    check_images(images)
    resolve_destination(out, answers=True)
    if answers not in (None, "private", "public"):
        raise InputError(f"answers must be private or public, not {answers!r}")
    release = _last_release(from_repo) if from_repo else None
    names = None if domains is None else listed_names(domains)
    request = Request(
        select_domains(None if names == ["all"] else names or (release.domains if release else None)),
        names not in (None, ["all"]),
        images,
        None if difficulty is None else check_difficulty(difficulty),
        read_wording(Path(wording)) if wording else None,
        check_photos(photos) if photos else None,
        cache(partial(_earlier_photos, out)),
        settings,
    )
    if release:
        if chosen_seed not in (None, int(release.seed)):
            raise InputError(f"--from takes the seed from {from_repo}, but --seed or GRIP_SEED gives another")
        chosen_seed = int(release.seed)
    executor = _able_executor(executor, bool(request.photos))

    with open_executor(executor, workers) as pool, changing(out) as folder, ExitStack() as stack:
        before = _existing(out)
        held = before.keys if before and before.keys.domains else None
        answers = answers or next((manifest.answers for manifest in (release, held) if manifest), "private")
        if held and not release and names is None:
            request = replace(request, domains=usual_domains(held, bool(request.photos)))
        if before and seed is None and not release and chosen_seed not in (None, int(before.keys.seed)):
            raise InputError(
                f"GRIP_SEED differs from the seed in {out / KEYS / MANIFEST}; unset GRIP_SEED to keep the folder's, "
                "or pass --seed to replace it"
            )
        if chosen_seed is None:
            chosen_seed = int(before.keys.seed) if before else new_seed()
        stored = [
            manifest for manifest in (release, before and before.keys) if manifest and manifest.seed == str(chosen_seed)
        ]
        # Withdrawing alone leaves the stored rows as they are, and draws nothing.
        draws = (
            not unwanted
            or not any(m.domains for m in stored)
            or (domains, images, difficulty, wording, settings) != (None,) * 5
        )
        planned = plan_jobs(request, chosen_seed, answers, release, held) if draws else []
        probe_settings(job.recipe for job in planned)
        jobs, built = [_less_withdrawn(job, stored) for job in planned], [job.recipe.domain for job in planned]
        if _able_executor(executor, any(job.recipe.photos for job in jobs)) != executor:
            pool = stack.enter_context(open_executor("local", workers))
        if release:
            forecast(jobs, release)
        manifests = _carry_over(out, before, jobs, chosen_seed, answers)
        if not held:
            # Stored first, so that a killed build resumes with the seed that it drew.
            write_whole(out / KEYS / MANIFEST, manifests.keys.to_bytes())
        if release:
            record_home(out, Home(release.other_repo, release.repo))
        if held:
            record_replaced(out, {name: entry for name, entry in held.domains.items() if name in (*built, *unwanted)})
        report = build_jobs(folder, pool, jobs, before, manifests, validate, progress) if jobs else None
        if unwanted:
            _withdraw(folder, manifests, unwanted, release)
        if release:
            # A withdrawal takes the folder's own rows where there are any.
            taken = {*built, *(unwanted.keys() - (held.domains if held else {}).keys())} & release.domains.keys()
            origins = {name: Origin.of(release.domains[name], release.domains[name].dataset_version) for name in taken}
            record_origins(out, release.other_repo, origins)
    entries = {name: manifests.public.domains[name] for name in (*built, *unwanted)}
    questions = sum(sum(entry.rows.values()) for entry in entries.values())
    against = (release.release, compare_with(release, jobs, manifests.keys)) if release else ("", {})
    changes = describe_changes(held, manifests.keys, built) if held else []
    sizes = {name: entry.images for name, entry in entries.items()}
    return BuildResult(out, sizes, questions, report, *against, changes)


def _able_executor(executor: str, uses_photos: bool) -> str:
    if uses_photos and executor == "ray":
        log.warning("Building on this machine, because Ray's workers cannot see the photos.")
        return "local"
    return executor


def _earlier_photos(out: Path) -> str | None:
    folder = remembered_photos(out)
    return check_photos(folder) if folder and Path(folder).is_dir() else None


def _less_withdrawn(job: Job, stored: Sequence[Manifest]) -> Job:
    entries = [manifest.domains[job.recipe.domain] for manifest in stored if job.recipe.domain in manifest.domains]
    return replace(job, withdrawn=dict(sorted(pair for entry in entries for pair in entry.withdrawn.items())))


def _withdraw(folder: Folder, manifests: Manifests, unwanted: dict[str, list[str]], release: Manifest | None) -> None:
    sources = [open_source(folder.out)] if manifests.keys.domains else []
    sources += [open_source(release.repo, release.release)] if release else []
    shutil.rmtree(folder.staged, ignore_errors=True)
    withdraw_from(folder, manifests, unwanted, sources)
    folder.commit()


def _last_release(repo: str) -> Manifest:
    from ..storage.fetching import fetch_manifest  # huggingface_hub is slow to import

    manifest, _ = fetch_manifest(repo)
    if manifest.half != KEYS:
        raise InputError(f"{repo} is the public repo; --from needs the keys repo, {manifest.other_repo}")
    return manifest


def _existing(out: Path) -> Manifests | None:
    if not (out / KEYS / MANIFEST).exists():
        return None
    keys = read_manifest(out / KEYS)
    return read_manifests(out) if keys.domains else Manifests(Manifest(PUBLIC, keys.answers), keys)


def _carry_over(out: Path, before: Manifests | None, jobs: Sequence[Job], seed: int, answers: str) -> Manifests:
    """New manifests that hold the folder's other domains. A folder has one seed and one answers mode."""
    libraries = library_versions()
    manifests = Manifests(
        Manifest(PUBLIC, answers, {}, libraries), Manifest(KEYS, answers, {}, libraries, seed=str(seed))
    )
    kept = sorted(before.keys.domains.keys() - {job.recipe.domain for job in jobs}) if before else []
    if before and kept:
        if before.keys.seed != str(seed) or before.keys.answers != answers:
            change = "another seed" if before.keys.seed != str(seed) else f"{before.keys.answers} answers"
            raise InputError(f"{out} holds {kept[0]}, built with {change}; rebuild all its domains or use a new folder")
        for half, manifest in manifests.by_half().items():
            manifest.subsets = before.by_half()[half].subsets
            for name in kept:
                manifest.domains[name] = before.by_half()[half].domains[name]
                if problems := altered_files(out / half, name, manifest.domains[name]):
                    raise InputError(f"{out} is damaged: {problems[0]}; build {name} again too")
    return manifests
