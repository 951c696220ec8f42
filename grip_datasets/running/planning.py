"""What a run is of, whether a folder's run is the same one, and what it would cost."""

import dataclasses
import json
import logging
import secrets
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any, TypedDict

from ..audit.baselines import measure_baselines, shipped_baselines
from ..drawing.png import picture_size
from ..errors import InputError
from ..executors import Executor
from ..generation.descriptions import can_describe
from ..generation.registry import builder, select_domains
from ..generation.seeds import parse_seed
from ..records.rows import Row, public_columns
from ..scoring.scope import DomainScope, scope_of_build
from ..storage.layout import DEV, SUBSETS
from ..storage.manifest import library_versions
from ..storage.runs import Run
from ..storage.sources import Source
from .models import Model, Question

_PICTURES_OF_A_PLUG_IN = 90  # a rung, for baselines that do not ship with the package
_PIXELS_A_TOKEN, _CHARACTERS_A_TOKEN = 28 * 28, 3.5
log = logging.getLogger(__name__)


class Estimate(TypedDict):
    """What a dry run finds."""

    model: str
    requests: int  # still to be sent
    answered: int  # in the folder already
    input_tokens: list[int]  # the least and the most; a climb's depend on how high the model gets
    max_tokens: int | None  # of each reply


def plan_climb(model: Model, domains: Iterable[str] | str | None, seed: int | str | None, earlier: Run | None) -> Run:
    names = select_domains(domains)
    if domains is not None and (fixed := [name for name in names if builder(name).photos == "required"]):
        raise InputError(f"{fixed[0]} is made from a fixed set of photos, so it has no ladder to climb")
    versions = {name: builder(name).version for name in sorted(names) if builder(name).photos != "required"}
    # Never GRIP_SEED, which is a release's secret: this seed is saved and shown.
    drawn = earlier.seed if earlier else str(secrets.randbits(64))
    seed = drawn if seed is None else str(parse_seed(seed, "the seed"))
    return Run(model.name, dict(model.settings), {}, versions, library_versions(), seed)


def described_domains(run: Run, named: bool) -> list[str]:
    lacking = [name for name in run.domains if not can_describe(name)]
    if lacking and (named or len(lacking) == len(run.domains)):
        raise InputError(f"{lacking[0]} gives no descriptions, so it cannot be diagnosed")
    if lacking:
        log.warning("These give no descriptions, and are not diagnosed: %s.", ", ".join(lacking))
    return [name for name in run.domains if name not in lacking]


def scope_of_climb(run: Run, makers: Executor) -> dict[str, dict[str, Any]]:
    scope = {}
    for name, version in run.domains.items():
        domain, known = builder(name), dict(shipped_baselines(name, version))
        if lacking := [rung for rung in domain.rungs if rung not in known]:
            log.info("Measuring the blind baselines of %s.", name)
            tasks = (partial(measure_baselines, name, rung, _PICTURES_OF_A_PLUG_IN) for rung in lacking)
            known |= dict(zip(lacking, makers.run(tasks), strict=True))
        scope[name] = DomainScope(
            list(domain.rungs),
            domain.unit or "",
            len({template.level for template in domain.templates if template.level}),
            {rung: known[rung]["rates"] for rung in domain.rungs},
            loads={rung: load for rung in domain.rungs if (load := known[rung]["load"])},
        )
    return _as_stored(scope)


def plan_config(model: Model, source: Source, config: str) -> tuple[Run, list[Row]]:
    """The run, and the config's closed rows. Held-out keys never enter a run folder, even where they are in reach."""
    if config not in SUBSETS:
        raise InputError(f"config must be {' or '.join(SUBSETS)}, not {config!r}")
    rows, manifest = list(source.subset(config, "closed")), source.public().manifest
    columns = public_columns("public" if config == DEV else "private")
    scope = scope_of_build(manifest, config)
    where = str(Path(source.name).resolve()) if Path(source.name).exists() else source.name
    origin = {"name": where, "release": source.release, "config": config, "digest": manifest.subsets[config].digest}
    versions = {name: manifest.domains[name].generator_version for name in scope}
    run = Run(model.name, dict(model.settings), _as_stored(scope), versions, library_versions(), source=origin)
    return run, [{name: row[name] for name in columns} for row in rows]


def _as_stored(scope: Any) -> dict[str, dict[str, Any]]:
    return dict(json.loads(json.dumps({name: dataclasses.asdict(domain) for name, domain in scope.items()})))


def check_same_run(out: Path, earlier: Run, asked: Run) -> None:
    def particulars(run: Run) -> dict[str, Any]:
        return {
            "model": run.model,
            **{name: run.settings.get(name) for name in ("temperature", "max_tokens", "extra")},
            "config": run.source.get("config", "a climb"),
            "release": run.source.get("release"),
            "rows of digest": run.source.get("digest", "")[:12],
            "domains": ", ".join(run.domains) if len(run.domains) < 6 else f"{len(run.domains)} domains",
            "seed": run.seed,
        }

    ours, theirs = particulars(asked), particulars(earlier)
    causes = [f"{name} {theirs[name]}, not {ours[name]}" for name in ours if ours[name] != theirs[name]]
    causes += [f"another generator of {name}" for name, v in asked.domains.items() if earlier.domains.get(name) != v]
    if causes:
        raise InputError(f"{out} holds a run with {causes[0]}; repeat its command, or choose a new folder")


def estimate(model: Model, due: int, answered: int, samples: Sequence[Sequence[Question]]) -> Estimate:
    """`samples` has the lightest questions that the run might ask, and the heaviest."""
    totals = [due * fmean(map(_input_tokens, questions)) if questions else 0 for questions in samples]
    return {
        "model": model.name,
        "requests": due,
        "answered": answered,
        "input_tokens": [int(float(f"{total:.2g}")) for total in (min(totals), max(totals))],
        "max_tokens": model.settings.get("max_tokens"),
    }


def _input_tokens(question: Question) -> float:
    width, height = picture_size(question.picture) if question.description is None else (0, 0)
    return width * height / _PIXELS_A_TOKEN + len(question.prompt) / _CHARACTERS_A_TOKEN
