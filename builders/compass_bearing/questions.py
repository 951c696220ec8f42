"""The questions about a map, with their solutions."""

from itertools import combinations

from grip_datasets.generation import (
    NAMED,
    OPEN,
    Fact,
    Point,
    Question,
    Spot,
    Step,
    Stream,
    Template,
    facts,
    listed,
    on,
    require,
)

from ..shared.geometry import angle_apart, bearing_of, towards
from .scenes import TOLERANCE, Scene, extreme_pair, from_journey_end, journey_end, north_south_pairs, plain_turns

EDGES = {"top": (1, 1), "bottom": (1, -1), "left": (0, 1), "right": (0, -1)}  # an axis, and the way inward along it
EDGE_LEAD = 30  # px by which the landmark nearest to an edge beats the next

_BEARINGS = "Bearings are measured in degrees clockwise from north, which the compass rose shows. "
BY_EDGE = Template("landmark_by_edge", 1, "Which landmark (blue dot) is nearest to the {edge} edge of the picture?")
NORTH_SOUTH = Template(
    "north_or_south",
    2,
    "Going by the compass rose, is landmark {first} farther north or farther south than landmark {second}?",
)
BEARING = Template("bearing", 3, _BEARINGS + "What is the bearing from landmark {start} to landmark {end}?")
TURN = Template(
    "turn",
    4,
    "You stand at landmark {at} facing landmark {first}, then turn the shorter way to face landmark {second}. To "
    "which side do you turn, and through what angle?",
)
JOURNEY = Template(
    "nearest_after_journey",
    5,
    _BEARINGS
    + "Suppose you leave landmark {start} on a bearing of {bearing} degrees and travel as far as the distance "
    "from {start} to {as_far_as}. Which landmark other than {start} is then nearest to you?",
)
OPEN_PAIR = {
    variant: Template(
        f"open_{variant}_pair",
        OPEN,
        f"Look at the landmarks and the compass rose: find the two landmarks that are {relation}, face from the "
        "alphabetically first of them to the other, and conclude with that pair and that bearing in degrees clockwise "
        "from north. Justify both by describing the distances that you compared and where north points, and give your "
        "confidence from 0 to 1.",
    )
    for variant, relation in (("closest", "closest together"), ("farthest", "farthest apart"))
}
OPEN_A_TO_B = Template(
    "open_bearing_a_to_b",
    OPEN,
    "Look at landmarks A and B and the compass rose: find north, face from A to B, and conclude with that bearing in "
    "degrees clockwise from north. Justify it by describing where north points and where B lies from A, and give your "
    "confidence from 0 to 1.",
)


TEMPLATES = (BY_EDGE, NORTH_SOUTH, BEARING, TURN, JOURNEY, *OPEN_PAIR.values(), OPEN_A_TO_B)


def _dots(scene: Scene, *names: str) -> list[Spot]:
    return on(NAMED["blue"], *(scene.landmarks[name] for name in names))


def find_north(rose: Point, north: float) -> Step:
    way = f"about {north:g} degrees clockwise from straight up" if north else "straight up"
    return Step(f"The rose shows that north is {way}.", on(NAMED["red"], towards(rose, north, 18)))


def _sight(scene: Scene, start: str, end: str) -> tuple[int, Step]:
    """A direction in the picture, whichever way north lies."""
    direction = round(bearing_of(scene.landmarks[start], scene.landmarks[end])) % 360
    text = f"From {start}, {end} lies about {direction} degrees clockwise from straight up."
    return direction, Step(text, _dots(scene, start, end))


def _take_bearing(scene: Scene, start: str, end: str) -> tuple[Fact, list[Step]]:
    direction, sighted = _sight(scene, start, end)
    bearing = (direction - scene.north) % 360
    working = f"{direction} - {scene.north:g}{' + 360' * (direction < scene.north)} = " if scene.north else ""
    result = Step(f"So the bearing from {start} to {end} is {working}{bearing:g} degrees.")
    return facts.angle(bearing, TOLERANCE), [find_north(scene.rose, scene.north), sighted, result]


def _ask_by_edge(rng: Stream, scene: Scene) -> Question:
    plain = {}
    for edge, (axis, inward) in EDGES.items():
        (least, nearest), (second, after), *_ = sorted((inward * at[axis], n) for n, at in scene.landmarks.items())
        if second - least >= EDGE_LEAD:
            plain[edge] = nearest, after
    require(plain, "no_landmark_stands_out")
    edge, (nearest, after) = rng.choice(list(plain.items()))
    step = Step(f"Coming in from the {edge} edge, the first dot is {nearest}, before {after}.", _dots(scene, nearest))
    return BY_EDGE.ask(facts.label(nearest, scene.landmarks), [step], edge=edge)


def _ask_north_or_south(rng: Stream, scene: Scene) -> Question:
    first, second = rng.choice(north_south_pairs(scene))
    bearing, steps = _take_bearing(scene, second, first)
    side = "north" if angle_apart(bearing.value, 0) < 90 else "south"
    steps.append(Step(f"That is within 90 degrees of {side}, so {first} is farther {side} than {second}."))
    return NORTH_SOUTH.ask(facts.label(side, ("north", "south")), steps, first=first, second=second)


def _ask_turn(rng: Stream, scene: Scene) -> Question:
    at, first, second, _ = rng.by_answer(plain_turns(scene), lambda turn: abs(turn[3]) // 20)
    (before, facing), (after, turned) = _sight(scene, at, first), _sight(scene, at, second)
    clockwise = (after - before) % 360
    side, angle = ("right", clockwise) if clockwise < 180 else ("left", 360 - clockwise)
    shorter = "That is the shorter way" if side == "right" else f"The other way is shorter, 360 - {clockwise} = {angle}"
    steps = [
        facing,
        turned,
        Step(f"Turning clockwise takes {after} - {before}{' + 360' * (after < before)} = {clockwise} degrees."),
        Step(f"{shorter}, so you turn {angle} degrees to the {side}."),
    ]
    turning = {"side": facts.label(side, ("left", "right")), "angle": facts.angle(angle, TOLERANCE)}
    return TURN.ask(turning, steps, at=at, first=first, second=second)


def _ask_journey(scene: Scene) -> Question:
    start, bearing, named = scene.journey.start, scene.journey.bearing, scene.journey.as_far_as
    (least, nearest), (more, runner_up), *_ = from_journey_end(scene)
    total, (x, y) = bearing + scene.north, journey_end(scene)
    working = f"{bearing} + {scene.north:g}{' - 360' * (total >= 360)} = " if scene.north else ""
    steps = [
        find_north(scene.rose, scene.north),
        Step(f"So you head {working}{total % 360:g} degrees clockwise from straight up."),
        Step(
            f"From {start} to {named} is about {_roughly(scene.distance(start, named))} pixels.",
            _dots(scene, start, named),
        ),
        Step(
            f"Going that far from {start} ends about {_roughly(x)} pixels from the left and {_roughly(y)} from the top."
        ),
        Step(
            f"Leaving out {start}, the nearest landmark there is {nearest}, about {_roughly(least)} pixels away. "
            f"The next is {runner_up}, at about {_roughly(more)}.",
            _dots(scene, nearest, runner_up),
        ),
    ]
    others = [name for name in scene.landmarks if name != start]
    return JOURNEY.ask(facts.label(nearest, others), steps, start=start, bearing=bearing, as_far_as=named)


def _ask_open(scene: Scene) -> Question:
    variant, pair = extreme_pair(scene)
    heading, steps = _take_bearing(scene, *pair)
    if variant not in OPEN_PAIR:
        return OPEN_A_TO_B.ask(heading, steps)
    ranked = sorted(
        combinations(scene.landmarks, 2), key=lambda two: scene.distance(*two), reverse=variant != "closest"
    )
    measured = [
        Step(f"{a} and {b} are about {scene.distance(a, b):.0f} pixels apart.", _dots(scene, a, b))
        for a, b in sorted(ranked[:3])
    ]
    rest = f"Every other pair is {'farther apart' if variant == 'closest' else 'closer'}. " * (len(ranked) > 3)
    chosen = Step(f"{rest}So the {variant} pair is {listed(pair)}.")
    key = {"pair": facts.subset(pair, scene.landmarks), "bearing": heading}
    return OPEN_PAIR[variant].ask(key, [*measured, chosen, *steps])


def _roughly(pixels: float) -> int:
    return 5 * round(pixels / 5)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    start, end = rng.sample(list(scene.landmarks), 2)
    return [
        _ask_by_edge(rng, scene),
        _ask_north_or_south(rng, scene),
        BEARING.ask(*_take_bearing(scene, start, end), start=start, end=end),
        _ask_turn(rng, scene),
        _ask_journey(scene),
        _ask_open(scene),
    ]
