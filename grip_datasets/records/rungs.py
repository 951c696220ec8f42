"""The ladder's rungs, and the names by which a difficulty is asked for and stored."""

import re

from ..errors import InputError

RUNGS = range(1, 11)
LADDER = "ladder"  # a domain's rungs in turn
NAMED_RUNGS = {"standard": 3, "hard": 4}
# Model providers shrink larger pictures.
MOST_PIXELS, LONGEST_SIDE = 1_200_000, 1536

Difficulty = int | str


def check_difficulty(difficulty: Difficulty) -> str:
    """The one name of a difficulty: "standard" for rung 3, "hard" for 4, "ladder", or another rung's number."""
    names = {str(rung): str(rung) for rung in RUNGS} | {name: name for name in (*NAMED_RUNGS, LADDER)}
    names |= {str(rung): name for name, rung in NAMED_RUNGS.items()}
    if str(difficulty) not in names:
        raise InputError(f"difficulty must be a rung from 1 to 10, standard, hard or ladder, not {difficulty!r}")
    return names[str(difficulty)]


def fits_rung(size: tuple[int, int], rung: int) -> bool:
    """Whether a picture is small enough. Only photos come near the limit at the lower rungs."""
    return rung <= NAMED_RUNGS["hard"] or (size[0] * size[1] <= MOST_PIXELS and max(size) <= LONGEST_SIDE)


def rung_of(difficulty: Difficulty) -> int:
    """The rung of any difficulty but the ladder."""
    return NAMED_RUNGS.get(str(difficulty)) or int(difficulty)


def counts_toward_reach(level: int | None, levels_of_domain: int) -> bool:
    """Levels 3 to 5 do, and every closed question of a domain that has one level."""
    return level is not None and (level >= 3 or levels_of_domain == 1)


def write_load(load: int, unit: str) -> str:
    """Such as "12 ticks to count" or "1 tick to count". A unit is in the plural."""
    return f"{load:,} {unit}" if load != 1 else "1 " + re.sub(r"(?<=[^s])s\b", "", unit, count=1)
