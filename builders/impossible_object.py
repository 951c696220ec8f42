"""Lettered beams that pass over and under one another, in an order that flat beams may or may not allow."""

import math
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grip_datasets.drawing.canvas import Canvas, Point
from grip_datasets.drawing.palette import INK, NAMED, WHITE, Colour, mix
from grip_datasets.generation.domain import Domain
from grip_datasets.generation.randomness import Stream, require
from grip_datasets.records import facts
from grip_datasets.records.questions import OPEN, Question, Template

Crossing = tuple[int, int]  # the beam in front, and the beam behind
Ends = NDArray[np.complexfloating[Any, Any]]  # ... x 2, with points as complex numbers

LETTERS = "ABCDEFGH"
COLOURS = ("red", "orange", "yellow", "green", "teal", "blue", "purple", "magenta")
HALF_WIDTH, THICKNESS, MARGIN = 15, 3 + 6j, 40
HALF_SPAN = HALF_WIDTH + abs(THICKNESS) / 2  # the most that a beam covers either side of its middle line
LEAST_ANGLE, LEAST_OPENING, FREE_END, CLEARANCE, LEAST_LENGTH = 38, 12, 62, 46, 300
CANDIDATES = 110


@dataclass(frozen=True)
class Settings:
    beams: tuple[int, int] = (4, 7)
    crossings: tuple[int, int] = (3, 10)


@dataclass(frozen=True)
class Beam:
    colour: str
    start: Point  # the lettered end
    end: Point


@dataclass(frozen=True)
class Scene:
    width: int
    height: int
    beams: tuple[Beam, ...]  # A, B, C...
    crossings: tuple[Crossing, ...]
    reversed_crossing: Crossing


def sample(rng: Stream, settings: Settings) -> Scene:
    width, height = rng.randint(680, 740), rng.randint(620, 680)
    count, possible = rng.randint(*settings.crossings), rng.chance()
    # Three crossings that could be impossible make one triangle, and reversing any of them then mends it.
    possible_after = rng.chance() or (count == 3 and not possible)
    beam_counts = [n for n in range(settings.beams[0], settings.beams[1] + 1) if n <= max(count, 4) <= 2 * n - 3]

    def attempt() -> Scene:
        ends = rng.shuffled(_lay_beams(rng, rng.choice(beam_counts), count, width, height))
        pairs = [(a, b) for a, b in combinations(range(len(ends)), 2) if _cross(ends[a], ends[b])]
        crossings, named = rng.retry(lambda: _weave(rng, pairs, possible, possible_after), 60)
        points = ([(float(end.real), float(end.imag)) for end in beam] for beam in ends)
        beams = tuple(Beam(colour, *at) for colour, at in zip(rng.sample(COLOURS, len(ends)), points, strict=True))
        return Scene(width, height, beams, crossings, named)

    return rng.retry(attempt)


def _lay_beams(rng: Stream, count: int, crossings: int, width: int, height: int) -> list[Ends]:
    """Each beam is picked from many random ones, for keeping clear and crossing its share of those already laid."""
    generator = np.random.default_rng(rng.getrandbits(128))
    laid, met, made = np.empty((0, 2), complex), np.empty(0, complex), 0
    for number in range(count):
        ends = generator.uniform(MARGIN, (width - MARGIN, height - MARGIN), (CANDIDATES * (1 + number), 2, 2)) @ (1, 1j)
        ends = ends[abs(ends[:, 1] - ends[:, 0]) >= LEAST_LENGTH]
        crosses = _cross(ends[:, None], laid)
        added, left = crosses.sum(axis=1), crossings - made
        # Each beam crosses an earlier one. Three crossings are the exception: a triangle, and one beam that lies apart.
        fewest = left if number == count - 1 else min(number, 2 if crossings == 3 else 1)
        fits = (added >= fewest) & (added <= left - (crossings > 3) * (count - 1 - number))
        fits[fits] = _keep_clear(ends[fits], crosses[fits], laid, met)
        require(fits.any(), "no_room_for_beam")
        share = left * number / sum(range(number, count)) + 0.4
        best = int(np.where(fits, abs(added - share), np.inf).argmin())
        met = np.concatenate([met, *(_overlap(ends[best], other) for other in laid[crosses[best]])])
        laid, made = np.concatenate([laid, ends[best, None]]), made + int(added[best])
    xs, ys = laid.real, laid.imag
    return list(laid + complex(width - xs.min() - xs.max(), height - ys.min() - ys.max()) / 2)


def _relative(points: Ends, beams: Ends) -> Ends:
    """Points as a share along each beam (the real part) and across it."""
    return (points - beams[..., :1]) / (beams[..., 1:] - beams[..., :1])


def _gaps(points: Ends, beams: Ends) -> NDArray[np.float64]:
    shares = _relative(points, beams)
    return np.asarray(abs(shares - shares.real.clip(0, 1)) * abs(beams[..., 1:] - beams[..., :1]))


def _cross(first: Ends, second: Ends) -> NDArray[np.bool_]:
    sides = _relative(first, second).imag, _relative(second, first).imag
    return np.asarray((sides[0][..., 0] * sides[0][..., 1] < 0) & (sides[1][..., 0] * sides[1][..., 1] < 0))


def _meeting(first: Ends, second: Ends) -> Ends:
    off = _relative(first, second).imag
    return np.asarray(first[..., 0] + (first[..., 1] - first[..., 0]) * off[..., 0] / (off[..., 0] - off[..., 1]))


def _across(beam: Ends) -> complex:
    return complex((beam[1] - beam[0]) / abs(beam[1] - beam[0]) * 1j)


def _overlap(first: Ends, second: Ends) -> Ends:
    """The corners and the middle of the patch that two crossing beams share."""
    shifts = HALF_SPAN * np.array([(-1, -1), (-1, 1), (1, 1), (1, -1), (0, 0)])
    return _meeting(first + shifts[:, :1] * _across(first), second + shifts[:, 1:] * _across(second))


def _keep_clear(ends: Ends, crosses: NDArray[np.bool_], laid: Ends, met: Ends) -> NDArray[np.bool_]:
    """Which candidates keep every crossing and every end plain, given the laid beams that each one crosses."""
    new = ends[:, None]
    square = abs(np.sin(np.angle(np.diff(new)[..., 0] / np.diff(laid)[:, 0]))) >= math.sin(math.radians(LEAST_ANGLE))
    end_gap = np.minimum(_gaps(new, laid), _gaps(laid, new)).min(axis=2)
    clear = np.where(crosses, square & (end_gap >= FREE_END), end_gap >= CLEARANCE).all(axis=1)
    clear[clear] = (_gaps(met, ends[clear]) >= HALF_SPAN + LEAST_OPENING).all(axis=1)
    return np.asarray(clear)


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


def reverse(crossings: tuple[Crossing, ...], named: Crossing) -> tuple[Crossing, ...]:
    return tuple((b, a) if (a, b) == named else (a, b) for a, b in crossings)


def is_possible(crossings: tuple[Crossing, ...]) -> bool:
    sorter = TopologicalSorter[int]()
    for front, behind in crossings:
        sorter.add(behind, front)
    try:
        sorter.prepare()
    except CycleError:
        return False
    return True


def draw(scene: Scene) -> Canvas:
    canvas = Canvas(scene.width, scene.height)
    ends = np.array([(beam.start, beam.end) for beam in scene.beams]) @ (1, 1j)
    for letter, beam, middle in zip(LETTERS, scene.beams, ends, strict=False):
        _draw_beam(canvas, middle, beam.colour)
        at = middle[0] - 19j * _across(middle) - THICKNESS / 2
        canvas.text((at.real, at.imag), letter, 18, bold=True)
    for front, behind in scene.crossings:
        _draw_beam(canvas, ends[front], scene.beams[front].colour, over=ends[behind])
    return canvas


def _draw_beam(canvas: Canvas, middle: Ends, colour: str, over: Ends | None = None) -> None:
    """A beam's face and the sides that show, or just the stretch of them that lies over another beam."""

    def shown(edge: Ends) -> NDArray[np.float64]:
        if over is not None:
            edge = _meeting(edge, over + np.array([[-1], [1]]) * (HALF_SPAN + 3) * _across(over))
        return np.column_stack([edge.real, edge.imag])

    def fill(first: Ends, second: Ends, tone: Colour) -> None:
        edges = shown(first), shown(second)
        canvas.polygon([*edges[0], *edges[1][::-1]], tone, INK if over is None else None)
        canvas.segments(np.array(edges))

    left, right = (middle + side * HALF_WIDTH * _across(middle) - THICKNESS / 2 for side in (-1, 1))
    rim = [left, right[::-1]] + ([np.array([left[1], right[1]]), np.array([right[0], left[0]])] if over is None else [])
    for edge in rim:
        if (THICKNESS / (edge[1] - edge[0])).imag < 0:
            fill(edge, edge + THICKNESS, mix(NAMED[colour], INK, 0.15))
    fill(left, right, mix(NAMED[colour], WHITE, 0.42))


_FLAT = (
    "Each beam is straight and lies flat at one depth, parallel to the page, so it cannot tilt, bend or pass through "
    "another. "
)
BEAMS = Template("beam_count", 1, "How many beams are in the picture?")
IN_FRONT = Template("beam_in_front", 2, "Where beams {first} and {second} cross, which one is in front?")
CROSSINGS = Template("crossing_count", 3, "At how many places does one beam cross another?")
POSSIBLE = Template("is_possible", 4, _FLAT + "Could real beams be arranged so that every crossing looks as drawn?")
REVERSED = Template(
    "possible_after_reversal",
    5,
    _FLAT + "Suppose the crossing of beams {first} and {second} were redrawn with the other beam in front, and the "
    "rest left as they are. Could real beams then be arranged to match the picture?",
)
OPEN_BEAMS = Template(
    "open_crossings_and_possible",
    OPEN,
    "Follow the lettered beams, each of which is straight and lies flat at one depth: find every crossing, note which "
    "beam is in front at each, try to put all the beams in one order from front to back, and conclude with the number "
    "of crossings and whether real beams could be arranged as drawn. Justify the verdict by describing that order or a "
    "loop of crossings that rules one out, and give your confidence from 0 to 1.",
)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    crossings, shown = scene.crossings, rng.choice(scene.crossings)
    pair, named = ([LETTERS[beam] for beam in sorted(crossing)] for crossing in (shown, scene.reversed_crossing))
    possible, after = is_possible(crossings), is_possible(reverse(crossings, scene.reversed_crossing))
    return [
        BEAMS.ask(facts.integer(len(scene.beams))),
        IN_FRONT.ask(facts.label(LETTERS[shown[0]], pair), first=pair[0], second=pair[1]),
        CROSSINGS.ask(facts.integer(len(crossings))),
        POSSIBLE.ask(facts.yes_no(possible)),
        REVERSED.ask(facts.yes_no(after), first=named[0], second=named[1]),
        OPEN_BEAMS.ask({"crossings": facts.integer(len(crossings), 1), "possible": facts.yes_no(possible)}),
    ]


DOMAIN = Domain(
    family="solids_and_surfaces",
    standard=Settings(),
    hard=Settings(beams=(6, 8), crossings=(7, 12)),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(BEAMS, IN_FRONT, CROSSINGS, POSSIBLE, REVERSED, OPEN_BEAMS),
    conditions=lambda scene: {
        "crossings": len(scene.crossings),
        "possible": "yes" if is_possible(scene.crossings) else "no",
    },
)
