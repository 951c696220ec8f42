"""`grip build`: makes, checks and stores the domains of a build folder."""

import logging
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from tqdm import tqdm

from ..audit.evidence import Evidence, examine
from ..audit.readers import Inspection
from ..audit.report import Report, judge
from ..documents.cards import stage_documents
from ..documents.illustrations import card_pictures
from ..errors import GripError, InputError
from ..executors import Executor, open_executor
from ..generation.items import Item
from ..generation.photos import check_photos
from ..generation.registry import select_domains
from ..generation.seeds import given_seed, new_seed
from ..generation.wording import read_wording
from ..records.arguments import check_images
from ..records.rows import Row
from ..records.rungs import Difficulty, check_difficulty
from ..storage.destination import resolve_destination
from ..storage.folder import Folder, changing
from ..storage.layout import KEYS, MANIFEST, PHOTO_FOLDER, PUBLIC, report_path
from ..storage.manifest import Manifest, Manifests, altered_files, library_versions, read_manifest, read_manifests
from ..storage.stored import Half
from ..storage.subsets import merge_subsets
from ..storage.transaction import write_whole
from .chunks import Chunk, is_whole, split_into_chunks, unpack
from .dev_set import dev_job, dev_rows
from .packing import pack
from .plan import Job, Request, plan_jobs
from .reproduction import compare_with, forecast

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class BuildResult:
    out: Path
    images: dict[str, int]  # of the domains that this call built
    questions: int
    report: Report | None
    release: str = ""  # that `from_repo` named
    differences: dict[str, str] = field(default_factory=dict)  # from it, with the cause; empty where there is none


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
) -> BuildResult:
    """Build domains into `out`, keeping the others that it holds. The arguments are those of `grip build`."""
    out, chosen_seed = Path(out), given_seed(seed)
    check_images(images)
    resolve_destination(out, answers=True)
    if answers not in (None, "private", "public"):
        raise InputError(f"answers must be private or public, not {answers!r}")
    release = _last_release(from_repo) if from_repo else None
    request = Request(
        select_domains(list(release.domains) if release and domains is None else domains),
        domains is not None,
        images,
        None if difficulty is None else check_difficulty(difficulty),
        read_wording(Path(wording)) if wording else None,
        check_photos(photos) if photos else None,
    )
    if release:
        if chosen_seed not in (None, int(release.seed)):
            raise InputError(f"--from takes the seed from {from_repo}, but --seed or GRIP_SEED gives another")
        chosen_seed = int(release.seed)
    answers = answers or (release.answers if release else "private")
    if request.photos and executor == "ray":
        log.warning("Building on this machine, because Ray's workers cannot see the photos.")
        executor = "local"

    with open_executor(executor, workers) as pool, changing(out) as folder:
        before = _existing(out)
        if before and seed is None and not release and chosen_seed not in (None, int(before.keys.seed)):
            raise InputError(
                f"GRIP_SEED differs from the seed in {out / KEYS / MANIFEST}; unset GRIP_SEED to keep the folder's, "
                "or pass --seed to replace it"
            )
        if chosen_seed is None:
            chosen_seed = int(before.keys.seed) if before else new_seed()
        jobs = plan_jobs(request, chosen_seed, answers, release)
        if release:
            forecast(jobs, release)
        manifests = _carry_over(out, before, jobs, chosen_seed, answers)
        if not before or not before.keys.domains:
            # Stored first, so that a killed build resumes with the seed that it drew.
            write_whole(out / KEYS / MANIFEST, manifests.keys.to_bytes())
        evidence, dev = _make_domains(folder, pool, jobs, manifests, validate, progress)
        report = _record_validation(folder, evidence, manifests) if validate else None
        built = [job.recipe.domain for job in jobs]
        _stage_subsets(folder, before, manifests, built, dev)
        stage_documents(folder, manifests, built)
        for pictures in pool.run(partial(card_pictures, job.recipe, job.images) for job in jobs):
            for path, content in pictures.items():
                folder.stage(PUBLIC, path, content)
        if request.photos:
            folder.stage(KEYS, PHOTO_FOLDER, request.photos.encode())
        folder.commit()
        shutil.rmtree(folder.chunks)
        for name in built if not validate else ():
            (out / KEYS / report_path(name)).unlink(missing_ok=True)
    entries = {name: manifests.public.domains[name] for name in built}
    questions = sum(sum(entry.rows.values()) for entry in entries.values())
    against = (release.release, compare_with(release, jobs, manifests.keys)) if release else ("", {})
    return BuildResult(out, {name: entry.images for name, entry in entries.items()}, questions, report, *against)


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
            for name in kept:
                manifest.domains[name] = before.by_half()[half].domains[name]
                if problems := altered_files(out / half, name, manifest.domains[name]):
                    raise InputError(f"{out} is damaged: {problems[0]}; build {name} again too")
    return manifests


def _make_domains(
    folder: Folder, pool: Executor, jobs: Sequence[Job], manifests: Manifests, validate: bool, progress: bool
) -> tuple[list[Evidence], dict[str, list[Row]]]:
    """Stage each domain's shards, and return what the checks found and the rows of `dev`."""
    pairs = [(job, dev_job(job)) for job in jobs]
    chunks = {id(job): split_into_chunks(job.recipe, job.images, validate) for pair in pairs for job in pair if job}
    saved = {path.name for path in folder.chunks.glob("*.arrow") if is_whole(path)}
    fresh = pool.run(chunk for of_job in chunks.values() for chunk in of_job if chunk.name not in saved)
    evidence, dev, total = [], {}, sum(job.images for pair in pairs for job in pair if job)
    with tqdm(total=total, unit="image", disable=not progress, mininterval=1) as bar:

        def items(job: Job) -> Iterator[tuple[Item, Inspection | None]]:
            for chunk in chunks[id(job)]:
                yield from unpack(_load_chunk(folder, saved, fresh, bar.update, chunk))

        for job, of_dev in pairs:
            found = Evidence(job.recipe.domain)
            bar.set_description(found.domain, refresh=False)
            for half, entry in pack(folder.staged, job, manifests.keys.answers, items(job), found).items():
                manifests.by_half()[half].domains[found.domain] = entry
            for _ in examine(folder.staged, manifests, found) if validate else ():
                pass  # the workers have run the readers already
            if of_dev:
                dev[found.domain] = dev_rows(of_dev, items(of_dev), found, validate)
            evidence.append(found)
    return evidence, dev


def _stage_subsets(
    folder: Folder, before: Manifests | None, manifests: Manifests, built: Sequence[str], dev: dict[str, list[Row]]
) -> None:
    for half, manifest in manifests.by_half().items():
        staged = Half(replace(manifest, subsets={}), (folder.staged / half).joinpath, trusted=True)
        kept = Half(before.by_half()[half], (folder.out / half).joinpath) if before else staged
        homes = {name: staged if name in built else kept for name in manifest.domains}
        merge_subsets(folder.staged / half, manifest, homes, dev)


def _load_chunk(
    folder: Folder, saved: set[str], fresh: Iterator[bytes], advance: Callable[[int], object], chunk: Chunk
) -> bytes:
    path = folder.chunks / chunk.name
    if path.name in saved:
        content = path.read_bytes()
    else:
        write_whole(path, content := next(fresh))
    advance(chunk.stop - chunk.start)
    return content


def _record_validation(folder: Folder, evidence: Sequence[Evidence], manifests: Manifests) -> Report:
    report = judge(evidence, manifests)
    if not report.passed:
        raise GripError(f"validation failed, so nothing was changed: {report.failures()[0]}")
    report.stage(folder, manifests)
    return report
