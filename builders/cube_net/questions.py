"""The questions about one net, with the folds that answer them."""

from itertools import combinations

from grip_datasets.generation import (
    OPEN,
    Question,
    Spot,
    Step,
    Stream,
    Template,
    counted,
    facts,
    listed,
    on,
)

from .scenes import LETTERS, STEPS, Scene, fold, longest_line

_FOLDED = "The net is folded along its dashed lines into a cube. "
STRIP = Template(
    "longest_strip", 1, "In the flat net, how many squares are in the longest straight strip, across or down?"
)
NEIGHBOURS = Template(
    "flat_neighbours", 2, "In the flat net, before any folding, which faces share a dashed fold line with face {face}?"
)
OPPOSITE = Template("opposite_face", 3, _FOLDED + "Which face is then opposite face {face}?")
CORNER = Template("meet_at_corner", 4, _FOLDED + "Do the three faces {faces} all meet at one corner of the cube?")
SWAPPED = Template(
    "opposite_after_swap",
    5,
    "Suppose the letters {face} and {other} swap places on the net, which is then folded along its dashed lines into a "
    "cube. Which letter is opposite {face}?",
)
OPEN_FACE = Template(
    "open_neighbours_and_opposite",
    OPEN,
    "Find face {face} in the net: note the faces that share a dashed fold line with it while the net lies flat, fold "
    "the net into a cube in your mind, and conclude with those flat neighbours and the face that ends up opposite it. "
    "Justify the opposite face by describing the folds that lead to it, and give your confidence from 0 to 1.",
)
TEMPLATES = (STRIP, NEIGHBOURS, OPPOSITE, CORNER, SWAPPED, OPEN_FACE)

_SIDES = dict(zip(STEPS, ("to the right of", "to the left of", "below", "above"), strict=True))
_PARTS = {
    (0, 0, 1): "base",
    (0, 0, -1): "lid",
    (1, 0, 0): "right wall",
    (-1, 0, 0): "left wall",
    (0, 1, 0): "front wall",
    (0, -1, 0): "back wall",
}


def _spots(scene: Scene, *faces: str) -> list[Spot]:
    cells = (scene.cells[LETTERS.index(face)] for face in faces)
    return [spot for face, (x, y) in zip(faces, cells, strict=True) for spot in on(face, scene.at(x + 0.5, y + 0.5))]


def _beside(scene: Scene, face: str) -> dict[str, str]:
    """Each flat neighbour, and where it lies."""
    x, y = scene.cells[LETTERS.index(face)]
    offsets = ((letter, (a - x, b - y)) for letter, (a, b) in zip(LETTERS, scene.cells, strict=True))
    return {letter: _SIDES[offset] for letter, offset in offsets if offset in _SIDES}


def _parts(scene: Scene, base: str) -> dict[str, str]:
    """The part of the cube that each face becomes."""
    facing = fold((scene.cells[LETTERS.index(base)], *scene.cells))
    return {letter: _PARTS[facing[cell]] for letter, cell in zip(LETTERS, scene.cells, strict=True)}


def _fold_up(scene: Scene, base: str, *wanted: str) -> list[Step]:
    """The folds that lead from the base to the wanted faces."""
    parts = _parts(scene, base)

    def onward(face: str, came_from: str) -> list[Step]:
        steps = []
        for other, side in _beside(scene, face).items():
            if other != came_from and ((further := onward(other, face)) or other in wanted):
                steps += [Step(f"{other}, {side} {face}, becomes the {parts[other]}.", _spots(scene, other)), *further]
        return steps

    start = f"Keep {base} flat as the base, with the bottom of the picture as the front, and fold the rest up."
    return [Step(start, _spots(scene, base)), *onward(base, base)]


def _opposite(scene: Scene, face: str) -> str:
    return next(letter for letter, part in _parts(scene, face).items() if part == "lid")


def find_opposite(scene: Scene, face: str) -> tuple[str, list[Step]]:
    lid = _opposite(scene, face)
    return lid, [*_fold_up(scene, face, lid), Step(f"The lid is opposite the base, so {lid} is opposite {face}.")]


def _without(*named: str) -> list[str]:
    return [letter for letter in LETTERS if letter not in named]


def _find_neighbours(scene: Scene, face: str) -> tuple[facts.Fact, Step]:
    beside = _beside(scene, face)
    places = listed(f"{letter} {side} it" for letter, side in beside.items())
    text = f"In the flat net, {face} has {counted(len(beside), 'dashed side')}, with {places}."
    return facts.subset(beside, _without(face)), Step(text, _spots(scene, face, *beside))


def _ask_strip(scene: Scene) -> Question:
    line = longest_line(scene.cells)
    faces, way = [LETTERS[scene.cells.index(cell)] for cell in line], "down" if line[0][0] == line[1][0] else "across"
    text = f"{listed(faces)} make a straight strip of {len(faces)} squares {way}, and no strip is longer."
    return STRIP.ask(facts.integer(len(faces)), [Step(text, _spots(scene, *faces))])


def _ask_corner(rng: Stream, scene: Scene, opposite: dict[str, str]) -> Question:
    def facing_pairs(faces: tuple[str, ...]) -> list[tuple[str, str]]:
        return [(a, b) for a, b in combinations(faces, 2) if opposite[a] == b]

    three = rng.by_answer(combinations(LETTERS, 3), lambda faces: not facing_pairs(faces))
    parts, apart = _parts(scene, three[0]), facing_pairs(three)
    verdict = (
        f"{listed(apart[0])} are opposite and never touch, so the three do not meet at a corner."
        if apart
        else "No two of them are opposite, so the three meet at a corner."
    )
    places = Step(f"So {listed(f'{face} is the {parts[face]}' for face in three)}.")
    return CORNER.ask(facts.yes_no(not apart), [*_fold_up(scene, *three), places, Step(verdict)], faces=three)


def _ask_swapped(scene: Scene, moved: str, displaced: str) -> Question:
    lid, folding = find_opposite(scene, displaced)
    swapping = f"{moved} takes the square of {displaced}, so find what is opposite {displaced} before the swap."
    steps = [
        Step(swapping, _spots(scene, moved, displaced)),
        *folding,
        Step(f"The swap leaves {lid} where it is, so it is then opposite {moved}."),
    ]
    return SWAPPED.ask(facts.label(lid, _without(moved, displaced)), steps, face=moved, other=displaced)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    cell, opposite = dict(zip(LETTERS, scene.cells, strict=True)), {face: _opposite(scene, face) for face in LETTERS}

    def in_line(face: str) -> bool:
        return any(a == b for a, b in zip(cell[face], cell[opposite[face]], strict=True))

    order = rng.shuffled(LETTERS)
    if scene.prefers_bends or scene.prefers_lines:
        order.sort(key=in_line, reverse=scene.prefers_lines)
    # Only level 3 takes a preferred face: two such faces would too often be each other's opposite.
    folded, (opened, displaced, flat) = order[0], rng.sample(order[1:], 3)
    # Swapping with the opposite face would change nothing.
    moved = rng.choice(_without(displaced, opposite[displaced]))
    (neighbours, looking), (lid, folding) = _find_neighbours(scene, flat), find_opposite(scene, folded)
    (beside, noting), (across, opening) = _find_neighbours(scene, opened), find_opposite(scene, opened)
    both = {"flat_neighbours": beside, "opposite_face": facts.label(across, _without(opened))}
    return [
        _ask_strip(scene),
        NEIGHBOURS.ask(neighbours, [looking], face=flat),
        OPPOSITE.ask(facts.label(lid, _without(folded)), folding, face=folded),
        _ask_corner(rng, scene, opposite),
        _ask_swapped(scene, moved, displaced),
        OPEN_FACE.ask(both, [noting, *opening], face=opened),
    ]
