"""How well a climb measures simulated models whose reach is known, beside rungs taken in turn.

    python benchmarks/climb_study.py --runs 100 --reach 2.5

Each model has the ladders of the drawn domains, a blind baseline of 20%, a slope of 1.3, and reaches normal about
its mean with a standard deviation of 1.5. Errors are root mean squares, in rungs.
"""

import argparse
import math
import random
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import cycle, product
from statistics import fmean
from typing import NamedTuple

import numpy as np

from grip_datasets import domains
from grip_datasets.documents.tables import format_table
from grip_datasets.executors import open_executor
from grip_datasets.generation.registry import builder
from grip_datasets.running.climb import Climb
from grip_datasets.scoring.reach import Trial, estimate_reaches
from grip_datasets.scoring.scope import DomainScope

SLOPE, SPREAD, BLIND = 1.3, 1.5, 0.2
HABITS = {"follows the curve": (0, BLIND), "slips on 10%": (0.1, BLIND), "never guesses": (0, 0)}  # slip and floor


class Method(NamedTuple):
    name: str
    requests: int
    lag: int | None  # questions chosen before a reply is known; None takes every domain's rungs in turn


# With 32 requests in flight, as many again are made ahead.
METHODS = Method("climb", 1000, 7), Method("climb, 32 in flight", 1000, 64), Method("in turn", 2000, None)


def simulate(mean: float, habit: str, method: Method, seed: int) -> tuple[float, float, float, bool]:
    """The mean squared error of the domains and of the mean, and how many of their intervals hold the truth."""
    rng, (slip, floor) = random.Random(seed), HABITS[habit]
    ladders = {name: list(builder(name).rungs) for name in domains() if builder(name).photos != "required"}
    truth = {name: rng.gauss(mean, SPREAD) for name in ladders}
    climb = Climb({name: dict.fromkeys(rungs, BLIND) for name, rungs in ladders.items()})
    in_turn = cycle((name, rung) for name, rungs in ladders.items() for rung in rungs)
    trials: dict[str, list[Trial]] = {name: [] for name in ladders}
    for number, (name, rung) in enumerate(_late(in_turn if method.lag is None else iter(climb.choose, None), method)):
        right = rng.random() < (1 - slip) * (floor + (1 - floor) / (1 + math.exp(SLOPE * (rung - truth[name]))))
        trials[name].append(Trial(rung, right, BLIND, str(number)))
        if method.lag is not None:
            climb.record(name, rung, BLIND, right)
    scope = {name: DomainScope(rungs, "", 5, {}) for name, rungs in ladders.items()}
    found = estimate_reaches(trials, scope, climbed=True)
    held = {name: float(np.clip(truth[name], 0.5, rungs[-1] + 0.5)) for name, rungs in ladders.items()}
    ends = {name: reach["interval"] for name, reach in found.by_domain.items()}
    assert found.mean
    low, high = found.mean["interval"]
    return (
        fmean((found.estimates[name].rung - held[name]) ** 2 for name in held),
        (found.mean["rung"] - fmean(held.values())) ** 2,
        fmean((ends[name][0] or 0) <= at <= (ends[name][1] or math.inf) for name, at in held.items()),
        low <= fmean(held.values()) <= high,
    )


def _late(choices: Iterator[tuple[str, int]], method: Method) -> Iterator[tuple[str, int]]:
    waiting: deque[tuple[str, int]] = deque()
    for _ in range(method.requests):
        waiting.append(next(choices))
        if len(waiting) >= (method.lag or 1):
            yield waiting.popleft()
    yield from waiting


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--runs", type=int, default=40, help="of each model and method")
    parser.add_argument("--reach", type=float, nargs="+", default=(2.5, 5, 8), help="the models' mean reaches")
    parser.add_argument("--workers", type=int)
    args = parser.parse_args()
    rows = []
    with open_executor(workers=args.workers) as pool:
        for mean, habit, method in product(args.reach, HABITS, METHODS):
            results = pool.run(partial(simulate, mean, habit, method, seed) for seed in range(args.runs))
            of_domain, of_mean, *covered = np.mean(list(results), axis=0)
            errors = (f"{math.sqrt(square):.2f}" for square in (of_domain, of_mean))
            rows.append([mean, habit, method.name, method.requests, *errors, *(f"{rate:.0%}" for rate in covered)])
    header = [
        "mean reach",
        "model",
        "method",
        "requests",
        "domain error",
        "mean error",
        "domain covered",
        "mean covered",
    ]
    print(format_table(header, rows))


if __name__ == "__main__":
    main()
