"""Ribbons on a disc, and the boundary curves that they make."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

Corner = tuple[int, int]  # a foot, and its left (0) or right (1) side


@dataclass(frozen=True)
class Ribbon:
    feet: tuple[int, int]  # places along the disc, from the left
    twisted_feet: tuple[int, ...] = ()  # the legs that have a half-twist
    level: int = 0  # of its arch, from the lowest


def interleavings(feet: Iterable[tuple[int, int]]) -> int:
    return sum(a < c < b < d for (a, b), (c, d) in combinations(sorted(feet), 2))


def with_twist(ribbons: Sequence[Ribbon], foot: int) -> list[Ribbon]:
    """With one more half-twist at a foot."""
    return [replace(r, twisted_feet=(*r.twisted_feet, foot)) if foot in r.feet else r for r in ribbons]


def count_boundaries(ribbons: Sequence[Ribbon]) -> int:
    return max(len(curves(ribbons)), 1)


def edges_on_bottom_curve(ribbons: Sequence[Ribbon]) -> int:
    return len(curves(ribbons)[0])


def curves(ribbons: Sequence[Ribbon]) -> list[list[tuple[Corner, Corner]]]:
    """The ribbon edges that each boundary curve takes in, first the one that passes under the disc.

    Walk the edge: along the disc to the next foot, and over its ribbon to a corner of the other foot.
    """
    corners = sorted((foot, side) for ribbon in ribbons for foot in ribbon.feet for side in (0, 1))
    along_disc = {
        corner: corners[(place + (1 if corner[1] else -1)) % len(corners)] for place, corner in enumerate(corners)
    }
    over_ribbon = {
        (foot, side): (sum(ribbon.feet) - foot, (1 + side + len(ribbon.twisted_feet)) % 2)
        for ribbon in ribbons
        for foot in ribbon.feet
        for side in (0, 1)
    }
    found, unwalked = [], set(corners)
    while unwalked:
        edges, corner = [], min(unwalked)
        while corner in unwalked:
            unwalked -= {corner, over_ribbon[corner]}
            edges.append((corner, over_ribbon[corner]))
            corner = along_disc[over_ribbon[corner]]
        found.append(edges)
    return found
