"""Makes, checks and commits the domains of a build."""

import shutil
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from tqdm import tqdm

from ..audit.evidence import Evidence, Sample, check_structure
from ..audit.readers import Inspection
from ..audit.report import Report, judge
from ..documents.cards import stage_documents
from ..documents.illustrations import card_pictures
from ..errors import GripError
from ..executors import Executor
from ..generation.items import Item
from ..records.rows import Row
from ..storage.folder import Folder
from ..storage.layout import DEV, KEYS, PHOTO_FOLDER, PUBLIC, report_path
from ..storage.manifest import Manifests
from ..storage.subsets import stage_subsets
from ..storage.transaction import write_whole
from .chunks import Chunk, is_whole, split_into_chunks, unpack
from .dev_set import dev_job, dev_rows
from .packing import pack
from .plan import Job


def build_jobs(
    folder: Folder,
    pool: Executor,
    jobs: Sequence[Job],
    before: Manifests | None,
    manifests: Manifests,
    validate: bool,
    progress: bool,
) -> Report | None:
    evidence, dev = _make_domains(folder, pool, jobs, manifests, validate, progress)
    report = _record_validation(folder, evidence, manifests) if validate else None
    built = [job.recipe.domain for job in jobs]
    stage_subsets(folder, before, manifests, built, dev)
    stage_documents(folder, manifests, built, pool)
    if photos := next((job.recipe.photos for job in jobs if job.recipe.photos), None):
        folder.stage(KEYS, PHOTO_FOLDER, photos.encode())
    folder.commit()
    shutil.rmtree(folder.chunks)
    for name in built if not validate else ():
        (folder.out / KEYS / report_path(name)).unlink(missing_ok=True)
    return report


def _make_domains(
    folder: Folder, pool: Executor, jobs: Sequence[Job], manifests: Manifests, validate: bool, progress: bool
) -> tuple[list[Evidence], dict[str, list[Row]]]:
    """Stage each domain's shards and card pictures, and return what the checks found and the rows of `dev`."""
    dev_jobs = {job.recipe.domain: of_dev for job in jobs if (of_dev := dev_job(job))}
    every_job = [*jobs, *dev_jobs.values()]
    chunks = {id(job): split_into_chunks(job.recipe, job.images, validate) for job in every_job}
    saved = {path.name for path in folder.chunks.glob("*.zip") if is_whole(path)}
    # `dev` and the cards' pictures come last, so that the workers are busy while the last domain is checked here.
    tasks: list[Callable[[], Any]] = [
        chunk for of_job in chunks.values() for chunk in of_job if chunk.name not in saved
    ]
    tasks += [partial(card_pictures, job.recipe, job.images) for job in jobs]
    fresh = pool.run(tasks)
    evidence, measuring, total = dict[str, Evidence](), {}, sum(job.images for job in every_job)
    with tqdm(total=total, unit="image", disable=not progress, mininterval=1) as bar:

        def items(job: Job) -> Iterator[tuple[Item, Inspection | None]]:
            for chunk in chunks[id(job)]:
                yield from unpack(_load_chunk(folder, saved, fresh, bar.update, chunk))

        for job in jobs:
            found, sample = evidence.setdefault(job.recipe.domain, Evidence(job.recipe.domain)), Sample()
            bar.set_description(found.domain, refresh=False)
            for half, entry in pack(folder.staged, job, manifests.keys.answers, items(job), found, sample).items():
                manifests.by_half()[half].domains[found.domain] = entry
            if validate:
                with found.noting_damage():
                    # The digests tie the rows that a worker measures to those that are read back here.
                    measuring[found.domain] = pool.submit(sample.measure)
                    deque(check_structure(folder.staged, manifests, found), 0)
        bar.set_description(DEV, refresh=False)
        dev = {name: dev_rows(job, items(job), evidence[name]) for name, job in dev_jobs.items()}
    for path, content in (pair for pictures in fresh for pair in pictures.items()):
        folder.stage(PUBLIC, path, content)
    for name, statistics in measuring.items():
        with evidence[name].noting_damage():
            evidence[name].statistics = statistics.result()
    return list(evidence.values()), dev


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
