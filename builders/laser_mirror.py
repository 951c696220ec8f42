"""A numbered grid of diagonal mirrors, with an arrow where a beam enters. The beam itself is not drawn."""

import math
from collections import Counter
from dataclasses import dataclass
from functools import cache, partial
from itertools import product

from grip_datasets.generation import (
    INK,
    MUTED,
    NAMED,
    OPEN,
    Canvas,
    Domain,
    Fact,
    Ladder,
    Question,
    Stream,
    Template,
    facts,
    require,
)

from .shared.beams import EMPTY, FALLING, INWARD, RISING, first_cell, steer
from .shared.beams import Beam as Beam
from .shared.beams import Cell as Cell
from .shared.beams import Port as Port
from .shared.beams import flip as flip
from .shared.beams import trace as trace
from .shared.numbered_grid import NumberedGrid

DIAGONALS = {RISING: "lower-left to upper-right", FALLING: "upper-left to lower-right"}
NO_REFLECTION_SHARE = 0.1
ADDED_SHARE = 0.25  # of the reflected beams, those asked about a new mirror in place of a flipped one
BORDER = 92
LARGEST_SMALL = 10  # larger grids are drawn finer, and level 1 counts one row of them


@dataclass(frozen=True)
class Settings:
    size: tuple[int, int] = (5, 8)
    mirror_share: tuple[float, float] = (0.16, 0.3)
    least_reflections: tuple[int, int] = (1, 4)
    exact: bool = False  # whether the beam has just the least reflections drawn
    reflections: int = 0  # if set, the beam is steered to about this many, before the flip and after it
    pitch: int = 0  # px a cell, for steered beams


@dataclass(frozen=True)
class Scene:
    size: int
    mirrors: tuple[tuple[int, int, str], ...]
    entry: Port
    change: tuple[int, int, str]  # a supposed mirror: a drawn one flipped, or a new one in an empty cell
    side: int = 460
    margins: tuple[int, int] = (0, 0)


def sample(rng: Stream, settings: Settings) -> Scene:
    if settings.reflections:
        return _sample_long(rng, settings)
    size = rng.randint(*settings.size)
    count = round(rng.uniform(*settings.mirror_share) * size**2)
    least = 0 if rng.chance(NO_REFLECTION_SHARE) else rng.randint(*settings.least_reflections)
    least = min(least, count if settings.exact else count // 2)  # a few mirrors seldom give many reflections
    allowed = range(least, least + 1 if settings.exact or not least else 2 * count + 1)
    # No flip could move a straight beam, so it gets a new mirror. So do some others, or the question would tell.
    adds = not least or rng.chance(ADDED_SHARE)
    # The changed cell and the exit that follows are drawn apart: left alone, the beam would often leave in line with
    # the cell that the prompt names.
    changed, leaves = rng.choice(_cells(size)), Port(rng.choice(list(INWARD)), rng.randint(1, size))
    mirrors, entry, slant = rng.retry(lambda: _sample_mirrors(rng, size, count, changed, leaves, allowed, adds), 2000)
    listed = tuple((*cell, slant) for cell, slant in sorted(mirrors.items()))
    side, margins = rng.randint(440, 480), (rng.randint(0, 12), rng.randint(0, 12))
    return Scene(size, listed, entry, (*changed, slant), side, margins)


def _sample_mirrors(
    rng: Stream, size: int, count: int, changed: Cell, leaves: Port, allowed: range, adds: bool
) -> tuple[dict[Cell, str], Port, str]:
    """Beams are reversible, so the entry is found by tracing back from the wanted exit."""
    free = _cells(size)
    if 0 in allowed:
        axis = rng.randrange(2)
        free = [cell for cell in free if cell[axis] != changed[axis]]
    cells = rng.sample(free, count + 1)
    if rng.chance(0.25):  # chance alone seldom joins some cells to some exits
        turn = (changed[0], leaves.position) if leaves.edge in ("top", "bottom") else (leaves.position, changed[1])
        cells.insert(0, turn)
    after = {cell: RISING if rng.chance() else FALLING for cell in [*dict.fromkeys([changed, *cells])][: count + adds]}
    back = trace(size, after, leaves)
    require(changed in back.struck, "beam_misses_mirror")
    mirrors = {cell: slant for cell, slant in after.items() if cell != changed} if adds else flip(after, changed)
    beam = trace(size, mirrors, back.exit)
    require(len(beam.struck) in allowed, "other_reflections")
    require(beam.exit != leaves, "change_keeps_exit")
    return mirrors, back.exit, after[changed]


@cache
def _cells(size: int) -> list[Cell]:
    return list(product(range(1, size + 1), range(1, size + 1)))


def _sample_long(rng: Stream, settings: Settings) -> Scene:
    size, share = rng.randint(*settings.size), rng.uniform(*settings.mirror_share)
    entry = Port(rng.choice(list(INWARD)), rng.randint(2, size - 1))
    wanted = round(settings.reflections * rng.uniform(0.85, 1.15))
    settled, changed = rng.retry(lambda: _steer_both(rng, size, entry, wanted, share))
    for cell in _cells(size):
        if cell not in settled:
            settled[cell] = rng.choice((RISING, FALLING)) if rng.chance(share) else EMPTY
    listed = tuple((*cell, slant) for cell, slant in sorted(settled.items()) if slant)
    margins = (rng.randint(0, 5), rng.randint(0, 5))
    return Scene(size, listed, entry, (*changed, flip(settled, changed)[changed]), size * settings.pitch, margins)


def _steer_both(rng: Stream, size: int, entry: Port, wanted: int, share: float) -> tuple[dict[Cell, str], Cell]:
    """Lay the beam, flip one of its first mirrors, and lay the new beam through the cells that are still open."""
    settled: dict[Cell, str] = {}
    steer(rng, size, settled, entry, wanted, share)
    beam = trace(size, settled, entry)
    require(len(beam.struck) <= 1.25 * wanted, "other_reflections")
    # Flipping a mirror that is struck twice only reverses or skips a loop.
    early = [cell for cell in beam.struck[1 : 3 + wanted // 10] if beam.struck.count(cell) == 1]
    require(early, "change_keeps_exit")

    def divert() -> tuple[dict[Cell, str], Cell]:
        changed = rng.choice(early)
        after = flip(settled, changed)
        steer(rng, size, after, entry, wanted, share)
        diverted = trace(size, after, entry)
        require(diverted.exit != beam.exit, "change_keeps_exit")
        require(len(diverted.struck) >= 0.8 * wanted, "other_reflections")
        return flip(after, changed), changed

    return rng.retry(divert, 4)


def draw(scene: Scene) -> Canvas:
    if scene.size > LARGEST_SMALL:
        return _draw_large(scene)
    left, top = BORDER + scene.margins[0], BORDER + scene.margins[1]
    canvas = Canvas(scene.side + 2 * left, scene.side + 2 * top)
    pitch, right, bottom = scene.side / scene.size, left + scene.side, top + scene.side
    lines = [(left + round(step * pitch), top + round(step * pitch)) for step in range(1, scene.size)]
    canvas.segments([((x, top), (x, bottom)) for x, _ in lines], MUTED, 1.2)
    canvas.segments([((left, y), (right, y)) for _, y in lines], MUTED, 1.2)
    canvas.rectangle((left, top, right, bottom), outline=INK, width=3)
    for number in range(1, scene.size + 1):
        x, y = left + (number - 0.5) * pitch, top + (number - 0.5) * pitch
        for at in ((x, top - 20), (x, bottom + 20), (left - 20, y), (right + 20, y)):
            canvas.text(at, str(number), 18)
    for row, column, slant in scene.mirrors:
        x, y, reach = left + (column - 0.5) * pitch, top + (row - 0.5) * pitch, 0.34 * pitch
        rise = reach if slant == RISING else -reach
        canvas.line([(x - reach, y + rise), (x + reach, y - rise)], NAMED["blue"], 5)
    (row, column), (down, across) = first_cell(scene.size, scene.entry), INWARD[scene.entry.edge]
    x, y = left + (column - 0.5 - across / 2) * pitch, top + (row - 0.5 - down / 2) * pitch
    canvas.arrow((x - 80 * across, y - 80 * down), (x - 34 * across, y - 34 * down), NAMED["red"], 5, 20)
    return canvas


def _draw_large(scene: Scene) -> Canvas:
    grid = NumberedGrid(scene.size, scene.side // scene.size, scene.margins)
    canvas = grid.draw(range(5, scene.size, 5), unnumbered=scene.entry)
    reach = {RISING: 0.31, FALLING: -0.31}
    ends = [(grid.at(r + reach[slant], c - 0.31), grid.at(r - reach[slant], c + 0.31)) for r, c, slant in scene.mirrors]
    canvas.segments(ends, NAMED["blue"], max(2.75, grid.pitch / 11))
    (row, column), (down, across) = first_cell(scene.size, scene.entry), INWARD[scene.entry.edge]
    x, y = grid.at(row - down / 2, column - across / 2)
    canvas.arrow((x - 38 * across, y - 38 * down), (x - 3 * across, y - 3 * down), NAMED["red"], 4, 16)
    return canvas


_BEAM = (
    "A laser beam enters the grid along the red arrow and runs straight through empty cells. Each blue diagonal is a "
    "mirror that reflects on both faces and turns the beam by 90 degrees. "
)
_CELL = "row {row} (numbered at the sides), column {column} (numbered above and below)"
_POSITION = "the row or column number printed where it leaves"
MIRRORS = Template("mirror_count", 1, "How many mirrors (blue diagonal lines) are in the grid?")
MIRRORS_IN_ROW = Template(
    "mirrors_in_row", 1, "How many mirrors (blue diagonal lines) are in row {row}? Rows are numbered at the sides."
)
STRIKES = Template("strikes_mirror", 2, _BEAM + f"Does the beam strike the mirror in {_CELL}?")
REFLECTIONS = Template(
    "reflection_count",
    3,
    _BEAM + "How many times is the beam reflected before it leaves the grid? A mirror struck twice counts twice.",
)
EXIT = Template("exit", 4, _BEAM + f"By which edge does the beam leave the grid, and at which position ({_POSITION})?")
EXIT_AFTER_FLIP = Template(
    "exit_after_flip",
    5,
    _BEAM + f"Suppose the mirror in {_CELL} is flipped to lie along the other diagonal of its cell. By which edge does "
    f"the beam then leave the grid, and at which position ({_POSITION})?",
)
EXIT_AFTER_ADDING = Template(
    "exit_after_adding",
    5,
    _BEAM + f"Suppose a new mirror is placed in the empty cell in {_CELL}, along its diagonal from {{diagonal}}. By "
    f"which edge does the beam then leave the grid, and at which position ({_POSITION})?",
)
_FOLLOW = (
    "Follow the laser beam from the red arrow: carry it straight through empty cells, turn it by 90 degrees at either "
    "face of any blue mirror that it meets, and conclude with "
)
OPEN_PATH = Template(
    "open_reflections_and_exit",
    OPEN,
    _FOLLOW + "the number of reflections (a mirror struck twice counts twice), the edge by which it leaves the grid "
    f"and its exit position, {_POSITION}. Justify them by describing the row and column of each mirror struck and the "
    "beam's direction afterward, and give your confidence from 0 to 1.",
)
OPEN_STRAIGHT = Template(
    "open_exit_and_mirrors_beside",
    OPEN,
    _FOLLOW + f"the edge by which it leaves the grid, its exit position ({_POSITION}) and the number of mirrors that "
    "lie beside the path, in cells that share a side with a cell it passes through. Justify them by describing the "
    "cells that the beam crosses and the row and column of each mirror beside them, and give your confidence from 0 "
    "to 1.",
)


def _mirrors(scene: Scene) -> dict[Cell, str]:
    return {(row, column): slant for row, column, slant in scene.mirrors}


def _exit_facts(beam: Beam) -> dict[str, Fact]:
    return {"exit_edge": facts.label(beam.exit.edge, INWARD), "exit_position": facts.integer(beam.exit.position)}


def _ask_change(scene: Scene) -> Question:
    mirrors, (row, column, slant) = _mirrors(scene), scene.change
    leaves = _exit_facts(trace(scene.size, mirrors | {(row, column): slant}, scene.entry))
    if (row, column) in mirrors:
        return EXIT_AFTER_FLIP.ask(leaves, row=row, column=column)
    return EXIT_AFTER_ADDING.ask(leaves, row=row, column=column, diagonal=DIAGONALS[slant])


def _name_mirror(rng: Stream, scene: Scene, beam: Beam) -> Cell:
    """A mirror that is as likely to be struck as not."""
    mirrors, struck = _mirrors(scene), set(beam.struck)
    if scene.size <= LARGEST_SMALL:
        # A beam with no reflection can only give "no", so the others lean toward "yes" by as much.
        strikes = rng.chance(0.5 / (1 - NO_REFLECTION_SHARE))
        return rng.choice([cell for cell in mirrors if (cell in struck) == strikes] or list(mirrors))
    # A long beam keeps away from the edges, so a missed mirror is taken from beside a struck one.
    hit = rng.choice(beam.struck)
    return hit if rng.chance() else min(rng.shuffled(sorted(mirrors.keys() - struck)), key=partial(math.dist, hit))


def _ask_count(rng: Stream, scene: Scene) -> Question:
    if scene.size <= LARGEST_SMALL:
        return MIRRORS.ask(facts.integer(len(scene.mirrors)))
    counts = Counter(row for row, _, _ in scene.mirrors)
    row = rng.by_answer(range(1, scene.size + 1), counts.__getitem__)
    return MIRRORS_IN_ROW.ask(facts.integer(counts[row]), row=row)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    mirrors = _mirrors(scene)
    beam = trace(scene.size, mirrors, scene.entry)
    row, column = _name_mirror(rng, scene, beam)
    reflections = facts.integer(len(beam.struck))
    if beam.struck:
        last = OPEN_PATH.ask({"reflections": reflections} | _exit_facts(beam))
    else:
        beside = sum(any((r + down, c + right) in beam.cells for down, right in INWARD.values()) for r, c in mirrors)
        last = OPEN_STRAIGHT.ask(_exit_facts(beam) | {"mirrors_beside_path": facts.integer(beside)})
    return [
        _ask_count(rng, scene),
        STRIKES.ask(facts.yes_no((row, column) in beam.struck), row=row, column=column),
        REFLECTIONS.ask(reflections),
        EXIT.ask(_exit_facts(beam)),
        _ask_change(scene),
        last,
    ]


def conditions(scene: Scene) -> dict[str, str | float]:
    reflected = trace(scene.size, _mirrors(scene), scene.entry).struck
    change = "flipped" if scene.change[:2] in _mirrors(scene) else "added"
    return {"size": scene.size, "beam": "reflected" if reflected else "straight", "change": change}


def glances(scene: Scene, question: Question) -> dict[str, str | float]:
    """On a large grid, neither where the beam enters nor where it leaves before the flip may tell the exit."""
    if scene.size <= LARGEST_SMALL or question.template not in (EXIT, EXIT_AFTER_FLIP):
        return {}
    straight = trace(scene.size, {}, scene.entry).exit
    seen: dict[str, str | float] = {"edge straight on": straight.edge, "position straight on": straight.position}
    if question.template is EXIT_AFTER_FLIP:
        before = trace(scene.size, _mirrors(scene), scene.entry).exit
        seen |= {"edge before the flip": before.edge, "position before the flip": before.position}
    return seen


def _long(size: int, pitch: int, reflections: int) -> Settings:
    return Settings((size, size), (0.42, 0.48), reflections=reflections, pitch=pitch)


DOMAIN = Domain(
    family="paths_and_graphs",
    standard=Settings(),
    hard=Settings(size=(8, 10), mirror_share=(0.28, 0.38), least_reflections=(4, 8)),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(
        MIRRORS,
        MIRRORS_IN_ROW,
        STRIKES,
        REFLECTIONS,
        EXIT,
        EXIT_AFTER_FLIP,
        EXIT_AFTER_ADDING,
        OPEN_PATH,
        OPEN_STRAIGHT,
    ),
    conditions=conditions,
    glances=glances,
    ladder=Ladder(
        unit="reflections",
        load=lambda scene: len(trace(scene.size, _mirrors(scene), scene.entry).struck),
        below=(Settings((4, 4), (0.22, 0.46), (1, 4), exact=True), Settings((5, 6), (0.18, 0.28), (1, 5), exact=True)),
        above=(
            _long(12, 48, 13),
            _long(16, 42, 25),
            _long(21, 36, 48),
            _long(28, 30, 95),
            _long(38, 24, 190),
            _long(50, 20, 380),
        ),
    ),
)
