"""Samples and draws a map."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations, permutations

from grip_datasets.generation import (
    MUTED,
    NAMED,
    PAPER,
    Canvas,
    Point,
    Rejected,
    Stream,
    mix,
    require,
)

from ..shared.geometry import angle_apart, bearing_of, towards
from ..shared.labels import Labeller, fanning_from

LETTERS = "ABCDEFGH"
TOLERANCE = 10
FRAME, MARGIN = 14, 56
ROSE_RADIUS, ROSE_FACE = 70, (238, 232, 214)
DOT_RADIUS = 7
LEAST_LEAD = 1.05  # the closest or farthest pair is asked for only when it leads the runner-up by this ratio


@dataclass(frozen=True)
class Settings:
    landmarks: tuple[int, int] = (3, 6)  # fewest and most landmarks
    least_apart: float = 85  # px between two landmarks
    nearest_lead: float = 50  # px by which the landmark nearest to the journey's end beats the next
    north_up: float = 0.5  # the share of maps that are not turned


@dataclass(frozen=True)
class Journey:
    start: str
    bearing: int
    as_far_as: str


@dataclass(frozen=True)
class Scene:
    width: int
    height: int
    rose: Point
    north: float  # clockwise from straight up
    landmarks: Mapping[str, Point]
    journey: Journey

    def bearing(self, start: str, end: str) -> float:
        return (bearing_of(self.landmarks[start], self.landmarks[end]) - self.north) % 360

    def distance(self, start: str, end: str) -> float:
        return math.dist(self.landmarks[start], self.landmarks[end])


def sample(rng: Stream, settings: Settings) -> Scene:
    width, height = rng.randint(640, 700), rng.randint(560, 620)
    inset = FRAME + 12 + ROSE_RADIUS
    rose = (rng.choice((inset, width - inset)), rng.choice((inset, height - inset)))
    north, count = 0 if rng.chance(settings.north_up) else rng.randint(25, 335), rng.randint(*settings.landmarks)
    # The landmark that gives the journey its length is the answer no more often than any other.
    bearing, ends_at_named = rng.randrange(0, 360, 5), rng.chance(1 / (count - 1))

    def attempt() -> Scene:
        places = _scatter(rng, count, width, height, rose, settings.least_apart)
        landmarks = dict(zip(LETTERS, rng.shuffled(places), strict=False))
        for start, named in rng.shuffled(permutations(landmarks, 2)):
            scene = Scene(width, height, rose, north, landmarks, Journey(start, bearing, named))
            x, y = journey_end(scene)
            (least, nearest), (runner_up, _), *_ = from_journey_end(scene)
            plain = least <= 130 and runner_up >= max(1.3 * least, least + settings.nearest_lead)
            if (
                plain
                and FRAME < x < width - FRAME
                and FRAME < y < height - FRAME
                and (nearest == named) == ends_at_named
            ):
                break
        else:
            raise Rejected("no_plain_journey")
        require(plain_turns(scene) and north_south_pairs(scene), "landmarks_in_line")
        return scene

    return rng.retry(attempt)


def _scatter(rng: Stream, count: int, width: int, height: int, rose: Point, least_apart: float) -> list[Point]:
    places: list[Point] = []

    def one_more() -> Point:
        place = rng.uniform(MARGIN, width - MARGIN), rng.uniform(MARGIN, height - MARGIN)
        require(math.dist(place, rose) >= ROSE_RADIUS + 50, "landmark_on_rose")
        require(all(math.dist(place, other) >= least_apart for other in places), "landmarks_too_close")
        return place

    while len(places) < count:
        places.append(rng.retry(one_more))
    return places


def journey_end(scene: Scene) -> Point:
    journey = scene.journey
    length = scene.distance(journey.start, journey.as_far_as)
    return towards(scene.landmarks[journey.start], scene.north + journey.bearing, length)


def from_journey_end(scene: Scene) -> list[tuple[float, str]]:
    end = journey_end(scene)
    return sorted((math.dist(end, at), name) for name, at in scene.landmarks.items() if name != scene.journey.start)


def north_south_pairs(scene: Scene) -> list[tuple[str, str]]:
    return [(a, b) for a, b in permutations(scene.landmarks, 2) if angle_apart(scene.bearing(a, b), 90, 180) >= 20]


def plain_turns(scene: Scene) -> list[tuple[str, str, str, float]]:
    """Standpoint, first and second target, and the clockwise turn, wherever the shorter side is plain."""
    turns = [
        (at, first, second, (scene.bearing(at, second) - scene.bearing(at, first) + 180) % 360 - 180)
        for at, first, second in permutations(scene.landmarks, 3)
    ]
    return [turn for turn in turns if 20 <= abs(turn[3]) <= 160]


def extreme_pair(scene: Scene) -> tuple[str, tuple[str, str]]:
    """Which open question the map supports, and the pair that it is about."""
    pairs = sorted(combinations(scene.landmarks, 2), key=lambda pair: scene.distance(*pair))
    lengths = [scene.distance(*pair) for pair in pairs]
    if lengths[1] > LEAST_LEAD * lengths[0]:
        return "closest", pairs[0]
    if lengths[-1] > LEAST_LEAD * lengths[-2]:
        return "farthest", pairs[-1]
    return "a_to_b", ("A", "B")


def draw(scene: Scene) -> Canvas:
    canvas = Canvas(scene.width, scene.height)
    frame = (FRAME, FRAME, scene.width - FRAME, scene.height - FRAME)
    canvas.rectangle(frame, outline=mix(MUTED, PAPER, 0.3), width=2, radius=8)
    draw_rose(canvas, scene.rose, scene.north)
    labeller = Labeller(canvas, bounds=frame)
    labeller.avoid_discs([scene.rose], ROSE_RADIUS + 8)
    labeller.avoid_discs(list(scene.landmarks.values()), DOT_RADIUS)
    for letter, place in scene.landmarks.items():
        canvas.circle(place, DOT_RADIUS, NAMED["blue"])
        labeller.write(place, letter, fanning_from(45, 45), gaps=(13,), rivals=scene.landmarks.values(), size=22)
    return canvas


def draw_rose(canvas: Canvas, centre: Point, north: float) -> None:
    canvas.circle(centre, ROSE_RADIUS, ROSE_FACE, mix(MUTED, PAPER, 0.3), 1.5)
    for quarter, letter in enumerate("NESW"):
        bearing = north + 90 * quarter
        kite = [
            centre,
            towards(centre, bearing - 45, 11),
            towards(centre, bearing, 42),
            towards(centre, bearing + 45, 11),
        ]
        canvas.polygon(kite, mix(MUTED, PAPER, 0.3) if quarter else NAMED["red"])
        canvas.text(towards(centre, bearing, 56), letter, 16, bold=not quarter)
