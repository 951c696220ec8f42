"""`grip score`: grades files of replies against the keys and summarises the result."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..storage.sources import Source, open_source
from .grouping import group_scores
from .keys import Keys
from .marks import Failure, mark_replies
from .number_sense import summarise_number_sense
from .ranking import Model, rank
from .reply_files import group_runs, model_name
from .summary import compare, summarise


@dataclass(frozen=True)
class Score:
    summary: dict[str, Any]  # what `--json` prints
    failures: list[Failure]  # of the first file: a few from each domain
    source: Source
    models: Sequence[Model] = ()  # in the order of their files


def score(
    replies: str | Path | Sequence[str | Path],
    keys: str | Path,
    *,
    other: str | Path | None = None,
    revision: str | None = None,
    config: str | None = None,
    by: str | Sequence[str] = (),
) -> Score:
    """Score one file of replies or several. The summary is the first's, with a ranking of them all."""
    given = [replies] if isinstance(replies, str | Path) else replies
    runs = group_runs([Path(path) for path in (*given, *([other] if other else []))])
    paths = [run[-1] for run in runs]
    if not paths:
        raise InputError("name at least one file of replies")
    source = open_source(keys, revision)
    lookup, manifest, models = Keys(source), source.keys.manifest, []
    for (*earlier, path), name in zip(runs, _model_names(paths), strict=True):
        marks = mark_replies(path, lookup, config, earlier)
        summary: dict[str, Any] = {"replies": path.name, "keys": source.name, "release": source.release or None}
        summary |= summarise(marks, manifest) | {"number_sense": summarise_number_sense(marks, source.keys)}
        groups = {name: group_scores(marks, manifest, name) for name in ([by] if isinstance(by, str) else by)}
        models.append(Model(name, summary | {"by": groups}, marks))
    first, *others = models
    result = first.summary | {"comparison": None}
    if others:
        result |= {"ranking": rank(models), "models": {model.name: model.summary for model in models}}
        if len(others) == 1 or first.marks.by_id.keys() & others[0].marks.by_id.keys():
            result["comparison"] = {"other": paths[1].name} | compare(first.marks, others[0].marks)
    return Score(result, first.marks.failures, source, models)


def _model_names(paths: Sequence[Path]) -> list[str]:
    """Each file's name without its ending, or as much more as tells it from the others."""
    ways = [[model_name(path), path.name, str(path), f"{path} ({n})"] for n, path in enumerate(paths, 1)]
    taken = [Counter(names) for names in zip(*ways, strict=True)]
    return [next(name for name, uses in zip(way, taken, strict=True) if name and uses[name] == 1) for way in ways]
