"""The questions about shapes round a centre."""

import math
from collections import Counter
from collections.abc import Sequence

from grip_datasets.generation import (
    INK,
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

from ..shared.geometry import bearing_of
from ..shared.weighting import by_weighted_answer
from .rosette import ORDERS, Scene, Shape, count_matched, images

_PATTERN = (
    "The coloured shapes were laid out with mirror or rotational symmetry about the black centre dot, and at most one "
    "of them was then moved out of place. "
)
_HIGHEST = "For a rotation, take the highest order. "
COUNT = Template(
    "shape_count", 1, "How many coloured shapes are in the picture? Do not count the black dot or any black cross."
)
INTACT = Template("intact_or_broken", 2, _PATTERN + "Is the symmetry intact or broken?")
SYMMETRY = Template(
    "symmetry",
    3,
    _PATTERN + _HIGHEST + "A vertical mirror swaps left and right. With which symmetry were they laid out?",
)
IN_SETS = Template(
    "complete_sets_of_kind",
    4,
    _PATTERN + _HIGHEST + "A complete set is a shape together with all its images under that symmetry, each in its "
    "right place. How many complete sets of {kind} are there?",
)
TO_ADD = Template(
    "circles_to_add",
    5,
    _PATTERN + _HIGHEST + "Suppose a new grey circle is centred on every black cross. What is the fewest further grey "
    "circles that must be added so that the grey circles have that symmetry too?",
)
OPEN_SYMMETRY = Template(
    "open_state_and_symmetry",
    OPEN,
    "Look at the coloured shapes, which were laid out symmetrically about the black dot before at most one was moved: "
    "match like shapes across the vertical and horizontal lines and around the centre, check each against its "
    "partners, and conclude with whether the pattern is intact or broken and the symmetry it was laid out with, "
    "where a vertical mirror swaps left and right and a rotation takes its highest order. Justify both by describing "
    "which shapes map onto each other and any that is out of place, and give your confidence from 0 to 1.",
)
TEMPLATES = (COUNT, INTACT, SYMMETRY, IN_SETS, TO_ADD, OPEN_SYMMETRY)


_BEARINGS = "Give each place as degrees clockwise from straight up, and pixels from the centre."


def _on_shapes(scene: Scene, shapes: Sequence[Shape]) -> list[Spot]:
    x, y = scene.centre
    return [Spot(x + shape.at[0], y + shape.at[1], NAMED[shape.colour]) for shape in shapes]


def _where(places: Sequence[Point]) -> str:
    """Places that are equally far out share their distance."""
    bearings = sorted((round(bearing_of((0, 0), place)) % 360, math.hypot(*place)) for place in places)
    distances = [distance for _, distance in bearings]
    if max(distances) - min(distances) < 1:
        return f"about {listed(f'{bearing}°' for bearing, _ in bearings)}, {5 * round(distances[0] / 5)} px out"
    return "about " + listed(f"{bearing}° ({5 * round(distance / 5)} px)" for bearing, distance in bearings)


def _check_sets(scene: Scene) -> tuple[list[tuple[Shape, ...]], list[Step]]:
    """The complete sets, and the steps that find the symmetry from every set."""
    order, complete, spoilt, steps = ORDERS[scene.symmetry], [], [], [Step(_BEARINGS)]
    fit = {"vertical mirror": "mirror each other left to right", "horizontal mirror": "mirror each other top to bottom"}
    relation = fit.get(scene.symmetry, f"are {360 // order}° apart")
    for start in range(0, len(scene.shapes), order):
        shapes = scene.shapes[start : start + order]
        named = f"The {shapes[0].colour} {shapes[0].form}s at {_where([shape.at for shape in shapes])},"
        if count_matched(shapes, scene.symmetry, 1) == order:
            complete.append(shapes)
            steps.append(Step(f"{named} {relation}.", _on_shapes(scene, shapes)))
        else:
            spoilt.append(Step(f"{named} do not fit in that way: one is out of place.", _on_shapes(scene, shapes)))
    higher = ", and no higher order fits" if scene.symmetry in ("2-fold rotation", "3-fold rotation") else ""
    return complete, [*steps, *spoilt, Step(f"So the layout has a {scene.symmetry}{higher}.")]


def _kinds(shape: Shape) -> tuple[str, str]:
    return f"{shape.colour} shapes", f"{shape.form}s"


def _ask_sets(rng: Stream, scene: Scene, complete: list[tuple[Shape, ...]], steps: list[Step]) -> Question:
    kinds = dict.fromkeys(kind for shape in scene.shapes for kind in _kinds(shape))
    sets = {kind: [shapes for shapes in complete if kind in _kinds(shapes[0])] for kind in kinds}
    kind = by_weighted_answer(rng, sets, lambda kind: len(sets[kind]), (7, 1, 1.5, 9, 20))
    found = f"Among those, that makes {counted(len(sets[kind]), 'complete set')} of {kind}."
    spots = _on_shapes(scene, [shape for shapes in sets[kind] for shape in shapes])
    return IN_SETS.ask(facts.integer(len(sets[kind])), [*steps, Step(found, spots)], kind=kind)


def _ask_to_add(scene: Scene, to_symmetry: list[Step]) -> Question:
    crosses, steps, lacking = [scene.spot, *scene.other_spots], [], []
    while crosses:
        places = {(round(z.real, 2), round(z.imag, 2)) for z in images(scene.symmetry, complex(*crosses[0]))}
        marked = [cross for cross in crosses if any(math.dist(cross, place) <= 1 for place in places)]
        empty = [place for place in places if all(math.dist(cross, place) > 1 for cross in marked)]
        crosses = [cross for cross in crosses if cross not in marked]
        lacking.append(len(empty))
        named = (
            f"The crosses at {_where(marked)}, share a set that"
            if len(marked) > 1
            else f"The cross at {_where(marked)}, is in a set that"
        )
        needs = f"needs {len(empty)} more, at {_where(empty)}" if empty else "needs no more"
        spots = on(INK, *((scene.centre[0] + x, scene.centre[1] + y) for x, y in marked))
        steps.append(Step(f"{named} {needs}.", spots))
    adding = f"{' + '.join(map(str, lacking))} = " if len(lacking) > 1 else ""
    total = Step(f"That makes {adding}{counted(sum(lacking), 'circle')} to add.")
    return TO_ADD.ask(facts.integer(sum(lacking)), [*to_symmetry, *steps, total])


def ask(rng: Stream, scene: Scene) -> list[Question]:
    complete, to_symmetry = _check_sets(scene)
    is_intact = sum(map(len, complete)) == len(scene.shapes)
    state = facts.label("intact" if is_intact else "broken", ("intact", "broken"))
    verdict = Step(
        f"{'Every set is complete' if is_intact else 'One set is spoilt'}, so the symmetry is {state.value}."
    )
    symmetry, looks = facts.label(scene.symmetry, scene.choices), Counter(f"{s.colour} {s.form}" for s in scene.shapes)
    seen = listed(counted(count, look) for look, count in looks.items())
    tally = Step(f"There are {seen}: {len(scene.shapes)} shapes in all.", _on_shapes(scene, scene.shapes))
    return [
        COUNT.ask(facts.integer(len(scene.shapes)), [tally]),
        INTACT.ask(state, [*to_symmetry, verdict]),
        SYMMETRY.ask(symmetry, to_symmetry),
        _ask_sets(rng, scene, complete, to_symmetry),
        _ask_to_add(scene, to_symmetry),
        OPEN_SYMMETRY.ask({"state": state, "symmetry": symmetry}, [*to_symmetry, verdict]),
    ]
