"""Shapes about a marked centre with one mirror line or one order of rotation, and sometimes one shape out of place."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from grip_datasets.generation import GRID, INK, NAMED, Canvas, Point, Stream, require

from ..shared.geometry import regular_polygon

ORDERS = {
    "vertical mirror": 2,
    "horizontal mirror": 2,
    "2-fold rotation": 2,
    "3-fold rotation": 3,
    "4-fold rotation": 4,
    "6-fold rotation": 6,
}
_TURNS = {name: [cmath.rect(1, math.tau * step / order) for step in range(order)] for name, order in ORDERS.items()}
COLOURS = ("red", "orange", "green", "blue", "purple")
# Sides and radius, for about equal areas. A circle has no sides.
FORMS = {"circle": (0, 16), "triangle": (3, 21), "square": (4, 20)}
NEAREST, FARTHEST, SPACING = 56, 236, 48
MOST_CROSSES = 5
RINGS = (60, 120, 180, 240)


@dataclass(frozen=True)
class Settings:
    shapes: tuple[int, int] = (4, 18)  # fewest and most shapes
    displacement: tuple[float, float] = (34, 54)  # px by which a shape out of place has moved
    slack: float = 26  # any other symmetry must fail by more than this many px
    symmetries: tuple[str, ...] = tuple(ORDERS)  # those that a pattern may have
    to_add: tuple[int, int] = (1, 5)  # circles that level 5 needs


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
    other_spots: tuple[Point, ...] = ()
    choices: tuple[str, ...] = tuple(ORDERS)  # the symmetries that its rung draws from


def sample(rng: Stream, settings: Settings) -> Scene:
    symmetry, broken = rng.choice(settings.symmetries), rng.chance()
    order, to_add = ORDERS[symmetry], rng.randint(*settings.to_add)
    sets = rng.randint(max(2, math.ceil(settings.shapes[0] / order)), max(2, settings.shapes[1] // order))
    shapes, spots = rng.retry(lambda: _sample_pattern(rng, settings, symmetry, sets, broken, to_add))
    width, height = rng.randint(560, 620), rng.randint(560, 620)
    centre = (width // 2 + rng.randint(-10, 10), height // 2 + rng.randint(-10, 10))
    return Scene(width, height, centre, symmetry, shapes, broken, spots[0], spots[1:], settings.symmetries)


def _sample_pattern(
    rng: Stream, settings: Settings, symmetry: str, sets: int, broken: bool, to_add: int
) -> tuple[tuple[Shape, ...], tuple[Point, ...]]:
    spots, taken = _sample_spots(rng, symmetry, to_add)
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
        # A rival leaves at most one set unmatched, so the search stops at the next shape that is.
        unmatched = islice(_unmatched(shapes, other, settings.slack), order + 1)
        rival = not implied and len(list(unmatched)) <= min(order, len(shapes) - 1)
        require(not rival, "second_symmetry")
    return tuple(shapes), tuple(map(_point, spots))


def _sample_spots(rng: Stream, symmetry: str, to_add: int) -> tuple[list[complex], list[complex]]:
    """Crosses that lack `to_add` of their images, and every place in their sets. Some are images of one another."""
    order = ORDERS[symmetry]
    fewest = math.ceil(to_add / (order - 1))
    sets = rng.choice([sets for sets in range(fewest, fewest + 3) if sets * order - to_add <= MOST_CROSSES] or [fewest])
    taken: list[complex] = []
    for _ in range(sets):
        taken.extend(rng.retry(lambda: _sample_set(rng, symmetry, taken), 30))
    others = [place for step, place in enumerate(taken) if step % order]
    return taken[::order] + rng.sample(others, len(others) - to_add), taken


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
    return [place * turn for turn in _TURNS[symmetry]]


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
    return len(shapes) - len(list(_unmatched(shapes, symmetry, slack)))


def _unmatched(shapes: Sequence[Shape], symmetry: str, slack: float) -> Iterator[complex]:
    return (
        place
        for alike in _places_by_look(shapes)
        for place in alike
        if any(min([abs(image - other) for other in alike]) > slack for image in images(symmetry, place)[1:])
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
    for across, down in (scene.spot, *scene.other_spots):
        x, y = scene.centre[0] + across, scene.centre[1] + down
        canvas.segments([((x - 7, y - 7), (x + 7, y + 7)), ((x - 7, y + 7), (x + 7, y - 7))], INK, 3)
    return canvas


def conditions(scene: Scene) -> dict[str, str | float]:
    return {"symmetry": scene.symmetry, "state": "broken" if scene.broken else "intact", "faults": int(scene.broken)}
