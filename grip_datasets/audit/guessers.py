"""The second proof: guessers who never see the picture stay at chance.

A guess is a constant answer or an echo of the prompt. The learner splits the rows by one clue or a pair of clues
(a parameter, a word of the prompt, the index, the canvas size) and learns the best guess for each group.
"""

import json
import math
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, count, permutations
from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray

from ..records.facts import LISTED, NUMERIC, Fact, Value, hashable, members
from ..records.replies import write_value
from ..records.rows import Row, index_of
from .findings import GATES, MOST_ABOVE_CHANCE, MOST_BLIND_CREDIT, Finding

Groups = NDArray[np.intp]
_FOLDS = 3
_MOST_CONSTANTS = 120
_MOST_WORDS = 24
_BANDS = 6
_MOST_FOR_ONE_NUMBER, _MOST_SKEW = 0.30, 0.05


@dataclass(frozen=True)
class Clues:
    """What a blind guesser knows about the rows of one question type."""

    parameters: list[dict[str, Any]]
    groupings: dict[str, Groups]
    guesses: Sequence[Sequence[Any]] = ()  # further values to try as the answer, each with one for every row


def gather_clues(rows: Sequence[Row], sizes: Sequence[tuple[int, int]]) -> Clues:
    parameters = [flatten(json.loads(row["parameters"])) for row in rows]
    columns: dict[str, Sequence[Any]] = {
        name: [given.get(name) for given in parameters] for name in sorted(set().union(*parameters))
    }
    columns |= {"width": [w for w, _ in sizes], "height": [h for _, h in sizes]}
    columns["reply options"] = [row["prompt"].rpartition("\n\n")[2] for row in rows]
    coarse = {name: band(values) for name, values in columns.items()}
    indices = np.array([index_of(row["image_id"]) for row in rows])
    prompts = Counter(row["prompt"] for row in rows)
    words_of = {prompt: set(re.findall(r"[\w.-]*\w", prompt)) for prompt in prompts}
    words, uses = [words_of[row["prompt"]] for row in rows], Counter[str]()
    fixed = set.intersection(*words_of.values())
    for prompt, times in prompts.items():
        uses.update(dict.fromkeys(sorted(words_of[prompt] - fixed), times))
    varying = [word for word, _ in uses.most_common()]

    groupings = {"nothing": np.zeros(len(rows), np.intp), "prompt": group([row["prompt"] for row in rows])}
    groupings |= {name: group(values) for name, values in columns.items()}
    groupings |= {f"{name} band": groups for name, groups in coarse.items()}
    groupings |= {f"index mod {period}": indices % period for period in (5, 7, 8, 9, 11, 12)}
    groupings["index band"] = band(indices.tolist(), 20)
    groupings |= {f"the word {word!r}": group([word in found for found in words]) for word in varying[:_MOST_WORDS]}
    for (a, first), (b, second) in combinations(coarse.items(), 2):
        groupings[f"{a} with {b}"] = crossed(first, second)
    return Clues(parameters, groupings)


def guess_blind(
    subject: str, facts: Sequence[Fact], clues: Clues, views: Sequence[tuple[str, Clues]] = (), gates: int = GATES
) -> tuple[list[Finding], NDArray[np.bool_]]:
    """The constant-answer and blind-guesser findings for one fact, and the rows that the guesser got right.

    Each of `views` is a guesser who also sees part of the picture or its other prompts, and has the same limit.
    """
    constants = _constants(facts)
    credit = _credit_of_constants(facts, constants)
    best = int(credit.sum(axis=0).argmax())
    constant_hits = int(credit[:, best].sum())
    chance = uniform_chance(facts) or constant_hits / len(facts)
    limit = min(MOST_BLIND_CREDIT, chance + MOST_ABOVE_CHANCE)
    constant_limit = _limit_of_one_number(facts) if facts[0].type in NUMERIC and gates >= 2 else MOST_BLIND_CREDIT
    findings = [
        Finding("constant answer", subject, constant_hits, len(facts), constant_limit, write_value(constants[best]))
    ]

    def widened(known: NDArray[np.bool_], guesses: Iterable[Sequence[Value]]) -> NDArray[np.bool_]:
        return np.column_stack([known, *(_credit_of(facts, guess) for guess in guesses)])

    credit, right = widened(credit, _echoes(facts, clues)), []
    for name, seen in ((subject, clues), *((f"{subject} ({view})", seen) for view, seen in views)):
        hits, clue = _learn(widened(credit, seen.guesses).astype(np.float32), seen.groupings)
        findings.append(
            Finding("blind guesser", name, int(hits.sum()), len(facts), limit, f"learns from {clue}", chance)
        )
        right.append(hits)
    return findings, right[0]


def _limit_of_one_number(facts: Sequence[Fact]) -> float:
    """Where few answers can be told apart, an even spread over them is the best that a domain can do."""
    apart, reached = 0, -math.inf
    for fact in sorted(facts, key=lambda fact: fact.value + fact.tolerance):
        if fact.value - fact.tolerance > reached:
            apart, reached = apart + 1, fact.value + fact.tolerance
    if facts[0].period and facts[0].tolerance:
        apart = min(apart, max(1, int(facts[0].period / (2 * facts[0].tolerance))))
    return min(MOST_BLIND_CREDIT, max(_MOST_FOR_ONE_NUMBER, 1 / apart + _MOST_SKEW))


def _learn(credit: NDArray[np.float32], groupings: dict[str, Groups]) -> tuple[NDArray[np.bool_], str]:
    """Score each fold with the clue and the guesses that did best on the other two."""
    rows, rng = len(credit), np.random.default_rng(0)
    fold = rng.permutation(rows) % _FOLDS
    # The guesses were listed from all the rows, so neither their order nor an untaught one may decide a tie.
    credit = np.column_stack([np.zeros(rows, np.float32), rng.permutation(credit, axis=1)])
    chosen = [(-1.0, "")] * _FOLDS
    guesses = np.zeros(rows, np.intp)
    # Breaks ties, and decides groups that were never seen, for the guess that is best overall.
    priors = np.stack([credit[fold == f].sum(axis=0) for f in range(_FOLDS)])[:, None] / np.float32(rows + 1)
    ones, columns = np.ones(rows, np.float32), np.arange(rows + 1)
    for name, groups in groupings.items():
        size = int(groups.max()) + 1
        membership = scipy.sparse.csc_array((ones, fold * size + groups, columns), (_FOLDS * size, rows))
        earned = (membership @ credit).reshape(_FOLDS, size, -1)
        taught = earned + priors
        picks, every = taught.argmax(axis=2), np.arange(size)
        for test in range(_FOLDS):
            a, b = (test + 1) % _FOLDS, (test + 2) % _FOLDS
            merit = float(earned[a, every, picks[b]].sum() + earned[b, every, picks[a]].sum())
            if merit > chosen[test][0]:
                chosen[test] = merit, name
                guesses[fold == test] = (taught[a] + taught[b]).argmax(axis=1)[groups[fold == test]]
    return credit[np.arange(rows), guesses] > 0, max(chosen)[1]


def _constants(facts: Sequence[Fact]) -> list[Value]:
    values = [value for fact in facts for value in (fact.value, *fact.accepted)]
    by_key = {hashable(value): value for value in values}
    common = [by_key[key] for key, _ in Counter(map(hashable, values)).most_common(_MOST_CONSTANTS)]
    if facts[0].type not in NUMERIC or not any(fact.tolerance for fact in facts):
        return common
    # The best constant under a tolerance can always be slid to the top of some row's window.
    tops = np.unique([fact.value + fact.tolerance for fact in facts])
    best = tops[_credit_of_constants(facts, tops.tolist()).sum(axis=0).argmax()]
    spread = np.quantile(tops, np.linspace(0, 1, _MOST_CONSTANTS), method="nearest")
    return [float(best), *np.unique(spread).tolist(), *common[:20]]


def _credit_of_constants(facts: Sequence[Fact], constants: Sequence[Value]) -> NDArray[np.bool_]:
    if facts[0].type in NUMERIC and not any(fact.accepted for fact in facts):
        gaps = np.abs(np.array([[fact.value] for fact in facts], float) - np.array(constants, float))
        if facts[0].type == "angle":
            periods = np.array([[fact.period or 360] for fact in facts])
            gaps = np.minimum(gaps % periods, -gaps % periods)
        within: NDArray[np.bool_] = gaps <= np.array([[fact.tolerance + 1e-9] for fact in facts])
        return within
    if facts[0].type in (*LISTED, "point") and not any(fact.tolerance for fact in facts):
        places, credit = dict(zip(map(hashable, constants), count())), np.zeros((len(facts), len(constants) + 1), bool)
        for row, fact in enumerate(facts):
            for right in (fact.value, *fact.accepted):
                credit[row, places.get(hashable(right), -1)] = True
        return credit[:, :-1]
    known: dict[Hashable, list[bool]] = {}
    keys = [(hashable(fact.value), tuple(map(hashable, fact.accepted)), fact.tolerance) for fact in facts]
    for key, fact in zip(keys, facts, strict=True):
        if key not in known:
            known[key] = [fact.matches(constant) for constant in constants]
    return np.array([known[key] for key in keys])


def _echoes(facts: Sequence[Fact], clues: Clues) -> Iterator[list[Value]]:
    """Guesses that repeat part of the prompt: a parameter, or a place in the listed vocabulary."""
    names = sorted(set().union(*clues.parameters))
    for name in names:
        yield [given.get(name) for given in clues.parameters]
    if facts[0].type in NUMERIC:
        numeric = [name for name in names if all(isinstance(p.get(name), int | float) for p in clues.parameters)]
        for a, b in permutations(numeric, 2):
            yield [given[a] + given[b] if a < b else abs(given[a] - given[b]) for given in clues.parameters]
    if facts[0].type == "label":
        for place in range(-1, min(12, max(len(fact.vocabulary) for fact in facts))):
            yield [fact.vocabulary[place % len(fact.vocabulary)] for fact in facts]
    if facts[0].type in ("set", "ordering"):
        shape = set if facts[0].type == "set" else list
        yield [shape(fact.vocabulary) for fact in facts]
        yield [shape(reversed(fact.vocabulary)) for fact in facts]


def _credit_of(facts: Sequence[Fact], guesses: Sequence[Value]) -> Sequence[bool]:
    """Of one guess for each row."""
    if facts[0].type == "label":
        return [
            word == fact.value or word in fact.accepted for fact, word in zip(facts, map(str, guesses), strict=True)
        ]
    return list(map(_is_right, facts, guesses))


def _is_right(fact: Fact, guess: Value) -> bool:
    if fact.type in NUMERIC:
        return isinstance(guess, int | float) and fact.matches(guess)
    return hashable(guess) == hashable(fact.value)


def uniform_chance(facts: Sequence[Fact]) -> float | None:
    """The credit of a uniform guess, where the prompt spells out every legal reply."""
    if facts[0].type == "label":
        return float(np.mean([(1 + len(fact.accepted)) / len(fact.vocabulary) for fact in facts]))
    if facts[0].type == "ordering" and all(len(members(fact.value)) == len(fact.vocabulary) for fact in facts):
        return float(np.mean([1 / math.factorial(len(fact.vocabulary)) for fact in facts]))
    return None


def flatten(parameters: dict[str, Any]) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in parameters.items():
        flat |= {f"{name}[{i}]": part for i, part in enumerate(value[:4])} if isinstance(value, list) else {name: value}
    return flat


def group(values: Sequence[Hashable]) -> Groups:
    numbering = dict(zip(dict.fromkeys(values), count()))
    return np.fromiter(map(numbering.__getitem__, values), np.intp, len(values))


def crossed(first: Groups, second: Groups) -> Groups:
    """The rows that are together in both."""
    return np.unique(first * (second.max() + 1) + second, return_inverse=True)[1]


def band(values: Sequence[Any], bands: int = _BANDS) -> Groups:
    """Numbers in bands of equal weight; anything else by value."""
    if len(set(values)) <= bands or not all(isinstance(value, int | float) for value in values):
        return group(values)
    return np.searchsorted(np.quantile(values, np.arange(1, bands) / bands), values)
