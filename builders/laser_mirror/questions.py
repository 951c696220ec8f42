"""The questions about a beam. The designs differ only at levels 1 and 2."""

import math
from collections import Counter
from functools import partial

from grip_datasets.generation import OPEN, Fact, Question, Stream, Template, facts

from .beams import FALLING, INWARD, RISING, Beam, Cell, Scene, mirrors_of, trace
from .scattered import NO_REFLECTION_SHARE

DIAGONALS = {RISING: "lower-left to upper-right", FALLING: "upper-left to lower-right"}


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
STEERED_TEMPLATES = (MIRRORS_IN_ROW, STRIKES, REFLECTIONS, EXIT, EXIT_AFTER_FLIP, OPEN_PATH)
SCATTERED_TEMPLATES = (MIRRORS, *STEERED_TEMPLATES[1:], EXIT_AFTER_ADDING, OPEN_STRAIGHT)


def ask_scattered(rng: Stream, scene: Scene) -> list[Question]:
    mirrors = mirrors_of(scene)
    beam = trace(scene.size, mirrors, scene.entry)
    # A beam with no reflection can only give "no", so the others lean toward "yes" by as much.
    strikes = rng.chance(0.5 / (1 - NO_REFLECTION_SHARE))
    named = rng.choice([cell for cell in mirrors if (cell in beam.struck) == strikes] or list(mirrors))
    return [MIRRORS.ask(facts.integer(len(mirrors))), *_ask_beam(scene, beam, named)]


def ask_steered(rng: Stream, scene: Scene) -> list[Question]:
    mirrors = mirrors_of(scene)
    beam = trace(scene.size, mirrors, scene.entry)
    # A long beam keeps away from the edges, so a missed mirror is taken from beside a struck one.
    hit, missed = rng.choice(beam.struck), sorted(mirrors.keys() - beam.struck)
    named = hit if rng.chance() else min(rng.shuffled(missed), key=partial(math.dist, hit))
    counts = Counter(row for row, _ in mirrors)
    row = rng.by_answer(range(1, scene.size + 1), counts.__getitem__)
    return [MIRRORS_IN_ROW.ask(facts.integer(counts[row]), row=row), *_ask_beam(scene, beam, named)]


def _ask_beam(scene: Scene, beam: Beam, named: Cell) -> list[Question]:
    """Level 2 and up. The `named` mirror is as likely to be struck as not."""
    mirrors, (row, column) = mirrors_of(scene), named
    reflections = facts.integer(len(beam.struck))
    if beam.struck:
        last = OPEN_PATH.ask({"reflections": reflections} | _exit_facts(beam))
    else:
        beside = sum(any((r + down, c + right) in beam.cells for down, right in INWARD.values()) for r, c in mirrors)
        last = OPEN_STRAIGHT.ask(_exit_facts(beam) | {"mirrors_beside_path": facts.integer(beside)})
    return [
        STRIKES.ask(facts.yes_no((row, column) in beam.struck), row=row, column=column),
        REFLECTIONS.ask(reflections),
        EXIT.ask(_exit_facts(beam)),
        _ask_change(scene),
        last,
    ]


def _exit_facts(beam: Beam) -> dict[str, Fact]:
    return {"exit_edge": facts.label(beam.exit.edge, INWARD), "exit_position": facts.integer(beam.exit.position)}


def _ask_change(scene: Scene) -> Question:
    mirrors, (row, column, slant) = mirrors_of(scene), scene.change
    leaves = _exit_facts(trace(scene.size, mirrors | {(row, column): slant}, scene.entry))
    if (row, column) in mirrors:
        return EXIT_AFTER_FLIP.ask(leaves, row=row, column=column)
    return EXIT_AFTER_ADDING.ask(leaves, row=row, column=column, diagonal=DIAGONALS[slant])


def steered_glances(scene: Scene, question: Question) -> dict[str, str | float]:
    """On a large grid, neither where the beam enters nor where it leaves before the flip may tell the exit."""
    if question.template not in (EXIT, EXIT_AFTER_FLIP):
        return {}
    straight = trace(scene.size, {}, scene.entry).exit
    seen: dict[str, str | float] = {"edge straight on": straight.edge, "position straight on": straight.position}
    if question.template is EXIT_AFTER_FLIP:
        before = trace(scene.size, mirrors_of(scene), scene.entry).exit
        seen |= {"edge before the flip": before.edge, "position before the flip": before.position}
    return seen
