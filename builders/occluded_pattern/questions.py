"""The questions about a pattern that a card partly hides."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from grip_datasets.generation import (
    NAMED,
    OPEN,
    Point,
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

from .scenes import CARD_COLOUR, KINDS, Scene, covered_by

_KINDS = "a full rectangular grid, a single ring or a filled triangle"
_PATTERN = f"The objects form one complete, evenly spaced pattern ({_KINDS}), and the grey card hides some of them. "
VISIBLE = Template(
    "visible_objects", 1, "How many coloured objects can be seen? Do not count any behind the grey card."
)
KIND = Template("pattern_kind", 2, _PATTERN + "Which kind of pattern is it?")
HIDDEN = Template("hidden_objects", 3, _PATTERN + "How many objects are behind the card?")
EITHER = Template(
    "under_card_or_outline",
    4,
    _PATTERN + "How many objects, seen or hidden, lie behind the card, inside the dashed outline, or both? Count each "
    "object once.",
)
MOVED = Template(
    "hidden_after_move", 5, _PATTERN + "If the card slid to the dashed outline, how many objects would it then hide?"
)
OPEN_PATTERN = Template(
    "open_hidden_objects",
    OPEN,
    "Look at the objects around the grey card, which hides part of one complete, evenly spaced pattern: work out "
    f"whether it is {_KINDS}, continue it behind the card, and conclude with the kind of pattern and the number of "
    "hidden objects. Justify both by describing the spacing that you see and where the hidden objects must lie, and "
    "give your confidence from 0 to 1.",
)
TEMPLATES = (VISIBLE, KIND, HIDDEN, EITHER, MOVED, OPEN_PATTERN)


def _on_objects(scene: Scene, places: Sequence[Point], hidden: Sequence[Point]) -> list[Spot]:
    return [Spot(*place, CARD_COLOUR if place in hidden else NAMED[scene.colour]) for place in places]


def _lines(scene: Scene) -> tuple[str, list[list[Point]]]:
    """A lattice by rows from the top, or by columns from the left where it is a triangle that points sideways."""
    columns, rows = defaultdict[int, list[Point]](list), defaultdict[int, list[Point]](list)
    for place in scene.places:
        columns[round(place[0] - scene.places[0][0])].append(place)
        rows[round(place[1] - scene.places[0][1])].append(place)
    name, lines = ("column", columns) if scene.kind == "triangle" and len(columns) < len(rows) else ("row", rows)
    return name, [line for _, line in sorted(lines.items())]


def _complete_lattice(scene: Scene, hidden: Sequence[Point]) -> tuple[Step, Step, list[Step], list[int]]:
    """What shows, which pattern that is, where it has gaps, and how many objects each gap hides."""
    name, lines = _lines(scene)
    shown, start = [place for place in scene.places if place not in hidden], "top" if name == "row" else "left"
    seen = [count for line in lines if (count := sum(place not in hidden for place in line))]
    counting = (
        f"From the {start}, {name} by {name}, the objects in view are {' + '.join(map(str, seen))} = {len(shown)}."
    )
    if scene.kind == "grid":
        lie, whole = "line up in rows and columns", f"a grid of {len(lines)} rows of {len(lines[0])}"
    else:
        lie, whole = f"lie in staggered {name}s", f"a triangle with {name}s of {listed(map(len, lines))}"
    kind = f"The objects {lie}, and the outer ones mark out {whole}, counting from the {start}."
    steps, gaps = [], []
    for number, line in enumerate(lines, 1):
        if behind := [place for place in line if place in hidden]:
            gaps.append(len(behind))
            shows = f"{name.capitalize()} {number} shows {len(line) - len(behind)} of its {len(line)}"
            text = f"{shows}, so the card hides {len(behind)}."
            steps.append(Step(text, on(CARD_COLOUR, *behind)))
    spots = _on_objects(scene, shown, hidden)
    return Step(counting, spots), Step(kind, spots), steps, gaps


def _complete_ring(scene: Scene, hidden: Sequence[Point]) -> tuple[Step, Step, list[Step], list[int]]:
    """As for a lattice. The places run clockwise."""
    total, places = len(scene.places), scene.places * 2
    shown = [number for number, place in enumerate(scene.places) if place not in hidden]
    steps, gaps = list[Step](), []
    for before, after in pairwise([*shown, shown[0] + total]):
        if behind := places[before + 1 : after]:
            gaps.append(len(behind))
            degrees = round(360 * (after - before) / total)
            gap = f"{'Another' if steps else 'A'} gap at the card spans about {degrees} degrees"
            steps.append(
                Step(f"{gap}. That is {after - before} spacings, so it hides {len(behind)}.", on(CARD_COLOUR, *behind))
            )
    spots = _on_objects(scene, [places[number] for number in shown], hidden)
    kind = (
        f"The objects lie on one circle, so they form a ring. Neighbours are about {round(360 / total)} degrees apart."
    )
    return (
        Step(f"Going once round the circle, {len(shown)} objects are in view.", spots),
        Step(kind, spots),
        steps,
        gaps,
    )


def ask(rng: Stream, scene: Scene) -> list[Question]:
    hidden, outlined = covered_by(scene, scene.card), covered_by(scene, scene.outline)
    counting, naming, at_gaps, gaps = (_complete_ring if scene.kind == "ring" else _complete_lattice)(scene, hidden)
    adding = f"{' + '.join(map(str, gaps))} = " if len(gaps) > 1 else ""
    to_hidden = [naming, *at_gaps, Step(f"In all, the card hides {adding}{counted(sum(gaps), 'object')}.")]
    both, seen = [place for place in outlined if place in hidden], [place for place in outlined if place not in hidden]
    in_view = Step(f"The dashed outline encloses {counted(len(seen), 'object')} in view.", _on_objects(scene, seen, ()))
    still = Step(f"It also encloses {len(both)} of the places behind the card.", on(CARD_COLOUR, *both))
    either = Step(
        f"Those behind the card are counted already: {len(hidden)} + {len(seen)} = {len(hidden) + len(seen)}."
    )
    moved = Step(f"There the card would hide {len(seen)} + {len(both)} = {len(outlined)}.")
    kind, behind = facts.label(scene.kind, KINDS), facts.integer(sum(gaps))
    return [
        VISIBLE.ask(facts.integer(len(counting.spots)), [counting]),
        KIND.ask(kind, [naming]),
        HIDDEN.ask(behind, to_hidden),
        EITHER.ask(facts.integer(len(hidden) + len(seen)), [*to_hidden, in_view, either]),
        MOVED.ask(facts.integer(len(outlined)), [naming, *at_gaps, in_view, still, moved]),
        OPEN_PATTERN.ask({"pattern": kind, "hidden_objects": behind}, to_hidden),
    ]
