"""Clues from part of a picture: its drawn options, or what its builder says that a glance yields."""

import json
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from statistics import median
from typing import Any, NamedTuple

from ..records.rows import Row
from .guessers import Clues, Groups, band, crossed, group
from .options import Attributes

Seen = dict[str, Any]


class _Options(NamedTuple):
    asked_about: set[str]
    places: dict[str, int]  # by letter and by number
    columns: dict[str, list[Any]]  # each attribute's value in every option
    standings: dict[str, list[str]]
    clues: Seen


def glimpses(rows: Sequence[Row], scenes: Mapping[str, Row], blind: Clues) -> Iterator[tuple[str, Clues]]:
    """Each partial view that the rows of one question type have, with its clues."""
    question_type, shown = rows[0]["question_type"], [scenes[row["image_id"]] for row in rows]
    drawn = [_read_options(scene["options"]) for scene in shown]
    if any(options.places for options in drawn) and not any(question_type in options.asked_about for options in drawn):
        pairs = zip(drawn, blind.parameters, strict=True)
        yield "options alone", _clues([_of_options(options, given) for options, given in pairs], blind)
    glances = [json.loads(scene["glances"]).get(question_type, {}) for scene in shown]
    if any(glances):
        yield "a glance", _clues([({}, seen) for seen in glances], blind)


@lru_cache(maxsize=6000)
def _read_options(text: str) -> _Options:
    """What is the same for every question about a picture."""
    trials = json.loads(text)
    options: Attributes = [
        {name: value for part in parts for name, value in part.items()}
        for parts in zip(*(trial["attributes"] for trial in trials), strict=False)
    ]
    columns = {name: [option[name] for option in options] for name in (options[0] if options else ())}
    single: Seen = {}
    standings = {}
    for name, values in columns.items():
        ranks = [sum(other < value for other in values) for value in values]  # type: ignore[operator]
        shared = [values.count(value) for value in values]
        single |= {f"least {name}": min(values), f"most {name}": max(values), f"kinds of {name}": len(set(values))}
        single |= {f"commonest {name}": values[shared.index(max(shared))], f"order by {name}": str(ranks)}
        single[f"options alike in {name}"] = str(shared)
        standings[name] = [f"{rank} {alike}" for rank, alike in zip(ranks, shared, strict=True)]
    single["which attributes vary"] = str([len(set(values)) > 1 for values in columns.values()])
    single["how far each attribute varies"] = str([len(set(values)) for values in columns.values()])
    places = {label: place for place in range(len(options)) for label in (chr(ord("A") + place), str(place + 1))}
    asked_about = {question_type for trial in trials for question_type in trial.get("asked_about", ())}
    return _Options(asked_about, places, columns, standings, single)


def _of_options(options: _Options, given: Mapping[str, Any]) -> tuple[Seen, Seen]:
    """Clues to try one at a time, and the fewer that are worth trying together."""
    single, together = dict(options.clues), {}
    for parameter, label in given.items():
        if (place := options.places.get(str(label))) is not None:
            for name, values in options.columns.items():
                single[f"{name} of {parameter}"] = value = values[place]
                together[f"standing of {parameter} in {name}"] = options.standings[name][place]
                if not isinstance(value, str):
                    single[f"excess {name} of {parameter}"] = value - median(map(float, values))
    return single, together


def _clues(seen: Sequence[tuple[Seen, Seen]], blind: Clues) -> Clues:
    def columns(side: int) -> dict[str, list[Any]]:
        names = sorted({name for pair in seen for name in pair[side]})
        return {name: [pair[side].get(name) for pair in seen] for name in names}

    single, together = columns(0), columns(1)
    groupings: dict[str, Groups] = {"nothing": blind.groupings["nothing"]}
    for name, values in (single | together).items():
        groupings |= {name: group(values), f"{name} band": band(values)}
    stated = {name: [given.get(name) for given in blind.parameters] for name in sorted(set().union(*blind.parameters))}
    bands = {name: band(values) for name, values in (together | stated).items() if together}
    for a in together:
        for b in (*(b for b in together if a < b), *stated):
            groupings[f"{a} with {b}"] = crossed(groupings[f"{a} band"], bands[b])
        groupings[f"{a} with the prompt"] = crossed(groupings[a], blind.groupings["prompt"])
    if together:
        groupings["all at once"] = group(list(zip(*together.values(), strict=True)))
    return Clues(blind.parameters, groupings, list((single | together).values()))
