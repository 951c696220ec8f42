"""`grip build`: makes, checks and stores the domains of a build folder."""

import logging
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tqdm import tqdm

from ..audit.evidence import Evidence, examine
from ..audit.report import Report, judge
from ..documents.cards import stage_documents, stage_sheet
from ..errors import GripError, InputError
from ..executors import Executor, open_executor
from ..generation.photos import check_photos
from ..generation.registry import select_domains
from ..generation.seeds import given_seed, new_seed
from ..generation.wording import read_wording
from ..records.arguments import check_images
from ..records.rungs import Difficulty, check_difficulty
from ..storage.folder import Folder, changing, write_whole
from ..storage.layout import KEYS, MANIFEST, PHOTO_FOLDER, PUBLIC, report_path
from ..storage.manifest import Manifest, Manifests, altered_files, library_versions, read_manifest, read_manifests
from .chunks import Chunk, is_whole, split_into_chunks, unpack
from .packing import pack
from .plan import Job, Request, plan_jobs

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class BuildResult:
    out: Path
    images: dict[str, int]  # of the domains that this call built
    questions: int
    report: Report | None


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
        if chosen_seed is None:
            chosen_seed = int(before.keys.seed) if before else new_seed()
        jobs = plan_jobs(request, chosen_seed, answers, release)
        manifests = _carry_over(out, before, jobs, chosen_seed, answers)
        if not before or not before.keys.domains:
            # Stored first, so that a killed build resumes with the seed that it drew.
            write_whole(out / KEYS / MANIFEST, manifests.keys.to_bytes())
        evidence = _make_domains(folder, pool, jobs, manifests, validate, progress)
        report = _record_validation(folder, evidence, manifests) if validate else None
        built = [job.recipe.domain for job in jobs]
        stage_documents(folder, manifests, built)
        for job in jobs:
            stage_sheet(folder, job.recipe, job.images)
        if request.photos:
            folder.stage(KEYS, PHOTO_FOLDER, request.photos.encode())
        folder.commit()
        shutil.rmtree(folder.chunks)
        for name in built if not validate else ():
            (out / KEYS / report_path(name)).unlink(missing_ok=True)
    entries = {name: manifests.public.domains[name] for name in built}
    questions = sum(sum(entry.rows.values()) for entry in entries.values())
    return BuildResult(out, {name: entry.images for name, entry in entries.items()}, questions, report)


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
) -> list[Evidence]:
    chunks = [split_into_chunks(job.recipe, job.images, validate) for job in jobs]
    saved = {path.name for path in folder.chunks.glob("*.arrow") if is_whole(path)}
    fresh = pool.run(chunk for of_job in chunks for chunk in of_job if chunk.name not in saved)
    evidence = []
    with tqdm(total=sum(job.images for job in jobs), unit="image", disable=not progress, mininterval=1) as bar:
        load = partial(_load_chunk, folder, saved, fresh, bar.update)
        for job, of_job in zip(jobs, chunks, strict=True):
            found = Evidence(job.recipe.domain)
            bar.set_description(found.domain, refresh=False)
            items = (pair for chunk in of_job for pair in unpack(load(chunk)))
            for half, entry in pack(folder.staged, job, manifests.keys.answers, items, found).items():
                manifests.by_half()[half].domains[found.domain] = entry
            for _ in examine(folder.staged, manifests, found) if validate else ():
                pass  # the workers have run the readers already
            evidence.append(found)
    return evidence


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
