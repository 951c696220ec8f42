"""`grip score`: grades files of replies, or run folders, and summarises the result as plain typed data."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..errors import InputError
from ..storage.layout import DEV
from ..storage.runs import is_run_folder, read_records, read_run
from ..storage.sources import Source, open_source
from .climbs import Climber, rank_climbs, score_climb
from .keys import Keys
from .marks import mark_replies
from .ranking import Model, compare_as_ranked, rank
from .reply_files import group_runs, model_name, read_samples
from .runs import mark_records, replies_of, scope_of_run, usage_of
from .scope import scope_of_build
from .shapes import ClimbSummary, Summary
from .summary import summarise


@dataclass(frozen=True)
class Score:
    summary: Summary  # what `--json` prints
    models: Sequence[Model]  # in the order of their files


@dataclass(frozen=True)
class ClimbScore:
    summary: ClimbSummary
    models: Sequence[Climber]


def score(
    files: str | Path | Sequence[str | Path],
    keys: str | Path | None = None,
    *,
    revision: str | None = None,
    config: str | None = None,
    by: str | Sequence[str] = (),
) -> Score | ClimbScore:
    """Score one file of replies or run folder, or several. The summary is the first's, with a ranking of them all."""
    runs = group_runs([Path(path) for path in ([files] if isinstance(files, str | Path) else files)])
    paths, by = [run[-1] for run in runs], [by] if isinstance(by, str) else by
    if not paths:
        raise InputError("name at least one file of replies")
    names, climbs = _model_names(paths), [is_run_folder(path) and not read_run(path).source for path in paths]
    if any(climbs):
        if not all(climbs):
            other = paths[climbs.index(False)]
            raise InputError(f"{other} is not a climb, and a mean reach cannot be ranked with a GRIP score")
        if config or by or revision:
            raise InputError("--config, --by and --revision apply to replies to a release, and this is a climb")
        return _rank_climbs([score_climb(path, name) for path, name in zip(paths, names, strict=True)])
    open_keys = cache(lambda source, at: Keys(open_source(source, at)))

    def keys_for(path: Path) -> Keys:
        recorded = read_run(path).source if is_run_folder(path) else {}
        if not keys and not recorded:
            cause = "is no run folder, so it needs --keys" if path.exists() else "does not exist"
            raise InputError(f"{path} {cause}")
        source = keys or recorded["name"]
        return open_keys(source, revision or (None if Path(source).exists() else recorded.get("release") or None))

    return _rank([_score_model(run, name, keys_for, config, by) for run, name in zip(runs, names, strict=True)])


def _score_model(
    files: Sequence[Path], name: str, keys_for: Callable[[Path], Keys], config: str | None, by: Sequence[str]
) -> Model:
    path, run = files[-1], read_run(files[-1]) if is_run_folder(files[-1]) else None
    records = list(read_records(path)) if run else []
    holder: Source | Path
    if run and run.source["config"] == DEV and config in (None, DEV):  # the folder holds its own keys
        marks, scope, holder = mark_records(path, records), scope_of_run(path, run), path
        marks.config, source, release = DEV, run.source["name"], run.source["release"]
        if not marks.by_id:
            raise InputError(f"{path} holds no replies yet; run the same `grip run` again")
    else:
        keys = keys_for(path)
        marks = mark_replies(path, replies_of(records) if run else read_samples(*files), keys, config)
        scope, holder = scope_of_build(keys.source.keys.manifest, marks.config), keys.source
        source, release = holder.name, holder.release
    summary = summarise(marks, scope, by, replies=path.name, keys=source, release=release)
    if run:
        summary.update(
            {
                "model": run.model,
                "requests": len(records),
                "tokens": usage_of(records),
                "settings": run.settings | run.adapted,
            }
        )
    return Model(name, summary, marks, scope, holder)


def _rank(models: Sequence[Model]) -> Score:
    summary = models[0].summary.copy()
    summary["comparison"] = None
    if len(models) > 1:
        summary["ranking"], summary["unranked"] = rank(models)
        summary["models"] = {model.name: model.summary for model in models}
        summary["comparison"] = compare_as_ranked(models[0], models[1], models)
    return Score(summary, models)


def _rank_climbs(climbers: Sequence[Climber]) -> ClimbScore:
    summary = climbers[0].summary.copy()
    if len(climbers) > 1:
        summary["ranking"], summary["unranked"] = rank_climbs(climbers)
        summary["models"] = {climber.name: climber.summary for climber in climbers}
    return ClimbScore(summary, climbers)


def _model_names(paths: Sequence[Path]) -> list[str]:
    """Each one's model, or as much of its path as tells it from the others."""
    models = [read_run(path).model if is_run_folder(path) else model_name(path) for path in paths]
    ways = [
        [name, path.name, str(path), f"{path} ({n})"]
        for n, (name, path) in enumerate(zip(models, paths, strict=True), 1)
    ]
    taken = [Counter(names) for names in zip(*ways, strict=True)]
    return [next(name for name, uses in zip(way, taken, strict=True) if name and uses[name] == 1) for way in ways]
