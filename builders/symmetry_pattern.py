"""Shapes about a marked centre with one mirror line or one order of rotation, and sometimes one shape out of place."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from grip_datasets.drawing.canvas import Canvas, Point
from grip_datasets.drawing.palette import GRID, INK, NAMED
from grip_datasets.generation.domain import Domain
from grip_datasets.generation.randomness import Stream, require
from grip_datasets.records import facts
from grip_datasets.records.questions import OPEN, Question, Template

from .shared.geometry import regular_polygon

ORDERS = {
    "vertical mirror": 2,
    "horizontal mirror": 2,
    "2-fold rotation": 2,
    "3-fold rotation": 3,
    "4-fold rotation": 4,
    "6-fold rotation": 6,
}
COLOURS = ("red", "orange", "green", "blue", "purple")
# Sides and radius, for about equal areas. A circle has no sides.
FORMS = {"circle": (0, 16), "triangle": (3, 21), "square": (4, 20)}
NEAREST, FARTHEST, SPACING = 56, 236, 48
RINGS = (60, 120, 180, 240)


@dataclass(frozen=True)
class Settings:
    shapes: tuple[int, int] = (4, 18)
    displacement: tuple[float, float] = (34, 54)
    slack: float = 26  # any other symmetry must fail by more than this many px


@dataclass(frozen=True)
class Shape:
    form: str
    colour: str
    at: Point  # from the centre
    turn: float


@dataclass(frozen=True)
class Scene:
    width: int
    height: int
    centre: Point
    symmetry: str
    shapes: tuple[Shape, ...]
    broken: bool
    spot: Point


def sample(rng: Stream, settings: Settings) -> Scene:
    symmetry, broken = rng.choice(list(ORDERS)), rng.chance()
    order = ORDERS[symmetry]
    sets = rng.randint(max(2, math.ceil(settings.shapes[0] / order)), settings.shapes[1] // order)
    # The spot lies on a guide line equally often under every symmetry, but only a mirror's own line changes the answer.
    line = rng.choice(("vertical", "horizontal", "neither"))
    shapes, spot = rng.retry(lambda: _sample_pattern(rng, settings, symmetry, sets, broken, line))
    width, height = rng.randint(560, 620), rng.randint(560, 620)
    centre = (width // 2 + rng.randint(-10, 10), height // 2 + rng.randint(-10, 10))
    return Scene(width, height, centre, symmetry, shapes, broken, spot)


def _sample_pattern(
    rng: Stream, settings: Settings, symmetry: str, sets: int, broken: bool, line: str
) -> tuple[tuple[Shape, ...], Point]:
    spot = rng.retry(lambda: _sample_spot(rng, line))
    taken = images(symmetry, spot)
    colours, shapes = rng.sample(COLOURS, 2), []
    for _ in range(sets):
        places = rng.retry(lambda: _sample_set(rng, symmetry, taken), 30)
        taken.extend(places)
        form, colour, turn = rng.choice(list(FORMS)), rng.choice(colours), rng.uniform(0, 360)
        for step, place in enumerate(places):
            shapes.append(Shape(form, colour, _point(place), _turn_of_image(symmetry, turn, step)))
    require("mirror" in symmetry or not _has_mirror(shapes, settings.slack), "nearly_mirrored")
    if broken:
        moved = rng.randrange(len(shapes))
        shapes[moved] = rng.retry(lambda: _displace(rng, settings, symmetry, shapes[moved], taken), 20)
    for other, order in ORDERS.items():
        implied = other == symmetry or ("fold" in other and "fold" in symmetry and ORDERS[symmetry] % order == 0)
        rival = not implied and count_matched(shapes, other, settings.slack) >= max(1, len(shapes) - order)
        require(not rival, "second_symmetry")
    return tuple(shapes), _point(spot)


def _sample_spot(rng: Stream, line: str) -> complex:
    reach = rng.uniform(NEAREST + 20, FARTHEST - 20) * rng.sign()
    if line != "neither":
        return complex(0, reach) if line == "vertical" else complex(reach, 0)
    spot = cmath.rect(reach, rng.uniform(0, math.pi))
    require(min(abs(spot.real), abs(spot.imag)) >= SPACING / 2, "spot_near_line")
    return spot


def _sample_set(rng: Stream, symmetry: str, taken: Sequence[complex]) -> list[complex]:
    places = images(symmetry, cmath.rect(math.sqrt(rng.uniform(NEAREST**2, FARTHEST**2)), rng.uniform(0, math.tau)))
    require(all(abs(places[0] - other) >= SPACING for other in [*places[1:], *taken]), "crowded")
    return places


def _displace(rng: Stream, settings: Settings, symmetry: str, shape: Shape, taken: Sequence[complex]) -> Shape:
    home = complex(*shape.at)
    place = home + cmath.rect(rng.uniform(*settings.displacement), rng.uniform(0, math.tau))
    require(NEAREST <= abs(place) <= FARTHEST, "out_of_bounds")
    require(all(abs(place - other) >= SPACING for other in taken if abs(other - home) > 1), "crowded")
    # On a mirror line the shape would be its own image, and so a complete set.
    require(abs(place - images(symmetry, place)[1]) >= SPACING, "moved_onto_mirror")
    return replace(shape, at=_point(place))


def images(symmetry: str, place: complex) -> list[complex]:
    """The place itself, then everywhere that the symmetry takes it."""
    if "mirror" in symmetry:
        return [place, -place.conjugate() if symmetry == "vertical mirror" else place.conjugate()]
    return [place * cmath.rect(1, math.tau * step / ORDERS[symmetry]) for step in range(ORDERS[symmetry])]


def _turn_of_image(symmetry: str, turn: float, step: int) -> float:
    if "mirror" in symmetry and step:
        return -turn if symmetry == "vertical mirror" else 180 - turn
    return turn + 360 * step / ORDERS[symmetry]


def _places_by_look(shapes: Sequence[Shape]) -> list[list[complex]]:
    groups: dict[tuple[str, str], list[complex]] = {}
    for shape in shapes:
        groups.setdefault((shape.form, shape.colour), []).append(complex(*shape.at))
    return list(groups.values())


def count_matched(shapes: Sequence[Shape], symmetry: str, slack: float) -> int:
    """How many shapes have one of their own form and colour near each of their images."""
    return sum(
        all(any(abs(image - other) <= slack for other in alike) for image in images(symmetry, place)[1:])
        for alike in _places_by_look(shapes)
        for place in alike
    )


def _has_mirror(shapes: Sequence[Shape], slack: float) -> bool:
    """Whether a line through the centre, at any angle, nearly mirrors the pattern."""
    groups = _places_by_look(shapes)
    outermost, partners = max(((place, alike) for alike in groups for place in alike), key=lambda pair: abs(pair[0]))
    flips = (cmath.rect(1, cmath.phase(outermost * partner)) for partner in partners)
    return any(
        all(any(abs(flip * p.conjugate() - q) <= slack for q in alike) for alike in groups for p in alike)
        for flip in flips
    )


def _point(place: complex) -> Point:
    return round(place.real, 2), round(place.imag, 2)


def draw(scene: Scene) -> Canvas:
    canvas = Canvas(scene.width, scene.height)
    x, y = scene.centre
    for radius in RINGS:
        canvas.circle(scene.centre, radius, outline=GRID, width=1.2)
    reach = RINGS[-1] + 22
    canvas.segments([((x - reach, y), (x + reach, y)), ((x, y - reach), (x, y + reach))], GRID, 2)
    canvas.circle(scene.centre, 4.5, INK)
    for shape in scene.shapes:
        at, (sides, radius) = (x + shape.at[0], y + shape.at[1]), FORMS[shape.form]
        if sides:
            canvas.polygon(regular_polygon(at, radius, sides, shape.turn), NAMED[shape.colour])
        else:
            canvas.circle(at, radius, NAMED[shape.colour])
    x, y = x + scene.spot[0], y + scene.spot[1]
    canvas.segments([((x - 7, y - 7), (x + 7, y + 7)), ((x - 7, y + 7), (x + 7, y - 7))], INK, 3)
    return canvas


_PATTERN = (
    "The coloured shapes were laid out with mirror or rotational symmetry about the black centre dot, and at most one "
    "of them was then moved out of place. "
)
_HIGHEST = "For a rotation, take the highest order. "
COUNT = Template(
    "shape_count", 1, "How many coloured shapes are in the picture? Do not count the black dot or the black cross."
)
INTACT = Template("intact_or_broken", 2, _PATTERN + "Is the symmetry intact or broken?")
SYMMETRY = Template(
    "symmetry",
    3,
    _PATTERN + _HIGHEST + "A vertical mirror swaps left and right. With which symmetry were they laid out?",
)
IN_SETS = Template(
    "shapes_in_complete_sets",
    4,
    _PATTERN + _HIGHEST + "A complete set is a shape together with all its images under that symmetry, each in its "
    "right place. How many shapes belong to complete sets?",
)
TO_ADD = Template(
    "shapes_to_add",
    5,
    _PATTERN + _HIGHEST + "Suppose a new circle is centred on the black cross. How many more circles must be added so "
    "that it has all its images under that symmetry? A circle that is its own image needs none.",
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


def ask(rng: Stream, scene: Scene) -> list[Question]:
    state = facts.label("broken" if scene.broken else "intact", ("intact", "broken"))
    symmetry, order = facts.label(scene.symmetry, ORDERS), ORDERS[scene.symmetry]
    new_places = set(map(_point, images(scene.symmetry, complex(*scene.spot))))
    return [
        COUNT.ask(facts.integer(len(scene.shapes))),
        INTACT.ask(state),
        SYMMETRY.ask(symmetry),
        IN_SETS.ask(facts.integer(len(scene.shapes) - order * scene.broken)),
        TO_ADD.ask(facts.integer(len(new_places) - 1)),
        OPEN_SYMMETRY.ask({"state": state, "symmetry": symmetry}),
    ]


DOMAIN = Domain(
    family="transformations_and_induction",
    standard=Settings(),
    hard=Settings(shapes=(12, 24), displacement=(20, 30), slack=18),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(COUNT, INTACT, SYMMETRY, IN_SETS, TO_ADD, OPEN_SYMMETRY),
    conditions=lambda scene: {"symmetry": scene.symmetry, "state": "broken" if scene.broken else "intact"},
)
