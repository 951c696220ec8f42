"""Trains of meshing gears, compound ones in the long trains, with tooth counts and the driver's speed printed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from grip_datasets.generation import (
    INK,
    NAMED,
    OPEN,
    Canvas,
    Domain,
    Fact,
    Ladder,
    Point,
    Question,
    Stream,
    Template,
    arc_points,
    facts,
    require,
)

from .shared.gearing import (
    ADDENDUM_SHARE,
    DEDENDUM_SHARE,
    FINE_MODULE,
    MODULE,
    PLAIN_GEAR,
    Gear,
    grow_train,
    is_fixed,
    meshed,
    ratios,
)
from .shared.geometry import angle_apart, bearing_of, towards
from .shared.labels import Labeller
from .shared.placing import shift_into

LETTERS = "ABCDEFGH"
DRIVER_FILL, GEAR_FILL, UPPER_FILL = (252, 200, 120), (196, 212, 230), (176, 224, 170)
ADDENDUM, DEDENDUM = ADDENDUM_SHARE * MODULE, DEDENDUM_SHARE * MODULE
# One tooth, as (turn from its middle in pitches, height above the pitch circle).
TOOTH = ((-0.28, -DEDENDUM), (-0.215, 0), (-0.1, ADDENDUM), (0.1, ADDENDUM), (0.215, 0), (0.28, -DEDENDUM))
APART = 24  # px between the tips of gears that do not mesh
ARROW_GAP, ARROW_LENGTH = 20, 72
MARGIN = 30
LEAST_DEPTH = 0.6  # the share of a long train's gears that lie on the way to its farthest
PLAIN_RATIO = 1.06  # between a speed and what a shortcut gives for it


@dataclass(frozen=True)
class Settings:
    gears: tuple[int, int] = (3, 6)  # each wheel of a compound gear counts
    teeth: tuple[int, int] = (12, 32)
    width: tuple[int, int] = (740, 790)
    height: tuple[int, int] = (540, 580)
    lettered: int = 0  # if not 0, the train has compound gears, and only this many gears have a letter


@dataclass(frozen=True)
class Scene:
    width: int
    height: int
    gears: tuple[Gear, ...]
    driver: int
    rpm: int
    clockwise: bool


def sample(rng: Stream, settings: Settings) -> Scene:
    width, height = rng.randint(*settings.width), rng.randint(*settings.height)
    if settings.lettered:
        return _sample_long_train(rng, settings, width, height)
    count = rng.randint(*settings.gears)
    parents = {index: index - 1 for index in range(1, count)}
    if count > 3 and rng.chance():
        branch = rng.randint(3, count - 1)
        parents[branch] = rng.randint(1, branch - 2)
    letters, rpm = rng.shuffled(LETTERS[:count]), rng.randrange(20, 305, 5)
    teeth = rng.sample(range(settings.teeth[0], settings.teeth[1] + 1), count)

    def attempt() -> Scene:
        gears = [Gear(letters[0], teeth[0], (0, 0), rng.uniform(0, 360), None)]
        heading = rng.choice((90, 270))

        def next_gear() -> Gear:
            index = len(gears)
            parent = parents[index]
            spread = 85 if parent == index - 1 else 180
            gear = meshed(gears, parent, letters[index], teeth[index], heading + rng.uniform(-spread, spread))
            gaps = [math.dist(gear.centre, g.centre) - gear.radius - g.radius for g in gears if g is not gears[parent]]
            require(all(gap >= APART + 2 * ADDENDUM for gap in gaps), "gears_too_close")
            return gear

        while len(gears) < count:
            gears.append(rng.retry(next_gear, 20))
        reach = [towards(g.centre, b, g.radius + ADDENDUM) for g in gears for b in (0, 90, 180, 270)]
        x, y = shift_into(rng, reach, (MARGIN, MARGIN, width - MARGIN, height - MARGIN), 20)
        placed = tuple(replace(gear, centre=(gear.centre[0] + x, gear.centre[1] + y)) for gear in gears)
        # Some other gear must turn with the driver, or the question of direction would have one answer.
        drivers = [index for index in range(count) if sum(_turn_with(placed, index)) > 1]
        return Scene(width, height, placed, rng.choice(drivers), rpm, rng.chance())

    return rng.retry(attempt)


def _sample_long_train(rng: Stream, settings: Settings, width: int, height: int) -> Scene:
    count, rpm = rng.randint(*settings.gears), rng.randrange(20, 305, 5)

    def attempt() -> Scene:
        # The driver stands by the top or bottom edge, with room kept there for its arrow and speed.
        teeth, x, at_top = rng.randint(*settings.teeth), rng.uniform(70, width - 70), rng.chance()
        inset = 70 + FINE_MODULE * teeth / 2
        driver = Gear("", teeth, (x, inset if at_top else height - inset), rng.uniform(0, 360), None, FINE_MODULE)
        clear = (x, 40 if at_top else height - 40), 52
        gears = grow_train(rng, driver, count, (width, height), clear)
        routes = _routes(gears)
        plain = [i for i in range(1, count) if sum(gear.centre == gears[i].centre for gear in gears) == 1]
        farthest = max(plain, key=lambda index: len(routes[index]))
        require(len(routes[farthest]) >= LEAST_DEPTH * count, "train_too_bushy")
        require(sum(is_fixed(gears, gears[i]) for i in routes[farthest]) >= count // 7, "few_compound_gears")
        require(len(plain) >= settings.lettered, "few_plain_gears")
        chosen = [farthest, *rng.sample([index for index in plain if index != farthest], settings.lettered - 1)]
        for index, letter in zip(chosen, rng.shuffled(LETTERS[: settings.lettered]), strict=True):
            gears[index] = replace(gears[index], letter=letter)
        require(_plainly_differ(abs(ratios(gears)[farthest]), teeth / gears[farthest].teeth), "compound_gears_cancel")
        # The picture is cut to the train, which seldom fills the room that it grew in.
        discs = np.array([(*clear[0], clear[1] - MARGIN / 2), *((*gear.centre, gear.radius) for gear in gears)])
        low, high = (
            (discs[:, :2] - discs[:, 2:]).min(axis=0) - MARGIN,
            (discs[:, :2] + discs[:, 2:]).max(axis=0) + MARGIN,
        )
        placed = tuple(replace(gear, centre=tuple((gear.centre - low).tolist())) for gear in gears)
        across, down = np.ceil(high - low).astype(int).tolist()
        return Scene(across, down, placed, 0, rpm, rng.chance())

    return rng.retry(attempt)


def _routes(gears: Sequence[Gear]) -> list[list[int]]:
    """For each gear, the gears from the first one to it."""
    routes: list[list[int]] = []
    for index, gear in enumerate(gears):
        routes.append([index] if gear.parent is None else [*routes[gear.parent], index])
    return routes


def _plainly_differ(first: float, second: float) -> bool:
    return max(first / second, second / first) >= PLAIN_RATIO


def _is_long(scene: Scene) -> bool:
    return any(gear.upper for gear in scene.gears)


def _turn_with(gears: Sequence[Gear], driver: int) -> list[bool]:
    turns = ratios(gears)
    return [ratio * turns[driver] > 0 for ratio in turns]


def outline(gear: Gear) -> NDArray[np.float64]:
    turns, heights = np.tile(TOOTH, (gear.teeth, 1)).T
    bearings = np.radians(gear.phase + (turns + np.arange(gear.teeth).repeat(len(TOOTH))) * 360 / gear.teeth)
    offsets = (gear.radius + heights * (gear.module / MODULE)) * np.array([np.sin(bearings), -np.cos(bearings)])
    return np.asarray(offsets.T + gear.centre, np.float64)


def draw(scene: Scene) -> Canvas:
    canvas = Canvas(scene.width, scene.height)
    labeller = Labeller(canvas, clearance=8)
    for gear in sorted(scene.gears, key=lambda gear: gear.upper):
        fill = DRIVER_FILL if gear is scene.gears[scene.driver] else UPPER_FILL if gear.upper else GEAR_FILL
        canvas.polygon(outline(gear), fill, INK, 1.25)
        x, y = _label_spot(scene.gears, gear)
        letter_size, count_size, rise = (20, 18, 11) if gear.module == MODULE else (18, 16, 9)
        if gear.letter:
            canvas.text((x, y - rise), gear.letter, letter_size, bold=True)
        canvas.text((x, y + rise * bool(gear.letter)), str(gear.teeth), count_size)
        labeller.avoid_discs([gear.centre], gear.radius + ADDENDUM_SHARE * gear.module)
    _draw_drive(canvas, labeller, scene)
    return canvas


def _label_spot(gears: Sequence[Gear], gear: Gear) -> Point:
    """The middle, or on the large wheel of a compound gear its rim, above or below and away from what lies over it."""
    over = [
        g for g in gears if g.upper and not gear.upper and math.dist(g.centre, gear.centre) < g.radius + gear.radius
    ]
    if not over:
        return gear.centre
    small = next(other for other in over if other.centre == gear.centre)
    covered = [bearing_of(gear.centre, other.centre) for other in over if other is not small]
    bearing = max((0, 180), key=lambda side: min((angle_apart(side, other) for other in covered), default=0))
    return towards(gear.centre, bearing, (small.radius + gear.radius) / 2 - 1.5)


def _draw_drive(canvas: Canvas, labeller: Labeller, scene: Scene) -> None:
    """A curved arrow and the speed, on the side of the driver that has most room."""
    driver = scene.gears[scene.driver]
    orbit, others = driver.radius + ARROW_GAP, [gear for gear in scene.gears if gear is not driver]

    def room(bearing: float) -> float:
        x, y = spot = towards(driver.centre, bearing, orbit + 20)
        to_gears = (math.dist(spot, gear.centre) - gear.radius for gear in others)
        return min(x - 20, y + 15, scene.width - x - 20, scene.height - y + 15, *to_gears)

    if _is_long(scene):
        bearing = max((0, 180), key=room)
    else:
        bearing = max(range(0, 360, 15), key=room)
        require(room(bearing) >= 55, "no_room_for_arrow")
    turn = math.degrees(ARROW_LENGTH / orbit) / 2 * (1 if scene.clockwise else -1)
    arc = arc_points(driver.centre, orbit, bearing - turn - 90, bearing + 0.55 * turn - 90)
    canvas.line(arc, NAMED["red"], 3)
    canvas.arrow((arc[-1, 0], arc[-1, 1]), towards(driver.centre, bearing + turn, orbit), NAMED["red"], 3, 15)
    labeller.avoid_line(arc_points(driver.centre, orbit, bearing - turn - 90, bearing + turn - 90), 8)
    anchor = towards(driver.centre, bearing, orbit)
    labeller.write(anchor, f"{scene.rpm} rpm", [bearing], gaps=(14, 20, 26), size=20, colour=NAMED["red"], bold=False)


_DRIVER = "The orange gear is the driver, and the number under each letter is that gear's tooth count. "
COUNT = Template("gear_count", 1, "How many gears are in the picture?")
DIRECTION = Template(
    "gear_direction", 2, "The orange gear is the driver. Does gear {gear} turn the same way as it, or the opposite way?"
)
FASTEST = Template("fastest_gear", 3, _DRIVER + "Which gear, the driver included, makes the most turns per minute?")
SPEED = Template("gear_speed", 4, _DRIVER + "What is the speed of gear {gear}, in rpm, as a positive number?")
SWAPPED = Template(
    "speed_after_swap",
    5,
    _DRIVER + "Suppose gear {gear} and the driver swapped tooth counts, with the gears still meshing and the driver's "
    "rpm unchanged. What would the speed of gear {gear} be, in rpm, as a positive number?",
)
OPEN_TRAIN = Template(
    "open_gear_train",
    OPEN,
    "Follow the meshing teeth outward from the orange driver: track the direction at each contact, compare the "
    "printed tooth counts, and conclude with the gear that makes the most turns per minute, the driver included, and "
    "whether gear {gear} turns the same way as the driver or the opposite way. Justify both by describing the tooth "
    "counts and the chain of contacts that leads to {gear}, and give your confidence from 0 to 1.",
)


_LONG = (
    "The orange gear is the driver, and each number is the tooth count of the gear that it is printed on. Green gears "
    "lie in a layer above the others, and gears mesh only within a layer. A small green wheel centred on a large blue "
    "one is fixed to it, and the two turn together as a compound gear. "
)
TEETH = Template(
    "gear_teeth", 1, "The number under a gear's letter is its tooth count. How many teeth has gear {gear}?"
)
LONG_DIRECTION = Template(
    "compound_direction", 2, _LONG + "Does gear {gear} turn the same way as the driver, or the opposite way?"
)
WITH_DRIVER = Template("gears_with_driver", 3, _LONG + "Which lettered gears turn the same way as the driver?")
LONG_SPEED = Template("compound_speed", 4, _LONG + "What is the speed of gear {gear}, in rpm, as a positive number?")
REFITTED = Template(
    "speed_after_refit",
    5,
    _LONG + "Suppose the small wheel of every compound gear were replaced by one with {teeth} teeth, with the same "
    "gears still meshing and the driver's rpm unchanged. What would the speed of gear {gear} be, in rpm, as a positive "
    "number?",
)
OPEN_LONG = Template(
    "open_compound_train",
    OPEN,
    "Follow the meshing teeth outward from the orange driver, where green gears mesh only with green ones and a small "
    "green wheel turns with the large blue wheel under it: track the direction at each contact, work out the speeds "
    "from the printed tooth counts, and conclude with the speed of gear {gear} in rpm, as a positive number, and "
    "whether it turns the same way as the driver or the opposite way. Justify both by describing the compound "
    "gears and the chain of contacts that leads to {gear}, and give your confidence from 0 to 1.",
)


def _ask_long(rng: Stream, scene: Scene) -> list[Question]:
    gears, turns, routes = scene.gears, ratios(scene.gears), _routes(scene.gears)
    lettered = {gear.letter: index for index, gear in enumerate(gears) if gear.letter}
    by_distance = sorted(lettered, key=lambda letter: len(routes[lettered[letter]]))
    counted, farthest = rng.choice(by_distance), by_distance[-1]
    first, second = (rng.choice(by_distance[len(by_distance) // 2 :]) for _ in range(2))
    with_driver = facts.subset((letter for letter, index in lettered.items() if turns[index] > 0), sorted(lettered))
    speed, shafts = abs(turns[lettered[farthest]]), {gear.centre for gear in gears if is_fixed(gears, gear)}
    teeth = rng.choice((8, 9, 15, 16))
    refitted = [replace(gear, teeth=teeth) if gear.upper and gear.centre in shafts else gear for gear in gears]
    new_speed = abs(ratios(refitted)[lettered[farthest]])
    require(_plainly_differ(speed, new_speed), "refit_changes_nothing")

    def way(letter: str) -> Fact:
        return facts.label("same" if turns[lettered[letter]] > 0 else "opposite", ("same", "opposite"))

    def rpm(ratio: float) -> Fact:
        return facts.number(scene.rpm * abs(ratio), percent=2)

    return [
        TEETH.ask(facts.integer(gears[lettered[counted]].teeth), gear=counted),
        LONG_DIRECTION.ask(way(first), gear=first),
        WITH_DRIVER.ask(with_driver),
        LONG_SPEED.ask(rpm(speed), gear=farthest),
        REFITTED.ask(rpm(new_speed), gear=farthest, teeth=teeth),
        OPEN_LONG.ask({"speed": rpm(turns[lettered[second]]), "direction": way(second)}, gear=second),
    ]


def ask(rng: Stream, scene: Scene) -> list[Question]:
    if _is_long(scene):
        return _ask_long(rng, scene)
    driver, sides = scene.gears[scene.driver], _turn_with(scene.gears, scene.driver)
    ways = {gear.letter: "same" if side else "opposite" for gear, side in zip(scene.gears, sides, strict=True)}
    driven = [gear for gear in scene.gears if gear is not driver]
    first, second = (rng.by_answer([gear.letter for gear in driven], ways.__getitem__) for _ in range(2))
    timed, swapped = rng.sample(driven, 2)
    fastest = facts.label(min(scene.gears, key=lambda gear: gear.teeth).letter, sorted(ways))

    def way(letter: str) -> Fact:
        return facts.label(ways[letter], ("same", "opposite"))

    return [
        COUNT.ask(facts.integer(len(scene.gears))),
        DIRECTION.ask(way(first), gear=first),
        FASTEST.ask(fastest),
        SPEED.ask(facts.number(scene.rpm * driver.teeth / timed.teeth, percent=2), gear=timed.letter),
        SWAPPED.ask(facts.number(scene.rpm * swapped.teeth / driver.teeth, percent=2), gear=swapped.letter),
        OPEN_TRAIN.ask({"fastest_gear": fastest, "direction": way(second)}, gear=second),
    ]


def glances(scene: Scene, question: Question) -> dict[str, float]:
    """What a long train would give if every gear between were an idler."""
    lettered = {gear.letter: gear.teeth for gear in scene.gears if gear.letter}
    if question.template in (LONG_SPEED, REFITTED):
        return {"as if idlers": round(scene.rpm * scene.gears[0].teeth / lettered[str(question.parameters["gear"])], 1)}
    return {}


def _long(gears: int, lettered: int, width: int, height: int) -> Settings:
    return Settings(
        (gears - gears // 14, gears + gears // 14), PLAIN_GEAR, (width - 40, width), (height - 40, height), lettered
    )


def _layout(scene: Scene) -> str:
    if _is_long(scene):
        return "compound"
    return "chain" if all(gear.parent == index for index, gear in enumerate(scene.gears[1:])) else "branch"


DOMAIN = Domain(
    family="instruments_and_mechanics",
    standard=Settings(),
    hard=Settings(gears=(6, 8), teeth=(12, 26), width=(790, 830), height=(620, 660)),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(
        COUNT,
        DIRECTION,
        FASTEST,
        SPEED,
        SWAPPED,
        OPEN_TRAIN,
        TEETH,
        LONG_DIRECTION,
        WITH_DRIVER,
        LONG_SPEED,
        REFITTED,
        OPEN_LONG,
    ),
    conditions=lambda scene: {"layout": _layout(scene), "gears": len(scene.gears)},
    ladder=Ladder(
        "gears",
        lambda scene: len(scene.gears),
        below=(Settings(gears=(3, 4), teeth=(16, 32)), Settings(gears=(3, 5), teeth=(14, 32))),
        above=(_long(14, 4, 680, 560), _long(28, 6, 900, 720), _long(56, 8, 1180, 900)),
    ),
    glances=glances,
)
