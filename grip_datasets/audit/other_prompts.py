"""Clues from the other prompts about the same picture, for a guesser who still sees no pixel."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, product
from typing import Any

from ..records.facts import NUMERIC, Fact
from ..records.rows import Row
from .guessers import Clues, Groups, band, crossed, flatten, group

_MOST_PAIRS = 40
Column = list[Any]


class Prompts:
    """What each prompt of some pictures states. It takes from a key only the options that its prompt lists."""

    def __init__(self, keyed: Iterable[tuple[Row, Sequence[Fact]]]) -> None:
        # By level, then by what is stated, then by picture.
        self._stated: defaultdict[int | None, defaultdict[str, dict[str, Any]]] = defaultdict(lambda: defaultdict(dict))
        self._names: defaultdict[str, set[str]] = defaultdict(set)  # by picture, over all its prompts
        for row, key in keyed:
            parameters = json.loads(row["parameters"])
            self._names[row["image_id"]].update(value for value in parameters.values() if isinstance(value, str))
            of_level = self._stated[row["level"]]
            for name, value in _statements(row, parameters, key):
                of_level[name][row["image_id"]] = value

    def beside(self, rows: Sequence[Row], keys: Sequence[Sequence[Fact]], blind: Clues) -> Iterator[tuple[str, Clues]]:
        """The view that the rows of one question type have, unless the other prompts are always the same."""
        level, pictures = rows[0]["level"], [row["image_id"] for row in rows]
        others = self._columns([other for other in self._stated if other != level], pictures)
        if others:
            others["count of things named"] = [len(self._names[picture]) for picture in pictures]
            own = self._columns([level], pictures)
            groupings = {"repeating what they state": blind.groupings["nothing"]} | _groupings(others, own)
            yield "other prompts", Clues(blind.parameters, groupings, list(_guesses(others, keys)))

    def _columns(self, levels: Iterable[int | None], pictures: Sequence[str]) -> dict[str, Column]:
        """Those that vary, each once."""
        names: dict[tuple[Any, ...], str] = {}
        for level in levels:
            for name, values in self._stated[level].items():
                names.setdefault(tuple(map(values.get, pictures)), f"{f'L{level}' if level else 'open'} {name}")
        return {name: list(column) for column, name in names.items() if len(set(column)) > 1}


def _statements(row: Row, parameters: dict[str, Any], key: Sequence[Fact]) -> Iterator[tuple[str, Any]]:
    yield "type", row["question_type"]
    yield "reply format", row["prompt"].rpartition("\n\n")[2]
    yield from flatten(parameters).items()
    yield from ((f"length of {name}", len(value)) for name, value in parameters.items() if isinstance(value, list))
    for fact in key:
        if fact.vocabulary:
            yield f"options for {fact.name}", fact.vocabulary
            yield f"count of options for {fact.name}", len(fact.vocabulary)


def _groupings(others: Mapping[str, Column], own: Mapping[str, Column]) -> dict[str, Groups]:
    exact = {name: group(values) for name, values in others.items()}
    coarse = {name: band(values) for name, values in {**others, **own}.items()}
    groupings = exact | {f"{name} band": coarse[name] for name in others}
    # Two prompts that name the same thing, or never do, can say what it is.
    for a, b in product(others, own):
        if set(others[a]) & set(own[b]) - {None}:
            groupings[f"whether {a} is {b}"] = group([x == y for x, y in zip(others[a], own[b], strict=True)])
    kinds = {name: int(groups.max()) + 1 for name, groups in coarse.items()}
    pairs = sorted([*product(others, own), *combinations(others, 2)], key=lambda pair: kinds[pair[0]] * kinds[pair[1]])
    for a, b in pairs[:_MOST_PAIRS]:  # those with the fewest groups can be learned soonest
        groupings[f"{a} with {b}"] = crossed(coarse[a], coarse[b])
    return groupings


def _guesses(others: Mapping[str, Column], keys: Sequence[Sequence[Fact]]) -> Iterator[Column]:
    """What another prompt states, and the first and last option that no other prompt names, or that one does."""
    words = {word for key in keys for fact in key for word in fact.vocabulary}
    takes_numbers = any(fact.type in NUMERIC for fact in keys[0])
    takes_text = any(fact.type not in NUMERIC and not fact.vocabulary for fact in keys[0])
    naming = []
    for values in others.values():
        distinct = set(values)
        if not words.isdisjoint(map(str, distinct)):
            naming.append(values)
            yield values
        elif takes_text or (takes_numbers and any(isinstance(value, int | float) for value in distinct)):
            yield values
    named = [set(map(str, values)) for values in zip(*naming, strict=True)]
    for facts in zip(*keys, strict=True):
        if named and facts[0].type == "label":
            for is_named in (False, True):
                left = [
                    [word for word in fact.vocabulary if (word in names) == is_named] or [""]
                    for fact, names in zip(facts, named, strict=True)
                ]
                yield from ([options[end] for options in left] for end in (0, -1))
