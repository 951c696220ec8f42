"""`grip gallery --quiz`: one page on which people answer a balanced sample. It is made from the public half alone."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, NamedTuple

from ..documents.web_pages import render_page
from ..drawing.png import data_uri, picture_size
from ..errors import InputError
from ..records.arguments import check_images
from ..records.rows import SPLITS, Row, split_of
from ..storage.destination import replacing
from ..storage.layout import DEV, MINI, SUBSETS
from ..storage.sources import Source, open_source
from ..storage.subsets import in_turn, pick_mini
from .quiz_forms import read_form

_PAGE = "quiz.html"
_ONE_SITTING = 40  # questions
_TIMED_FAMILY, _SHOWINGS = "number_sense", range(50, 10_001)
_OPEN_EVERY = 6  # as in `mini`: five levels, then an open question


class Quiz(NamedTuple):
    path: Path
    config: str
    release: str
    questions: int


def write_quiz(
    out: str | Path,
    dest: str | Path,
    *,
    domains: Iterable[str] | None = None,
    images: int | None = None,
    config: str = MINI,
    revision: str | None = None,
    timed: int | None = None,
) -> Quiz:
    """`images` is the number of pictures a domain. The default makes about 40 questions, and one a domain at least.

    With `timed`, a number-sense picture is shown for that many milliseconds.
    """
    if timed is not None and (type(timed) is not int or timed not in _SHOWINGS):
        raise InputError(f"a timed showing lasts from {_SHOWINGS[0]} to {_SHOWINGS[-1]:,} ms, not {timed!r}")
    check_images(images)
    if config not in SUBSETS:
        raise InputError(f"config must be {' or '.join(SUBSETS)}, not {config!r}")
    source = open_source(out, revision)
    pool, config = _pool(source, domains, config)
    questions = [_question(row, timed) for row in _sample(pool, images or max(1, _ONE_SITTING // len(pool)))]
    if timed and not any(question["show_ms"] for question in questions):
        raise InputError("--timed shows number-sense pictures briefly, and this quiz has none")
    quiz = Quiz(Path(dest) / _PAGE, config, source.release or "unreleased", len(questions))
    # Names the browser's store, so that one quiz does not take up another's progress.
    digest = hashlib.sha256(" ".join([str(timed), *(question["id"] for question in questions)]).encode()).hexdigest()[
        :16
    ]
    data = {"id": digest, "config": config, "release": quiz.release, "questions": questions}
    with replacing(Path(dest)) as site:
        (site / _PAGE).write_bytes(render_page("quiz.html.j2", quiz=data))
    return quiz


def _pool(source: Source, domains: Iterable[str] | None, config: str) -> tuple[dict[str, list[Row]], str]:
    """Each domain's rows, one a picture, and the name that `grip score` will give to their config."""
    public, names = source.public(), source.select(domains)
    subset = public.manifest.subsets.get(config)
    held = [name for name in names if subset and name in subset.rows]
    if domains is None:  # photos are under another licence, so they go out only when named
        drawn = [name for name in names if not public.manifest.domains[name].uses_photos]
        names = (held if config == DEV else drawn) or names
    absent = [name for name in names if name not in held]
    if absent and config == DEV:
        raise InputError(f"{source.name} has no {DEV} rows of {absent[0]}; leave out --config to ask its other rows")
    pool = {name: pick_mini(public, name) if name in absent else [] for name in names}
    for row in public.subset_rows(config) if held else ():
        if row["domain"] in pool:
            pool[row["domain"]].append(row)
    return pool, config if not absent else names[0] if len(names) == 1 else "all"


def _sample(pool: Mapping[str, Sequence[Row]], each: int) -> Iterator[Row]:
    """The domains take turns, so any run of questions is balanced. They have their open ones in different turns."""
    waiting: dict[str, dict[str, list[Row]]] = {name: {split: [] for split in SPLITS} for name in pool}
    for split in SPLITS:
        for row in in_turn([[row for row in rows if split_of(row["level"]) == split] for rows in pool.values()]):
            waiting[row["domain"]][split].append(row)
    for turn in range(min(each, max(map(len, pool.values())))):
        for place, rows in enumerate(waiting.values()):
            is_open = (turn + place) % _OPEN_EVERY == _OPEN_EVERY - 1
            if queue := (is_open and rows["open"]) or rows["closed"] or rows["open"]:
                yield queue.pop(0)


def _question(row: Row, timed: int | None) -> dict[str, Any]:
    """Only what a model is shown: a `dev` row also has its answer, load and conditions."""
    text, fields = read_form(row["prompt"])
    picture = row["image"]["bytes"]
    return {
        "id": row["question_id"],
        "show_ms": timed if row["family"] == _TIMED_FAMILY else None,
        "text": text,
        "fields": [asdict(field) for field in fields],
        "picture": data_uri(picture),
        "size": picture_size(picture),
    }
