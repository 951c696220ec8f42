"""The questions about shapes round a centre."""

from grip_datasets.generation import OPEN, Question, Stream, Template, facts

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


def _ask_sets(rng: Stream, scene: Scene) -> Question:
    kinds: dict[str, list[Shape]] = {}
    for shape in scene.shapes:
        for kind in (f"{shape.colour} shapes", f"{shape.form}s"):
            kinds.setdefault(kind, []).append(shape)
    order = ORDERS[scene.symmetry]
    sets = {kind: count_matched(alike, scene.symmetry, 1) // order for kind, alike in kinds.items()}
    kind = by_weighted_answer(rng, sets, sets.__getitem__, (7, 1, 1.5, 9, 20))
    return IN_SETS.ask(facts.integer(sets[kind]), kind=kind)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    state = facts.label("broken" if scene.broken else "intact", ("intact", "broken"))
    symmetry, spots = (
        facts.label(scene.symmetry, scene.choices),
        [complex(*at) for at in (scene.spot, *scene.other_spots)],
    )
    places: list[complex] = []
    for image in (image for spot in spots for image in images(scene.symmetry, spot)):
        if all(abs(image - place) > 1 for place in places):
            places.append(image)
    return [
        COUNT.ask(facts.integer(len(scene.shapes))),
        INTACT.ask(state),
        SYMMETRY.ask(symmetry),
        _ask_sets(rng, scene),
        TO_ADD.ask(facts.integer(len(places) - len(spots))),
        OPEN_SYMMETRY.ask({"state": state, "symmetry": symmetry}),
    ]
