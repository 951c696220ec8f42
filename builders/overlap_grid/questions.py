"""The questions about matching cells, which both designs ask."""

from grip_datasets.generation import OPEN, Question, Spot, Step, Stream, Template, counted, facts, listed

from ..shared.weighting import by_weighted_answer
from .scenes import Cell, Scene

_ODDS_AFTER = (1, 0.7, 1)  # of 0, 1 and more matches after level 5, since few cells would too often leave 1
_RULE = "A lettered cell matches when the same icon is in front as in the Reference; position and size do not matter. "
CELL_COUNT = Template("cell_count", 1, "How many lettered cells are there, not counting the Reference?")
CELL_MATCHES = Template("cell_matches", 2, _RULE + "Does cell {cell} match?")
MATCH_COUNT = Template("match_count", 3, _RULE + "How many lettered cells match?", json_reply=True)
MATCH_BOXES = Template(
    "match_boxes",
    4,
    _RULE + "How many lettered cells match, and where? The image is {width} pixels wide and {height} high, with (0, 0) "
    "at its top left. Give the pixel box of each matching cell's frame, from top to bottom and then left to right, or "
    "an empty list if none matches.",
)
AFTER_REVERSAL = Template(
    "matches_after_reversing",
    5,
    _RULE + "Suppose the front and back icons changed layers in each cell of this list: {cells}. How many lettered "
    "cells would then match?",
)
OPEN_MATCHES = Template(
    "open_matching_cells",
    OPEN,
    "Look at the two overlapping icons in the Reference cell: see which is in front, check each lettered cell for that "
    "same order whatever the positions and sizes, and conclude with the labels of the cells that match. Justify them "
    "by describing which icon hides the other in each cell, and give your confidence from 0 to 1.",
)
TEMPLATES = (CELL_COUNT, CELL_MATCHES, MATCH_COUNT, MATCH_BOXES, AFTER_REVERSAL, OPEN_MATCHES)


def _at(*cells: Cell) -> list[Spot]:
    return [Spot(*cell.label_start, cell.label) for cell in cells]


def _look_at(scene: Scene, cell: Cell) -> Step:
    front, back = (f"{scene.colours[icon]} {scene.icons[icon]}" for icon in (cell.front, 1 - cell.front))
    if cell is scene.reference:
        return Step(f"In the Reference, the {front} hides part of the {back}, so it is in front.", _at(cell))
    verdict = "matches" if cell.label in scene.matching else "does not match"
    return Step(f"In cell {cell.label} the {front} is in front, so the cell {verdict}.", _at(cell))


def _ask_reversed(scene: Scene, swapped: list[str], checking: list[Step]) -> Question:
    steps, adding, count = [], "", len(scene.matching)
    for cell in (cell for cell in scene.cells if cell.label in swapped):
        lost = cell.label in scene.matching
        steps.append(Step(f"Reversed, cell {cell.label} {'no longer matches' if lost else 'matches'}.", _at(cell)))
        adding, count = adding + (" - 1" if lost else " + 1"), count + (-1 if lost else 1)
    total = Step(f"That makes {len(scene.matching)}{adding} = {count}.")
    return AFTER_REVERSAL.ask(facts.integer(count), [*checking, *steps, total], cells=swapped)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    letters, matching = [cell.label for cell in scene.cells], set(scene.matching)
    # Where some scenes have no match, the others lean towards yes.
    is_match = matching and rng.chance(0.5 / (1 - scene.empty_share))
    named = rng.choice(scene.matching if is_match else [c for c in letters if c not in matching])
    size = rng.randint(1, min(3, len(letters)))
    groups = [sorted(rng.sample(letters, size)) for _ in range(12)]
    # A scene with no match can only give the number of cells reversed, so the others avoid that answer if they can.
    rarer = [group for group in groups if len(matching ^ set(group)) != size] if scene.empty_share else []
    swapped = by_weighted_answer(rng, rarer or groups, lambda group: len(matching ^ set(group)), _ODDS_AFTER)
    reference, looks = _look_at(scene, scene.reference), {cell.label: _look_at(scene, cell) for cell in scene.cells}
    found = f"That makes {counted(len(matching), 'match', 'matches')}: {listed(scene.matching)}."
    checking = [reference, *looks.values(), Step(found if matching else "So no cell matches.")]
    framed = [cell for cell in scene.cells if cell.label in matching]
    frames = [Step(f"The frame of cell {c.label} runs from {c.box[:2]} to {c.box[2:]}.", _at(c)) for c in framed]
    naming = Step(f"The lettered cells are {listed(letters)}, which makes {len(letters)}.", _at(*scene.cells))
    return [
        CELL_COUNT.ask(facts.integer(len(letters)), [naming]),
        CELL_MATCHES.ask(facts.yes_no(named in matching), [reference, looks[named]], cell=named),
        MATCH_COUNT.ask(facts.integer(len(matching)), checking),
        MATCH_BOXES.ask(
            facts.boxes([cell.box for cell in framed]), [*checking, *frames], width=scene.width, height=scene.height
        ),
        _ask_reversed(scene, swapped, checking),
        OPEN_MATCHES.ask(facts.subset(matching, scene.names), checking),
    ]


def glances(scene: Scene, question: Question) -> dict[str, float]:
    """How many cells would match if the larger icon, or the lower one, were always in front."""
    if question.template is not MATCH_COUNT:
        return {}
    front = scene.reference.front
    pairs = [(cell.icons[front], cell.icons[1 - front]) for cell in scene.cells]
    return {
        "larger in front": sum(first.radius > second.radius for first, second in pairs),
        "lower in front": sum(first.centre[1] > second.centre[1] for first, second in pairs),
    }
