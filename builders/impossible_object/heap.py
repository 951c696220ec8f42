"""A few lettered beams at any angle."""

import math
from dataclasses import dataclass
from itertools import combinations, compress, product, starmap
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grip_datasets.generation import Canvas, Stream, require

from .beams import HALF_SPAN, Beam, Crossing, Line, Pile, is_possible, meeting, reverse, shifted, sides
from .drawing import draw_pile

Ends = NDArray[np.complexfloating[Any, Any]]  # points as complex numbers

LETTERS = "ABCDEFGH"
COLOURS = ("red", "orange", "yellow", "green", "teal", "blue", "purple", "magenta")
MARGIN = 40
LEAST_ANGLE, LEAST_OPENING, FREE_END, CLEARANCE, LEAST_LENGTH = 38, 12, 62, 46, 300
CANDIDATES = 110


@dataclass(frozen=True)
class Settings:
    beams: tuple[int, int] = (4, 7)  # fewest and most beams
    crossings: tuple[int, int] = (3, 10)  # fewest and most crossings
    spread: float = 0.25  # how far the beams' place in their range may lie from the crossings' in theirs
    tolerance: int = 1  # on the open question's crossings


@dataclass(frozen=True)
class Scene(Pile):
    tolerance: int = 1
    letters: str = LETTERS  # any may be used, so that a named one says nothing of how many beams there are

    @property
    def names(self) -> list[str]:
        return list(self.letters[: len(self.beams)])


def sample(rng: Stream, settings: Settings) -> Scene:
    width, height = rng.randint(680, 740), rng.randint(620, 680)
    (beam_count, count), possible = _sample_counts(rng, settings), rng.chance()
    # Three crossings make one triangle. Any reversal mends an impossible one, so a possible one is always spoilt.
    possible_after = not possible if count == 3 else rng.chance()

    def attempt() -> Scene:
        ends = rng.shuffled(_lay_beams(rng, beam_count, count, width, height))
        pairs = [(a, b) for a, b in combinations(range(len(ends)), 2) if _cross(*ends[a], *ends[b])]
        crossings, named = rng.retry(lambda: _weave(rng, pairs, possible, possible_after), 60)
        points = ([(end.real, end.imag) for end in beam] for beam in ends)
        beams = tuple(Beam(colour, *at) for colour, at in zip(rng.sample(COLOURS, len(ends)), points, strict=True))
        letters = "".join(sorted(rng.sample(LETTERS, len(beams))))
        return Scene(width, height, beams, crossings, named, settings.tolerance, letters)

    return rng.retry(attempt)


def _sample_counts(rng: Stream, settings: Settings) -> tuple[int, int]:
    """Beams and crossings, each spread evenly. They rise together, since few beams have no room for many crossings."""
    share = rng.random()
    nearby = 1 - abs(1 - abs(share + rng.uniform(-settings.spread, settings.spread)))
    (fewest, most), (least, greatest) = settings.beams, settings.crossings
    beams, crossings = (
        min(most, fewest + int(nearby * (most - fewest + 1))),
        least + int(share * (greatest - least + 1)),
    )
    return max(beams, crossings // 2 + 2), crossings


def _lay_beams(rng: Stream, count: int, crossings: int, width: int, height: int) -> list[Line]:
    """Each beam is picked from many random ones, for keeping clear and crossing its share of those already laid."""
    generator = np.random.default_rng(rng.getrandbits(128))
    laid, met, made = list[Line](), list[complex](), 0
    for number in range(count):
        xs, ys = generator.random((CANDIDATES * (1 + number), 2, 2)).T
        ends = MARGIN + (width - 2 * MARGIN) * xs + 1j * (MARGIN + (height - 2 * MARGIN) * ys)
        ends = ends.compress(abs(ends[1] - ends[0]) >= LEAST_LENGTH, axis=1)
        others = np.array(laid, complex).reshape(-1, 2).T[..., None]
        crosses = _cross(*ends, *others)
        added, left = crosses.sum(axis=0), crossings - made
        # Each beam crosses an earlier one, but those that would leave too few crossings for a loop lie apart.
        to_come = max(0, min(count, crossings) - 1 - number)
        (fitting,) = ((added >= (min(number, 1) if to_come else left)) & (added <= left - to_come)).nonzero()
        clear = fitting[_keep_clear(ends[:, fitting], crosses[:, fitting], others, met)]
        require(len(clear), "no_room_for_beam")
        best = clear[abs(added[clear] - (left * number / sum(range(number, count)) + 0.4)).argmin()]
        beam, crossed = (ends.item(0, best), ends.item(1, best)), crosses[:, best].tolist()
        met += [point for other in compress(laid, crossed) for point in _overlap(beam, other)]
        laid.append(beam)
        made += sum(crossed)
    xs, ys = np.real(laid), np.imag(laid)
    shift = complex(width - xs.min() - xs.max(), height - ys.min() - ys.max()) / 2
    return [shifted(beam, shift) for beam in laid]


def _distances(points: Ends, beams: Ends) -> NDArray[np.float64]:
    span = beams[1] - beams[0]
    length = abs(span)
    offsets = (points - beams[0]) * (span.conjugate() / length)  # along the beam (the real part) and across it
    return np.asarray(abs(offsets - offsets.real.clip(0, length)))


def _cross(a: complex | Ends, b: complex | Ends, c: complex | Ends, d: complex | Ends) -> NDArray[np.bool_]:
    """Whether the beam from a to b crosses that from c to d."""
    first, second, apart = (b - a).conjugate(), d - c, c - a
    turn, from_first, from_second = (first * second).imag, (first * apart).imag, (second.conjugate() * apart).imag
    return np.asarray((from_first * (from_first + turn) < 0) & (from_second * (from_second + turn) < 0))


def _overlap(first: Line, second: Line) -> list[complex]:
    """The corners and the middle of the patch that two crossing beams share."""
    return [*starmap(meeting, product(sides(first, HALF_SPAN), sides(second, HALF_SPAN))), meeting(first, second)]


def _keep_clear(beams: Ends, crosses: NDArray[np.bool_], laid: Ends, met: list[complex]) -> NDArray[np.bool_]:
    """Which candidates keep every crossing and every end plain, given the laid beams that each crosses."""
    turns = (beams[1] - beams[0]) * (laid[1] - laid[0]).conjugate()
    shallow = crosses & (abs(turns.imag) < abs(turns) * math.sin(math.radians(LEAST_ANGLE)))
    gaps = np.minimum(_distances(beams[:, None], laid), _distances(laid, beams)).min(axis=0)
    cramped = gaps < np.where(crosses, FREE_END, CLEARANCE)
    covered = _distances(np.array(met, complex)[:, None], beams) < HALF_SPAN + LEAST_OPENING
    return np.asarray(~((shallow | cramped).any(axis=0) | covered.any(axis=0)))


def _weave(
    rng: Stream, pairs: list[Crossing], possible: bool, possible_after: bool
) -> tuple[tuple[Crossing, ...], Crossing]:
    """Every layout is woven both ways before one is kept, so no layout can tell whether the object is possible."""
    depths = rng.shuffled(range(len(LETTERS)))
    layered = tuple((a, b) if depths[a] < depths[b] else (b, a) for a, b in pairs)
    woven = tuple((a, b) if rng.chance() else (b, a) for a, b in pairs)
    require(not is_possible(woven), "no_cycle")
    crossings = layered if possible else woven
    named = [crossing for crossing in crossings if is_possible(reverse(crossings, crossing)) == possible_after]
    require(named, "no_such_reversal")
    return crossings, rng.choice(named)


def draw(scene: Scene) -> Canvas:
    return draw_pile(scene, scene.names, 18)
