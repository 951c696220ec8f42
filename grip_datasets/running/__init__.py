"""`grip run`: asks a model, chooses each next rung, and keeps the run folder."""

import json
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypedDict

from ..errors import InputError
from ..executors import Executor, open_executor
from ..generation.registry import builder
from ..records.rows import Row
from ..reports.page import check_page, write_page
from ..scoring import ClimbScore, Score, score
from ..scoring.runs import scope_of_run
from ..storage import runs
from ..storage.layout import DEV, MINI
from ..storage.runs import DESCRIPTION, PICTURE, REPLIES, REPORT, Run
from ..storage.sources import open_source
from .asking import ask_all
from .models import Function, Model
from .planning import Estimate, check_same_run, described_domains, estimate, plan_climb, plan_config, scope_of_climb
from .questions import Climbs, FreshQuestion, Listed, Questions

REQUESTS, CONCURRENCY, TIMEOUT, RETRIES = 1000, 8, 1800, 6
MOST_CONCURRENCY = 512


class Receipt(TypedDict):
    model: str
    replies: str  # the file to send to the maintainers
    answered: int
    of: int


@dataclass(frozen=True)
class Saved:
    """Replies to held-out rows whose keys are out of reach."""

    summary: Receipt


@dataclass(frozen=True)
class DryRun:
    summary: Estimate


def run(
    out: str | Path,
    model: str | Callable[[Row], Any],
    domains: Iterable[str] | str | None = None,
    requests: int | None = None,
    seed: int | str | None = None,
    diagnose: bool = False,
    *,
    source: str | Path | None = None,
    config: str | None = None,
    revision: str | None = None,
    base_url: str | None = None,
    temperature: float | None = None,
    max_tokens: int | None = None,
    extra: Mapping[str, Any] | None = None,
    timeout: float = TIMEOUT,
    retries: int = RETRIES,
    concurrency: int | None = None,
    name: str | None = None,
    workers: int | None = None,
    dry_run: bool = False,
    progress: bool = False,
) -> ClimbScore | Score | Saved | DryRun:
    """Measure a model: by a climb of 1,000 `requests` in all, or on a fixed config of `source`.

    `model` is the name of one behind an OpenAI-compatible endpoint, or a function from a public row to a reply, which
    is called from one thread unless `concurrency` says otherwise. The same call goes on with a run that was cut short.
    """
    out, concurrency = Path(out), concurrency if concurrency is not None else 1 if callable(model) else CONCURRENCY
    _check_numbers(requests, concurrency, max_tokens, retries, temperature, timeout)
    if source is None and (config or revision):
        raise InputError("--config and --revision choose the rows of a release, so they need --source")
    if source is not None and (diagnose or seed is not None):
        raise InputError("--diagnose and --seed belong to a climb, which has no --source")
    asked = _open_model(model, name, base_url, temperature, max_tokens, extra, timeout, retries, dry_run)
    runs.check_run_folder(out)
    check_page(out / REPORT)
    session = _Session(out, asked, concurrency, dry_run, progress)
    if source is not None:
        return session.answer_config(source, config or MINI, revision, domains, requests)
    with open_executor(workers=workers) as makers:
        return session.climb(makers, domains, requests or REQUESTS, seed, diagnose)


@dataclass(frozen=True)
class _Session:
    out: Path
    model: Model
    concurrency: int
    dry_run: bool
    progress: bool

    def climb(
        self,
        makers: Executor,
        domains: Iterable[str] | str | None,
        requests: int,
        seed: int | str | None,
        diagnose: bool,
    ) -> ClimbScore | Score | DryRun:
        run = self._continued(plan_climb(self.model, domains, seed, self._earlier()))
        shown = {PICTURE: list(run.domains)}
        if diagnose:
            shown[DESCRIPTION] = described_domains(run, domains is not None)
        if self.dry_run:
            places = [(name, way, builder(name).rungs) for way, names in shown.items() for name in names]
            ends = ([FreshQuestion(0, name, end(rungs), 0, way) for name, way, rungs in places] for end in (min, max))
            due = max(0, requests - self._answered())
            return DryRun(estimate(self.model, due, self._answered(), [list(makers.run(tasks)) for tasks in ends]))
        run.scope = run.scope or scope_of_climb(run, makers)
        with runs.locked_run(self.out):
            climbs = Climbs(int(run.seed), scope_of_run(self.out, run), shown, runs.read_records(self.out), requests)
            self._ask(run, climbs, makers)
            return self._report(score(self.out), answers=True)

    def answer_config(
        self, name: str | Path, config: str, revision: str | None, domains: Iterable[str] | str | None, most: int | None
    ) -> ClimbScore | Score | Saved | DryRun:
        if not revision and not Path(name).exists() and (earlier := self._earlier()):
            revision = earlier.source.get("release")  # a newer release may have come out meanwhile
        source = open_source(name, revision)
        planned, whole = plan_config(self.model, source, config)
        run, chosen = self._continued(planned), source.select(domains)
        rows = [row for row in whole if row["domain"] in chosen][:most]
        if self.dry_run:
            listed = Listed(rows, runs.read_records(self.out))
            questions = [listed.next_task()() for _ in range(listed.due)]
            return DryRun(estimate(self.model, listed.due, self._answered(), [questions]))
        with runs.locked_run(self.out), open_executor(workers=1) as makers:
            self._ask(run, Listed(rows, runs.read_records(self.out)), makers)
            if source.locked and config != DEV:
                replies = str(self.out / REPLIES)
                return Saved({"model": run.model, "replies": replies, "answered": self._answered(), "of": len(whole)})
            return self._report(score(self.out, None if config == DEV else name), answers=config == DEV)

    def _earlier(self) -> Run | None:
        """A run with no reply binds the folder to nothing, so that a mistyped name can be put right."""
        return runs.read_run(self.out) if runs.is_run_folder(self.out) and self._answered() else None

    def _answered(self) -> int:
        return sum(record["reply"] is not None for record in runs.read_records(self.out))

    def _continued(self, planned: Run) -> Run:
        if not (earlier := self._earlier()):
            return planned
        check_same_run(self.out, earlier, planned)
        self.model.adapted = dict(earlier.adapted)
        return earlier

    def _ask(self, run: Run, questions: Questions, makers: Executor) -> None:
        saved: list[Run] = []

        def save(record: Row, picture: bytes) -> None:
            if saved != [current := replace(run, adapted=self.model.adapted)]:
                runs.save_run(self.out, current)
                saved[:] = [current]
            runs.save_record(self.out, record, picture)

        ask_all(questions, self.model, makers, self.concurrency, save, self.progress)

    def _report(self, result: ClimbScore | Score, answers: bool) -> ClimbScore | Score:
        write_page(result, self.out / REPORT, answers=answers)
        return result


def _open_model(
    model: str | Callable[[Row], Any],
    name: str | None,
    base_url: str | None,
    temperature: float | None,
    max_tokens: int | None,
    extra: Mapping[str, Any] | None,
    timeout: float,
    retries: int,
    dry_run: bool,
) -> Model:
    if callable(model):
        if any(option is not None for option in (base_url, temperature, max_tokens, extra)):
            raise InputError("base_url, temperature, max_tokens and extra are for an endpoint, not for a function")
        return Function(model, name)
    if not isinstance(model, str) or not model.strip() or name:
        raise InputError("the model is either a name, or a function of a row with an optional `name`")
    from .endpoint import Endpoint  # the client is slow to import

    try:
        fields = dict(json.loads(json.dumps(dict(extra or {}), allow_nan=False)))  # as run.json will hold them
    except (TypeError, ValueError):
        raise InputError('the extra request fields must be a JSON object, such as {"top_p": 0.9}') from None
    endpoint = Endpoint(model, base_url, temperature, max_tokens, fields, timeout, retries)
    if not dry_run:
        endpoint.connect()
    return endpoint


def _check_numbers(
    requests: int | None,
    concurrency: int,
    max_tokens: int | None,
    retries: int,
    temperature: float | None,
    timeout: float,
) -> None:
    wholes = {"requests": (requests, 1), "concurrency": (concurrency, 1), "max_tokens": (max_tokens, 1)}
    for name, (value, least) in (wholes | {"retries": (retries, 0)}).items():
        if value is not None and (type(value) is not int or value < least):
            raise InputError(f"{name} must be a whole number of {least} or more, not {value!r}")
    if concurrency > MOST_CONCURRENCY:
        raise InputError(f"concurrency may be {MOST_CONCURRENCY} at most, not {concurrency}")
    if temperature is not None and not (isinstance(temperature, int | float) and 0 <= temperature < math.inf):
        raise InputError(f"the temperature must be a number of 0 or more, not {temperature!r}")
    if not (isinstance(timeout, int | float) and 0 < timeout < math.inf):
        raise InputError(f"the timeout must be a number of seconds above 0, not {timeout!r}")
