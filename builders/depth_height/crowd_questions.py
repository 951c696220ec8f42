"""The questions about a crowd of overlapping discs."""

import math
from collections import Counter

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
    require,
)

from .crowd import COLOURS, Cell, Scene, beside

_LINKS_A_STEP = 5
_NAMED = "the disc in row {row}, column {column}"
_RULE = (
    "A disc that covers part of another is nearer than it, and so nearer than all that the other is nearer than. "
    "Nothing else shows depth. "
)
COLOUR = Template("disc_colour", 1, f"What colour is {_NAMED}?")
COVERS = Template("covering_discs", 2, f"How many of its neighbours cover part of {_NAMED}?")
CHAIN = Template(
    "steps_to_front",
    3,
    f"Start at {_NAMED}. Step to the one disc that covers part of it, and go on in that way. How many steps take you "
    "to a disc that nothing covers?",
)
FARTHER = Template("discs_farther", 4, _RULE + f"How many discs must be farther than {_NAMED}?")
NEARER_WITHOUT = Template(
    "discs_nearer_without_one",
    5,
    _RULE + "Suppose the disc in row {gone_row}, column {gone_column} had never been there. How many discs would the "
    f"other overlaps show to be nearer than {_NAMED}?",
)
OPEN_CHAIN = Template(
    "open_steps_to_front",
    OPEN,
    f"Find {_NAMED}: step to the one disc that covers part of it, go on in that way until nothing covers your disc, "
    "and conclude with the number of steps. Justify it by describing the discs that you pass, and give your "
    "confidence from 0 to 1.",
)
TEMPLATES = (COLOUR, COVERS, CHAIN, FARTHER, NEARER_WITHOUT, OPEN_CHAIN)

Links = dict[Cell, list[Cell]]


def _overlaps(scene: Scene) -> tuple[Links, Links]:
    """For each disc, the neighbours that cover it and those that it covers."""
    rank = {cell: place for place, cell in enumerate(scene.order)}
    around = {cell: beside(cell, scene.size) for cell in rank}
    return (
        {cell: [other for other in around[cell] if rank[other] < rank[cell]] for cell in rank},
        {cell: [other for other in around[cell] if rank[other] > rank[cell]] for cell in rank},
    )


def _waves(links: Links, start: Cell, gone: Cell | None = None) -> list[list[Cell]]:
    """The discs that are first reached by one link, by two, and so on."""
    seen, waves = {start, gone}, [[start]]
    while wave := sorted({other for cell in waves[-1] for other in links[cell]} - seen):
        seen.update(wave)
        waves.append(wave)
    return waves[1:]


def _reach(links: Links) -> dict[Cell, int]:
    """How many discs each leads to. A disc must come after all that it links to."""
    reached: dict[Cell, set[Cell]] = {}
    for cell, others in links.items():
        reached[cell] = set(others).union(*(reached[other] for other in others))
    return {cell: len(others) for cell, others in reached.items()}


def _cut_off(links: Links, start: Cell) -> Counter[Cell]:
    """How many discs can be reached only through each, itself among them. The links are ordered as for `_reach`."""
    passed = {start: set[Cell]()}  # the discs that lie on every way to each
    for cell in (cell for cell in reversed(links) if cell in passed):
        passed[cell] = passed[cell] | {cell}
        for other in links[cell]:
            passed[other] = passed.get(other, passed[cell]) & passed[cell]
    return Counter(cell for cells in passed.values() for cell in cells)


def _spots(scene: Scene, *cells: Cell) -> list[Spot]:
    return [spot for cell in cells for spot in on(COLOURS[scene.colour(cell)], scene.grid.at(*cell))]


def _find(scene: Scene, cell: Cell) -> Step:
    return Step(f"Write a place as (row, column). The disc at {cell} is {scene.colour(cell)}.", _spots(scene, cell))


def _ask_chain(template: Template, scene: Scene, over: Links, start: Cell) -> Question:
    chain, steps = [cell for (cell,) in _waves(over, start)], [_find(scene, start)]
    for first in range(0, len(chain), _LINKS_A_STEP):
        some = chain[first : first + _LINKS_A_STEP]
        passed = ", which is under ".join(f"{scene.colour(cell)} {cell}" for cell in some)
        so_far = counted(first + len(some), "step")
        steps.append(Step(f"That is under {passed}: {so_far} so far.", _spots(scene, *some)))
    steps.append(Step(f"Nothing covers {chain[-1]}, so it takes {counted(len(chain), 'step')}."))
    return template.ask(facts.integer(len(chain)), steps, row=start[0], column=start[1])


def _tally(scene: Scene, waves: list[list[Cell]], side: str) -> tuple[int, list[Step]]:
    total, steps = 0, []
    for wave in waves:
        last = "it" if not total else "those"
        total += len(wave)
        steps.append(Step(f"Just {side} {last}, and new: {listed(wave)}. That makes {total}.", _spots(scene, *wave)))
    return total, [*steps, Step(f"No other disc is {side} any of these, so the count is {total}.")]


def _ask_nearer_without(rng: Stream, scene: Scene, over: Links) -> Question:
    fewest, most = scene.counted
    # The plain count exceeds every answer, and so tells little of this one.
    starts = [cell for cell, count in _reach(over).items() if count > most + 1 and len(over[cell]) > 1]
    require(starts, "too_few_nearer")
    wanted = rng.randint(fewest, most)

    def take_one_away(start: Cell) -> tuple[Cell, Cell]:
        nearer = [cell for wave in _waves(over, start) for cell in wave]
        cut_off = _cut_off(over, start)
        fitting = (gone for gone in rng.shuffled(nearer) if len(nearer) - cut_off[gone] == wanted)
        gone = next(fitting, start)
        require(gone != start, "other_count_nearer")
        return start, gone

    start, gone = rng.retry(lambda: take_one_away(rng.choice(starts)), 30)
    total, steps = _tally(scene, _waves(over, start, gone), "in front of")
    steps = [_find(scene, start), Step(f"Leave out {gone}, and follow no overlap of it.", _spots(scene, gone)), *steps]
    return NEARER_WITHOUT.ask(
        facts.integer(total), steps, gone_row=gone[0], gone_column=gone[1], row=start[0], column=start[1]
    )


def ask(rng: Stream, scene: Scene) -> list[Question]:
    over, under = _overlaps(scene)
    lengths: dict[Cell, int] = {}
    for cell, covers in over.items():
        if not covers or (len(covers) == 1 and covers[0] in lengths):
            lengths[cell] = lengths[covers[0]] + 1 if covers else 0
    long = [cell for cell, steps in lengths.items() if scene.chain[0] <= steps <= scene.chain[1]]
    chained = rng.by_answer(long, lengths.__getitem__)
    followed = rng.by_answer([cell for cell in long if cell != chained], lengths.__getitem__)
    behind = _reach(dict(reversed(under.items())))
    front = rng.by_answer([c for c in behind if scene.counted[0] <= behind[c] <= scene.counted[1]], behind.__getitem__)
    farther, tally = _tally(scene, _waves(under, front), "behind")
    named = rng.choice(scene.order)
    covered = rng.by_answer([cell for cell in over if len(over[cell] + under[cell]) == 4], lambda cell: len(over[cell]))
    covers = over[covered]
    text = f"It is covered by {listed(covers) if covers else 'no disc'}, which makes {len(covers)}."
    return [
        COLOUR.ask(facts.label(scene.colour(named), COLOURS), [_find(scene, named)], row=named[0], column=named[1]),
        COVERS.ask(
            facts.integer(len(covers)),
            [_find(scene, covered), Step(text, _spots(scene, *covers))],
            row=covered[0],
            column=covered[1],
        ),
        _ask_chain(CHAIN, scene, over, chained),
        FARTHER.ask(facts.integer(farther), [_find(scene, front), *tally], row=front[0], column=front[1]),
        rng.retry(lambda: _ask_nearer_without(rng, scene, over), 3),
        _ask_chain(OPEN_CHAIN, scene, over, followed),
    ]


def glances(scene: Scene, question: Question) -> dict[str, str | float]:
    """Neither the first overlaps nor the uncovered discs may tell a count, nor may a disc's going be ignored."""
    if question.template in (COLOUR, COVERS):
        return {}
    over, _ = _overlaps(scene)
    row, column = (int(str(question.parameters[name])) for name in ("row", "column"))
    fronts = [cell for cell in over if not over[cell]]
    seen: dict[str, str | float] = {
        "covering discs": len(over[row, column]),
        "uncovered discs": len(fronts),
        "distance to an uncovered disc": round(min(math.dist(cell, (row, column)) for cell in fronts)),
    }
    if question.template is NEARER_WITHOUT:
        seen["count with the disc"] = sum(map(len, _waves(over, (row, column))))
    return seen
