"""Guessers who see a question's drawn options and nothing else of the picture."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from .findings import MOST_ABOVE_CHANCE, Finding

Attributes = Sequence[Mapping[str, float | str]]


def guess_from_options(question_type: str, trials: Sequence[Mapping[str, Any]]) -> list[Finding]:
    """One finding for each way of guessing. A guesser left with several options gets its fair share of credit."""
    credit: defaultdict[str, float] = defaultdict(float)
    for trial in trials:
        for method, picks in _shortlists(trial["attributes"]):
            credit[method] += (trial["right"] in picks) / len(picks)
    chance = sum(1 / len(trial["attributes"]) for trial in trials) / len(trials)
    subject, limit = f"{question_type} (options alone)", chance + MOST_ABOVE_CHANCE
    return [
        Finding("blind guesser", subject, round(hits), len(trials), limit, method, chance)
        for method, hits in credit.items()
    ]


def _shortlists(options: Attributes) -> Iterator[tuple[str, list[int]]]:
    def where(scores: Sequence[Any], wanted: Any) -> list[int]:
        return [place for place, score in enumerate(scores) if score == wanted]

    votes = [0] * len(options)
    for name in options[0]:
        values = [option[name] for option in options]
        tally = Counter(values)
        shared = [tally[value] for value in values]
        votes = [total + more for total, more in zip(votes, shared, strict=True)]
        yield f"majority {name}", where(shared, max(shared))
        yield f"odd {name} out", where(shared, min(shared))
        if not isinstance(values[0], str):
            for rank, value in enumerate(sorted(values), 1):
                yield f"{name} rank {rank}", where(values, value)
    yield "majority vote", where(votes, max(votes))
    yield "odd one out", where(votes, min(votes))
    for place in range(len(options)):
        yield f"position {place + 1}", [place]
