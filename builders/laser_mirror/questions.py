"""The questions about a beam. The designs differ only at levels 1 and 2."""

import math
from collections import Counter
from functools import partial

from grip_datasets.generation import OPEN, Fact, Question, Step, Stream, Template, counted, facts

from . import scattered, steered
from .beams import INWARD, Beam, Cell, Scene, flip, mirrors_of, trace
from .working import Working, name_cell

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
# On a small grid a mirror named by its cell would point to the exit, and to level 2's answer.
EXIT_AFTER_END_FLIP = Template(
    "exit_after_flipping_end",
    5,
    _BEAM + "Find the {which} mirror that the beam strikes, and suppose it is flipped to lie along the other diagonal "
    f"of its cell. By which edge does the beam then leave the grid, and at which position ({_POSITION})?",
)
OPEN_PATH = Template(
    "open_reflections_and_exit",
    OPEN,
    "Follow the laser beam from the red arrow: carry it straight through empty cells, turn it by 90 degrees at either "
    "face of any blue mirror that it meets, and conclude with the number of reflections (a mirror struck twice counts "
    "twice), the edge by which it leaves the grid "
    f"and its exit position, {_POSITION}. Justify them by describing the row and column of each mirror struck and the "
    "beam's direction afterward, and give your confidence from 0 to 1.",
)
STEERED_TEMPLATES = (MIRRORS_IN_ROW, STRIKES, REFLECTIONS, EXIT, EXIT_AFTER_FLIP, OPEN_PATH)
SCATTERED_TEMPLATES = (MIRRORS, STRIKES, REFLECTIONS, EXIT, EXIT_AFTER_END_FLIP, OPEN_PATH)


def ask_scattered(rng: Stream, scene: Scene) -> list[Question]:
    mirrors, working = mirrors_of(scene), Working(scene, scattered.middle, scattered.arrow(scene))
    beam, after = _beams(scene)
    # The last mirror struck lies in line with the exit, so it is named only where there is no other.
    hit, missed = beam.struck[:-1] or beam.struck, sorted(mirrors.keys() - beam.struck)
    *middle, last = _ask_beam(working, beam, rng.choice(missed if missed and rng.chance() else hit))
    counts, rows = zip(*map(working.row, sorted({row for row, _ in mirrors})), strict=True)
    adding = f"{' + '.join(map(str, counts))} = " if len(counts) > 1 else ""
    which = rng.choice([name for name, end in (("first", 0), ("last", -1)) if beam.struck[end] == scene.flipped])
    finding = working.follow(beam, mirrors, scene.flipped if which == "first" else None)
    return [
        MIRRORS.ask(facts.integer(sum(counts)), [*rows, Step(f"That makes {adding}{counted(sum(counts), 'mirror')}.")]),
        *middle,
        EXIT_AFTER_END_FLIP.ask(_exit_facts(after), [*finding, *working.follow_flipped(after)], which=which),
        last,
    ]


def ask_steered(rng: Stream, scene: Scene) -> list[Question]:
    mirrors, working = mirrors_of(scene), Working(scene, steered.middle, steered.arrow(scene))
    beam, after = _beams(scene)
    # A long beam keeps away from the edges, so a missed mirror is taken from beside a struck one.
    hit, missed = rng.choice(beam.struck), sorted(mirrors.keys() - beam.struck)
    named = hit if rng.chance() else min(rng.shuffled(missed), key=partial(math.dist, hit))
    counts = Counter(row for row, _ in mirrors)
    row = rng.by_answer(sorted(counts), counts.__getitem__)
    (count, counting), (*middle, last) = working.row(row), _ask_beam(working, beam, named)
    flipped = {"row": scene.flipped[0], "column": scene.flipped[1]}
    return [
        MIRRORS_IN_ROW.ask(facts.integer(count), [counting], row=row),
        *middle,
        EXIT_AFTER_FLIP.ask(_exit_facts(after), working.follow_flipped(after), **flipped),
        last,
    ]


def _beams(scene: Scene) -> tuple[Beam, Beam]:
    """Before the flip and after it."""
    mirrors = mirrors_of(scene)
    return trace(scene.size, mirrors, scene.entry), trace(scene.size, flip(mirrors, scene.flipped), scene.entry)


def _ask_beam(working: Working, beam: Beam, named: Cell) -> list[Question]:
    """Levels 2 to 4, and the open question. The `named` mirror is as likely to be struck as not."""
    mirrors, strikes = mirrors_of(working.scene), named in beam.struck
    way, reflections = working.follow(beam, mirrors), facts.integer(len(beam.struck))
    tally = Step(f"That makes {counted(len(beam.struck), 'reflection')}.")
    verdict = f"So it {'strikes' if strikes else 'never strikes'} the mirror in {name_cell(named)}."
    striking = [*(working.follow(beam, mirrors, named) if strikes else way), Step(verdict, working.at([named]))]
    return [
        STRIKES.ask(facts.yes_no(strikes), striking, row=named[0], column=named[1]),
        REFLECTIONS.ask(reflections, [*way, tally]),
        EXIT.ask(_exit_facts(beam), way),
        OPEN_PATH.ask({"reflections": reflections} | _exit_facts(beam), [*way, tally]),
    ]


def _exit_facts(beam: Beam) -> dict[str, Fact]:
    return {"exit_edge": facts.label(beam.exit.edge, INWARD), "exit_position": facts.integer(beam.exit.position)}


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
