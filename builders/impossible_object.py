"""Lettered beams that pass over and under one another, in an order that flat beams may or may not allow."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, compress, product, starmap
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grip_datasets.generation import (
    INK,
    NAMED,
    OPEN,
    WHITE,
    Canvas,
    Colour,
    Domain,
    Ladder,
    Point,
    Question,
    Rejected,
    Stream,
    Template,
    facts,
    mix,
    require,
)

from .shared.trellis import Crossing, Run, beams_before, is_level, lay_ring, weave

Ends = NDArray[np.complexfloating[Any, Any]]  # points as complex numbers
_Line = tuple[complex, complex]

LETTERS = "ABCDEFGH"
COLOURS = ("red", "orange", "yellow", "green", "teal", "blue", "purple", "magenta")
HALF_WIDTH, THICKNESS, MARGIN = 15, 3 + 6j, 40
HALF_SPAN = HALF_WIDTH + abs(THICKNESS) / 2  # the most that a beam covers either side of its middle line
LEAST_ANGLE, LEAST_OPENING, FREE_END, CLEARANCE, LEAST_LENGTH = 38, 12, 62, 46, 300
CANDIDATES = 110
PITCH, OVERHANG, SLANT = 50, 16, 2.5  # of a trellis
TRELLIS_COLOURS = (("red", "orange", "yellow"), ("green", "teal", "blue", "purple"))
POSSIBLE_TRELLISES = 0.2


@dataclass(frozen=True)
class Settings:
    beams: tuple[int, int] = (4, 7)
    crossings: tuple[int, int] = (3, 10)
    lattice: tuple[int, int] | None = None  # if given, numbered beams form a trellis on this many nodes
    loops: tuple[int, ...] = ()  # how many beams a trellis's loop may have
    spread: float = 0.25  # how far the beams' place in their range may lie from the crossings' in theirs
    tolerance: int = 1  # on the open question's crossings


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
    loop: tuple[int, ...] | None = None  # only of a trellis: the beams of its one loop, or none
    buried: int = 0  # the beam of a trellis whose coverers are counted
    tolerance: int = 1


def sample(rng: Stream, settings: Settings) -> Scene:
    if settings.lattice:
        return _sample_trellis(rng, settings, settings.lattice)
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
        return Scene(width, height, beams, crossings, named, tolerance=settings.tolerance)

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


def _sample_trellis(rng: Stream, settings: Settings, lattice: tuple[int, int]) -> Scene:
    count, looped = rng.randint(*settings.crossings), not rng.chance(POSSIBLE_TRELLISES)
    width, height = ((nodes - 1) * PITCH + rng.randint(68, 82) for nodes in lattice)
    colours, ring_beams = rng.shuffled(map(rng.choice, TRELLIS_COLOURS)), rng.choice(settings.loops)

    def attempt() -> Scene:
        trellis = rng.retry(lambda: lay_ring(rng, lattice, ring_beams))
        trellis.fill(rng, count)
        numbers = rng.shuffled(range(len(trellis.runs)))
        runs = [run for _, run in sorted(zip(numbers, trellis.runs, strict=True))]
        pairs, ring = [(numbers[a], numbers[b]) for a, b in trellis.pairs], numbers[:ring_beams]
        crossings = tuple(weave(rng, pairs, ring, looped=looped))
        named, buried = _choose_reversal(rng, crossings, len(runs))
        xs, ys = zip(*(node for run in runs for node in run), strict=True)
        corner = complex(width - (min(xs) + max(xs)) * PITCH, height - (min(ys) + max(ys)) * PITCH) / 2
        beams = tuple(_beam_along(rng, run, corner, colours[is_level(run)]) for run in runs)
        return Scene(width, height, beams, crossings, named, tuple(ring) if looped else (), buried)

    return rng.retry(attempt)


def _choose_reversal(rng: Stream, crossings: tuple[Crossing, ...], beams: int) -> tuple[Crossing, int]:
    """A crossing, and a beam deep in the pile whose count of beams in front changes when it is reversed."""
    now = [len(beams_before(crossings, beam)) for beam in range(beams)]
    tried = [(rng.choice(crossings), rng.randrange(beams)) for _ in range(80)]
    after = {(named, beam): len(beams_before(reverse(crossings, named), beam)) for named, beam in tried}
    telling = [pair for pair, count in after.items() if count != now[pair[1]] and beams // 3 <= count < beams - 1]
    return rng.by_answer(telling, after.__getitem__)


def _beam_along(rng: Stream, run: Run, corner: complex, colour: str) -> Beam:
    first, last = (corner + complex(*node) * PITCH for node in (run[0], run[-1]))
    along = (last - first) / abs(last - first)
    ends = (
        end + along * complex(side * OVERHANG, rng.uniform(-SLANT, SLANT)) for end, side in ((first, -1), (last, 1))
    )
    return Beam(colour, *rng.shuffled((end.real, end.imag) for end in ends))


def _lay_beams(rng: Stream, count: int, crossings: int, width: int, height: int) -> list[_Line]:
    """Each beam is picked from many random ones, for keeping clear and crossing its share of those already laid."""
    generator = np.random.default_rng(rng.getrandbits(128))
    laid, met, made = list[_Line](), list[complex](), 0
    for number in range(count):
        xs, ys = generator.random((CANDIDATES * (1 + number), 2, 2)).T
        ends = MARGIN + (width - 2 * MARGIN) * xs + 1j * (MARGIN + (height - 2 * MARGIN) * ys)
        starts, stops = ends.compress(abs(ends[1] - ends[0]) >= LEAST_LENGTH, axis=1)
        crosses = _cross(starts, stops, *np.array(laid, complex).reshape(-1, 2).T[..., None])
        added, left = crosses.sum(axis=0), crossings - made
        # Each beam crosses an earlier one, but those that would leave too few crossings for a loop lie apart.
        to_come = max(0, min(count, crossings) - 1 - number)
        (fitting,) = ((added >= (min(number, 1) if to_come else left)) & (added <= left - to_come)).nonzero()
        share = left * number / sum(range(number, count)) + 0.4
        for best in fitting[abs(added[fitting] - share).argsort(kind="stable")].tolist():
            beam, crossed = (starts.item(best), stops.item(best)), crosses[:, best].tolist()
            if _keeps_clear(beam, crossed, laid, met):
                break
        else:
            raise Rejected("no_room_for_beam")
        met += [point for other in compress(laid, crossed) for point in _overlap(beam, other)]
        laid.append(beam)
        made += sum(crossed)
    xs, ys = np.real(laid), np.imag(laid)
    shift = complex(width - xs.min() - xs.max(), height - ys.min() - ys.max()) / 2
    return [_shifted(beam, shift) for beam in laid]


def _shifted(line: _Line, shift: complex) -> _Line:
    return line[0] + shift, line[1] + shift


def _come_near(points: Iterable[complex], beam: _Line, gap: float) -> bool:
    start, span = beam[0], beam[1] - beam[0]
    reach = gap / abs(span)
    for point in points:
        share = (point - start) / span  # along the beam (the real part) and across it
        if abs(share.imag) < reach and abs(share - min(1, max(0, share.real))) < reach:
            return True
    return False


def _cross(a: complex | Ends, b: complex | Ends, c: complex | Ends, d: complex | Ends) -> NDArray[np.bool_]:
    """Whether the beam from a to b crosses that from c to d."""
    first, second, apart = (b - a).conjugate(), d - c, c - a
    turn, from_first, from_second = (first * second).imag, (first * apart).imag, (second.conjugate() * apart).imag
    return np.asarray((from_first * (from_first + turn) < 0) & (from_second * (from_second + turn) < 0))


def _meeting(first: _Line, second: _Line) -> complex:
    near, far = (((end - second[0]) / (second[1] - second[0])).imag for end in first)
    return first[0] + (first[1] - first[0]) * near / (near - far)


def _across(beam: _Line) -> complex:
    return (beam[1] - beam[0]) / abs(beam[1] - beam[0]) * 1j


def _sides(beam: _Line, reach: float) -> list[_Line]:
    return [_shifted(beam, side * reach * _across(beam)) for side in (-1, 1)]


def _overlap(first: _Line, second: _Line) -> list[complex]:
    """The corners and the middle of the patch that two crossing beams share."""
    return [*starmap(_meeting, product(_sides(first, HALF_SPAN), _sides(second, HALF_SPAN))), _meeting(first, second)]


def _keeps_clear(beam: _Line, crossed: list[bool], laid: list[_Line], met: list[complex]) -> bool:
    """Whether a candidate keeps every crossing and every end plain, given the laid beams that it crosses."""
    least_sine = math.sin(math.radians(LEAST_ANGLE))
    for start, end in compress(laid, crossed):
        turn = (beam[1] - beam[0]) / (end - start)
        if abs(turn.imag) < abs(turn) * least_sine:
            return False
    for other, crosses in zip(laid, crossed, strict=True):
        gap = FREE_END if crosses else CLEARANCE
        if _come_near(beam, other, gap) or _come_near(other, beam, gap):
            return False
    return not _come_near(met, beam, HALF_SPAN + LEAST_OPENING)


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


def _names(scene: Scene) -> list[str]:
    return [LETTERS[beam] if scene.loop is None else str(beam + 1) for beam in range(len(scene.beams))]


def draw(scene: Scene) -> Canvas:
    canvas = Canvas(scene.width, scene.height)
    ends = [(complex(*beam.start), complex(*beam.end)) for beam in scene.beams]
    for name, beam, middle in zip(_names(scene), scene.beams, ends, strict=True):
        _draw_beam(canvas, middle, beam.colour)
        at = middle[0] - 19j * _across(middle) - THICKNESS / 2
        canvas.text((at.real, at.imag), name, 18 if scene.loop is None else 15, bold=True)
    for front, behind in scene.crossings:
        _draw_beam(canvas, ends[front], scene.beams[front].colour, over=ends[behind])
    return canvas


def _draw_beam(canvas: Canvas, middle: _Line, colour: str, over: _Line | None = None) -> None:
    """A beam's face and the sides that show, or just the stretch of them that lies over another beam."""
    limits = _sides(over, HALF_SPAN + 3) if over else []

    def shown(edge: _Line) -> list[Point]:
        return [(end.real, end.imag) for end in [_meeting(edge, limit) for limit in limits] or edge]

    def fill(first: _Line, second: _Line, tone: Colour) -> None:
        edges = shown(first), shown(second)
        canvas.polygon([*edges[0], *edges[1][::-1]], tone, INK if over is None else None)
        canvas.segments(np.array(edges))

    left, right = (_shifted(side, -THICKNESS / 2) for side in _sides(middle, HALF_WIDTH))
    rim = [left, right[::-1]] + ([(left[1], right[1]), (right[0], left[0])] if over is None else [])
    for edge in rim:
        if (THICKNESS / (edge[1] - edge[0])).imag < 0:
            fill(edge, _shifted(edge, THICKNESS), mix(NAMED[colour], INK, 0.15))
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
_LOOP = (
    "A loop is a chain of beams in which each is in front of the next where they cross, and the last is in front of "
    "the first. "
)
LOOP = Template(
    "beams_in_loop",
    4,
    _LOOP + "Flat beams cannot form one. The picture has one loop or none. Which beams, by the number at one end of "
    "each, belong to it?",
)
BURIED = Template(
    "beams_before_after_reversal",
    5,
    "Suppose the crossing of beams {first} and {second} were redrawn with the other beam in front, and the rest left "
    "as they are. A beam covers those that it is in front of at a crossing, and also all that they cover in turn. How "
    "many other beams would then cover beam {beam}?",
)
OPEN_LOOP = Template(
    "open_crossings_and_loop",
    OPEN,
    "Follow the numbered beams: find every crossing, note which beam is in front at each, look for a loop in which "
    "each beam is in front of the next and the last is in front of the first, and conclude with the number of "
    "crossings and the beams of the only such loop, or none if there is no loop. Justify the verdict by describing the "
    "loop in order or an order from front to back that rules one out, and give your confidence from 0 to 1.",
)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    crossings, shown = scene.crossings, rng.choice(scene.crossings)
    names, after = _names(scene), reverse(crossings, scene.reversed_crossing)
    pair, named = ([names[beam] for beam in sorted(crossing)] for crossing in (shown, scene.reversed_crossing))
    first_three = [
        BEAMS.ask(facts.integer(len(scene.beams))),
        IN_FRONT.ask(facts.label(names[shown[0]], pair), first=pair[0], second=pair[1]),
        CROSSINGS.ask(facts.integer(len(crossings))),
    ]
    if scene.loop is None:
        possible = facts.yes_no(is_possible(crossings))
        return [
            *first_three,
            POSSIBLE.ask(possible),
            REVERSED.ask(facts.yes_no(is_possible(after)), first=named[0], second=named[1]),
            OPEN_BEAMS.ask({"crossings": facts.integer(len(crossings), scene.tolerance), "possible": possible}),
        ]
    loop, covering = facts.subset((names[beam] for beam in scene.loop), names), len(beams_before(after, scene.buried))
    return [
        *first_three,
        LOOP.ask(loop),
        BURIED.ask(facts.integer(covering), first=named[0], second=named[1], beam=names[scene.buried]),
        OPEN_LOOP.ask({"crossings": facts.integer(len(crossings)), "loop": loop}),
    ]


def glances(scene: Scene, question: Question) -> dict[str, float]:
    """Neither how crowded the picture is nor the crossings on one beam may settle a question about depth."""
    if question.template in (POSSIBLE, REVERSED):
        return {"crossings": len(scene.crossings)}
    if question.template is BURIED:
        return {"directly in front": sum(behind == scene.buried for _, behind in scene.crossings)}
    return {}


DOMAIN = Domain(
    family="solids_and_surfaces",
    standard=Settings(),
    hard=Settings(beams=(6, 8), crossings=(7, 12)),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(BEAMS, IN_FRONT, CROSSINGS, POSSIBLE, REVERSED, OPEN_BEAMS, LOOP, BURIED, OPEN_LOOP),
    conditions=lambda scene: {
        "crossings": len(scene.crossings),
        "possible": "yes" if is_possible(scene.crossings) else "no",
    },
    ladder=Ladder(
        "crossings",
        lambda scene: len(scene.crossings),
        below=(Settings((4, 5), (3, 4), spread=1, tolerance=0), Settings((5, 6), (4, 6), spread=1, tolerance=0)),
        above=(
            Settings(crossings=(15, 23), lattice=(14, 12), loops=(6, 8)),
            Settings(crossings=(31, 43), lattice=(19, 15), loops=(8, 10, 12)),
            Settings(crossings=(64, 80), lattice=(25, 18), loops=(14, 16, 18)),
        ),
    ),
    version=2,
    glances=glances,
)
