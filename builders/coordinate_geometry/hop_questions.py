"""The questions about dots whose colours are moves."""

import math
from collections.abc import Mapping

from grip_datasets.generation import NAMED, OPEN, Question, Spot, Step, Stream, Template, facts, listed, on

from .hops import COLOURS, REFLECTIONS, TRANSLATIONS, Scene, move
from .lettered import Cell

_MOVES_A_STEP = 4
_EFFECTS = {colour: f"adds {by}" for colour, by in TRANSLATIONS.items()}
_EFFECTS |= {colour: f"reflects in {line}" for colour, line in REFLECTIONS.items()}
_KEY = listed(f"{colour} {effect}" for colour, effect in _EFFECTS.items())
_RULE = f"A point on a dot moves by that dot's colour: {_KEY}. "
COLOUR = Template("dot_colour", 1, "What colour is the dot at ({x}, {y})?")
ONE_MOVE = Template("point_after_move", 2, _RULE + "A point starts at ({x}, {y}). Where is it after one move?")
MOVES = Template("point_after_moves", 3, _RULE + "A point starts at ({x}, {y}). Where is it after {count} moves?")
UNTIL = Template("moves_until", 4, _RULE + "A point starts at ({x}, {y}). How many moves take it to ({to_x}, {to_y})?")
RECOLOURED = Template(
    "point_after_recolouring",
    5,
    _RULE + "Suppose the dot at ({dot_x}, {dot_y}) were {colour}. A point starts at ({x}, {y}). Where is it after "
    "{count} moves?",
)
OPEN_MOVES = Template(
    "open_point_after_moves",
    OPEN,
    f"Start on the dot at ({{x}}, {{y}}): move by the colour of the dot that you are on, where {_KEY}, and "
    "conclude with your coordinates after {count} moves. Justify them by describing the dots that you land on, and "
    "give your confidence from 0 to 1.",
)
TEMPLATES = (COLOUR, ONE_MOVE, MOVES, UNTIL, RECOLOURED, OPEN_MOVES)


def _walk(colours: Mapping[Cell, str], start: Cell, count: int) -> list[Cell]:
    cells = [start]
    for _ in range(count):
        cells.append(move(cells[-1], colours[cells[-1]]))
    return cells


def _spots(scene: Scene, *cells: Cell) -> list[Spot]:
    return [spot for cell in cells for spot in on(NAMED[scene.colours[cell]], scene.at(cell))]


def _first_move(scene: Scene, cell: Cell) -> Step:
    colour = scene.colours[cell]
    text = f"The dot at {cell} is {colour}, which {_EFFECTS[colour]} and gives {move(cell, colour)}."
    return Step(text, _spots(scene, cell))


def _follow(scene: Scene, colours: Mapping[Cell, str], cells: list[Cell]) -> list[Step]:
    steps = [_first_move(scene, cells[0])]
    for done in range(1, len(cells) - 1, _MOVES_A_STEP):
        some = cells[done:-1][:_MOVES_A_STEP]
        links = ", ".join(f"{colours[cell]} to {move(cell, colours[cell])}" for cell in some)
        steps.append(Step(f"Then {links}: {done + len(some)} moves so far.", _spots(scene, *some)))
    return [*steps, Step(f"So {len(cells) - 1} moves take it to {cells[-1]}.")]


def _stretch(rng: Stream, scene: Scene, count: int) -> list[Cell]:
    return _walk(scene.colours, scene.chain[rng.randrange(len(scene.chain) - count)][0], count)


def _ask_moves(template: Template, rng: Stream, scene: Scene, count: int) -> Question:
    cells = _stretch(rng, scene, count)
    x, y = cells[0]
    return template.ask(facts.point(*cells[-1]), _follow(scene, scene.colours, cells), x=x, y=y, count=count)


def _ask_recoloured(rng: Stream, scene: Scene, count: int) -> Question:
    cells, places = _stretch(rng, scene, count), {cell: place for place, (cell, _) in enumerate(scene.chain)}

    def leads_on(made: int, colour: str) -> bool:
        """Onto another part of the chain, which lasts for the remaining moves and holds no dot already passed."""
        to, left = places.get(move(cells[made], colour), len(places)), count - made - 1
        return to + left < places[cells[0]] or places[cells[made]] + 1 < to < len(places) - left

    changes = [(made, colour) for made in range(1, count - 1) for colour in COLOURS if leads_on(made, colour)]
    made, colour = rng.by_answer(changes, lambda change: change[1])
    (x, y), (dot_x, dot_y), colours = cells[0], cells[made], scene.colours | {cells[made]: colour}
    changed = Step(
        f"Take the {scene.colours[dot_x, dot_y]} dot at {cells[made]} as {colour}.", _spots(scene, cells[made])
    )
    cells = _walk(colours, cells[0], count)
    steps = [changed, *_follow(scene, colours, cells)]
    return RECOLOURED.ask(
        facts.point(*cells[-1]), steps, dot_x=dot_x, dot_y=dot_y, colour=colour, x=x, y=y, count=count
    )


def ask(rng: Stream, scene: Scene) -> list[Question]:
    (named, colour), (moved, by) = (rng.by_answer(scene.chain, lambda dot: dot[1]) for _ in range(2))
    seen = Step(f"The dot at x = {named[0]} and y = {named[1]} is {colour}.", _spots(scene, named))
    timed, recoloured, followed = (rng.randint(*scene.moves) for _ in range(3))
    (x, y), *_, (to_x, to_y) = cells = _stretch(rng, scene, timed)
    return [
        COLOUR.ask(facts.label(colour, COLOURS), [seen], x=named[0], y=named[1]),
        ONE_MOVE.ask(facts.point(*move(moved, by)), [_first_move(scene, moved)], x=moved[0], y=moved[1]),
        _ask_moves(MOVES, rng, scene, scene.to_make),
        UNTIL.ask(facts.integer(timed), _follow(scene, scene.colours, cells), x=x, y=y, to_x=to_x, to_y=to_y),
        rng.retry(lambda: _ask_recoloured(rng, scene, recoloured)),
        _ask_moves(OPEN_MOVES, rng, scene, followed),
    ]


def glances(scene: Scene, question: Question) -> dict[str, str | float]:
    """Neither the first move nor the straight line may tell the answer, nor may the new colour be overlooked."""
    if question.template in (COLOUR, ONE_MOVE):
        return {}
    given = {name: value for name, value in question.parameters.items() if isinstance(value, int)}
    start = given["x"], given["y"]
    seen: dict[str, str | float] = {"first colour": scene.colours[start]}
    if question.template is UNTIL:
        seen["distance"] = round(math.dist(start, (given["to_x"], given["to_y"])))
    if question.template is RECOLOURED:
        seen["end with the old colour"] = str(_walk(scene.colours, start, given["count"])[-1])
    return seen
