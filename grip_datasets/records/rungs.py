"""The ladder's rungs, and the names by which a difficulty is asked for and stored."""

import re
from collections.abc import Sequence

from ..errors import InputError

RUNGS = range(1, 11)
LADDER = "ladder"  # a domain's rungs in turn
NAMED_RUNGS = {"standard": 3, "hard": 4}
# Most models shrink a larger picture, and some shrink this too.
MOST_PIXELS, LONGEST_SIDE = 1_200_000, 1536

Difficulty = int | str | Sequence[int]  # a sequence has the lowest and highest of a range


def check_difficulty(difficulty: Difficulty) -> str:
    """The one name of a difficulty: "standard" for rung 3, "hard" for 4, "ladder", "4-8", or another rung's number."""
    rungs = rungs_of(difficulty)
    if len(rungs) > 1:
        return LADDER if rungs == RUNGS else f"{rungs[0]}-{rungs[-1]}"
    return next((name for name, rung in NAMED_RUNGS.items() if rung == rungs[0]), str(rungs[0]))


def rungs_of(difficulty: Difficulty) -> range:
    if isinstance(difficulty, Sequence) and not isinstance(difficulty, str):
        ends = [difficulty[0], difficulty[-1]] if isinstance(difficulty, range) and difficulty else list(difficulty)
    elif span := re.fullmatch(r"(\d\d?) ?[-–] ?(\d\d?)", str(difficulty)):
        ends = [int(span[1]), int(span[2])]
    elif str(difficulty) == LADDER:
        return RUNGS
    elif rung := (NAMED_RUNGS | {str(rung): rung for rung in RUNGS}).get(str(difficulty)):
        ends = [rung, rung]
    else:
        raise InputError(
            f"difficulty must be a rung from 1 to 10, a range such as 4-8, standard, hard or ladder, not {difficulty!r}"
        )
    if len(ends) != 2 or not all(type(end) is int and end in RUNGS for end in ends) or ends[0] > ends[1]:
        raise InputError(f"a range of rungs is its lowest and highest, from 1 to 10, not {difficulty!r}")
    return range(ends[0], ends[1] + 1)


def is_span(difficulty: Difficulty) -> bool:
    """Whether it is the ladder or a part of it, whose rungs the items take in turn."""
    return len(rungs_of(difficulty)) > 1


def fits_rung(size: tuple[int, int], rung: int | None) -> bool:
    """Whether a picture is small enough. Only photos come near the limit at the lower rungs."""
    return (
        rung is None or rung <= NAMED_RUNGS["hard"] or (size[0] * size[1] <= MOST_PIXELS and max(size) <= LONGEST_SIDE)
    )


def counts_toward_reach(level: int | None, levels_of_domain: int) -> bool:
    """Levels 3 to 5 do, and every closed question of a domain that has one level."""
    return level is not None and (level >= 3 or levels_of_domain == 1)


def write_load(load: int, unit: str) -> str:
    """Such as "12 ticks to count" or "1 tick to count". A unit is in the plural."""
    return f"{load:,} {unit}" if load != 1 else "1 " + re.sub(r"(?<=[^s])s\b", "", unit, count=1)
