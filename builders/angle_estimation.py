"""One marked angle, two lettered angles, or a triangle with its three angles marked."""

import math
from dataclasses import dataclass
from itertools import combinations, permutations

from grip_datasets.generation import (
    INK,
    NAMED,
    OPEN,
    PAPER,
    Box,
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
    mix,
    require,
)

from .shared.geometry import towards
from .shared.labels import Labeller, fanning_from
from .shared.placing import shift_into, shifted

LETTERS = "ABCDEFGH"
CLASSES = ("acute", "obtuse", "reflex")
TOLERANCE = 10
MARGIN = 44
ARC_COLOUR = NAMED["blue"]


@dataclass(frozen=True)
class Settings:
    least_gap: int = 12  # degrees between two angles that are compared, and from a class boundary
    most_difference: int = 95
    rays: tuple[int, int] = (100, 150)
    most_angles: int = 3


@dataclass(frozen=True)
class Angle:
    """It opens clockwise from the ray at the bearing `start`."""

    letter: str
    vertex: Point
    start: float
    size: float
    rays: tuple[float, float]
    arc: float

    @property
    def path(self) -> list[Point]:
        first, second = self.rays
        return [
            towards(self.vertex, self.start, first),
            self.vertex,
            towards(self.vertex, self.start + self.size, second),
        ]


@dataclass(frozen=True)
class Scene:
    width: int
    height: int
    angles: tuple[Angle, ...]  # three angles are the corners of one triangle
    change: str  # "doubled" or "halved"
    overtakes: bool = False  # whether the change reverses a comparison
    bound: int = 90  # the degrees that a lone angle is compared with after the change


def sample(rng: Stream, settings: Settings) -> Scene:
    width, height = rng.randint(740, 790), rng.randint(500, 530)
    box = (MARGIN, MARGIN, width - MARGIN, height - MARGIN)
    count, change, overtakes = rng.randint(1, settings.most_angles), rng.choice(("doubled", "halved")), rng.chance()
    if count == 1:
        size, change, bound = _single_size(rng, settings.least_gap)
        return Scene(width, height, (_place_angle(rng, "", size, settings.rays, 1.4, box),), change, bound=bound)
    letters = rng.sample(LETTERS, count)
    # The open question's answer comes first: a pair's difference, or a triangle's largest angle. Only in the upper half
    # of its range are two angles so unequal that a doubling or halving leaves them in order.
    least, most = ((settings.least_gap, settings.most_difference), (60 + max(12, settings.least_gap), 132))[count - 2]
    middle = (least + most) // 2
    span = (least, middle) if overtakes else (middle + 1, most)
    sizes = rng.retry(lambda: _compared_sizes(rng, settings.least_gap, count, span, change, overtakes))
    if count == 3:
        return Scene(width, height, rng.retry(lambda: _place_triangle(rng, letters, sizes, box)), change, overtakes)
    halves = ((MARGIN, MARGIN, width / 2 - 24, box[3]), (width / 2 + 24, MARGIN, box[2], box[3]))
    angles = (_place_angle(rng, letters[i], sizes[i], settings.rays, 1, halves[i]) for i in (0, 1))
    return Scene(width, height, tuple(angles), change, overtakes)


def _single_size(rng: Stream, gap: int) -> tuple[int, str, int]:
    """A size, a change and a bound. The bound comes first, and the size lies a plain step to either side of it."""
    spans = (16, 90 - gap), (90 + gap, 180 - 3 * gap // 2), (180 + 3 * gap // 2, 335)
    level, side = 10 * rng.randint(*rng.choice(((4, 8), (10, 17), (20, 31)))), rng.sign()
    change = "doubled" if level < 180 and rng.chance(0.75) else "halved"
    sizes = [size for low, high in spans for size in range(low, high + 1) if side * (size - level) >= 16]
    return rng.choice(sorted(sizes, key=lambda size: abs(size - level))[:22]), change, round(_changed(level, change))


def _compared_sizes(
    rng: Stream, gap: int, count: int, span: tuple[int, int], change: str, overtakes: bool
) -> list[int]:
    drawn = rng.randint(*span)
    if count == 2:
        fitting = [[small, small + drawn] for small in range(18, 163 - drawn)]
    else:
        smallest = range(max(16, 180 - 2 * drawn + gap), (180 - drawn - gap) // 2 + 1)
        fitting = [[small, 180 - drawn - small, drawn] for small in smallest]
    fair = [s for s in fitting if any(_is_fair_change(a, b, change, overtakes) for a, b in permutations(s, 2))]
    require(fair, "no_plain_counterfactual")
    return rng.shuffled(rng.choice(fair))


def _is_fair_change(size: float, other: float, change: str, overtakes: bool) -> bool:
    """The change moves the angle toward the other one, and ends plainly on the wanted side of it."""
    after = _changed(size, change)
    moves_toward = (size < other) == (change == "doubled")
    return moves_toward and abs(after - other) >= 12 and ((after > other) != (size > other)) == overtakes


def _changed(size: float, change: str) -> float:
    return size * 2 if change == "doubled" else size / 2


def _place_angle(rng: Stream, letter: str, size: int, rays: tuple[int, int], scale: float, box: Box) -> Angle:
    lengths = (scale * rng.uniform(*rays), scale * rng.uniform(*rays))
    start, arc = rng.uniform(0, 360), rng.uniform(36, 50)
    outline = [*Angle(letter, (0, 0), start, size, lengths, arc).path]
    outline += [towards((0, 0), start + size * step / 8, arc) for step in range(9)]
    return Angle(letter, shift_into(rng, outline, box), start, size, lengths, arc)


def _place_triangle(rng: Stream, letters: list[str], sizes: list[int], box: Box) -> tuple[Angle, ...]:
    sines = [math.sin(math.radians(size)) for size in sizes]
    longest = rng.uniform(340, 480)
    opposite = [longest * sine / max(sines) for sine in sines]
    starts, corners = [rng.uniform(0, 360)], [(0.0, 0.0)]
    for i in (1, 2):
        corners.append(towards(corners[-1], starts[-1], opposite[(i + 1) % 3]))
        starts.append(starts[-1] + 180 - sizes[i])
    placed = shifted(corners, shift_into(rng, corners, box))
    return tuple(
        Angle(letters[i], placed[i], starts[i] % 360, sizes[i], (opposite[i - 1], opposite[i - 2]), rng.uniform(36, 50))
        for i in range(3)
    )


def draw(scene: Scene) -> Canvas:
    canvas = Canvas(scene.width, scene.height)
    labeller = Labeller(canvas)
    for angle in scene.angles:
        arc = arc_points(angle.vertex, angle.arc, angle.start - 90, angle.start + angle.size - 90)
        canvas.polygon([angle.vertex, *arc], mix(ARC_COLOUR, PAPER, 0.8))
        canvas.line(arc, ARC_COLOUR, 2.5)
    for angle in scene.angles:
        canvas.line(angle.path, INK, 3)
        labeller.avoid_line(angle.path, 3)
    for angle in scene.angles:
        if angle.letter:
            labeller.write(angle.vertex, angle.letter, fanning_from(angle.start + angle.size / 2 + 180), size=22)
    return canvas


_CLASSES = "acute (under 90 degrees), obtuse (90 to 180) or reflex (over 180)"
MARKED = Template("marked_angles", 1, "How many angles are marked with an arc?")
CLASS = Template("angle_class", 2, f"Is the angle marked with the arc {_CLASSES}?")
SIZE = Template("angle_size", 3, "Estimate the size, in degrees, of the angle marked with the arc.")
BISECTOR = Template(
    "bisector_direction",
    4,
    "Imagine the ray that starts at the vertex and passes through the middle of the shaded arc, halving the marked "
    "angle. In which direction does it point, in degrees clockwise from straight up?",
)
SIDE_AFTER = Template(
    "side_of_bound_after_change",
    5,
    "If the marked angle were {change}, would it be larger or smaller than {bound} degrees?",
)
OPEN_SIZE = Template(
    "open_angle_size",
    OPEN,
    "Look at the angle marked with the arc: follow the arc from one ray to the other, compare that opening with a "
    "right angle and a straight one, and conclude with its size in degrees. Justify the estimate by describing where "
    "the two rays point and which side the arc is on, and give your confidence from 0 to 1.",
)
LARGER = Template("larger_angle", 2, "Which marked angle is larger, the one at {first} or the one at {second}?")
DIFFERENCE = Template(
    "angle_difference", 3, "By how many degrees do the largest and the smallest of the marked angles differ?"
)
SUM = Template("angle_sum", 4, "What is the sum, in degrees, of the marked angles at {first} and {second}?")
LARGER_AFTER = Template(
    "larger_after_change",
    5,
    "Take the sizes of the marked angles at {changed} and {other}. If the size at {changed} were {change} and the "
    "size at {other} stayed the same, which would be larger?",
)
OPEN_PAIR = Template(
    "open_angle_pair",
    OPEN,
    "Look at the angles marked at {first} and {second}: estimate the opening of each, whatever the length of its "
    "rays, compare the two, and conclude with which is the larger angle and the difference in degrees. Justify the "
    "comparison by describing where each angle's rays point, and give your confidence from 0 to 1.",
)
OPEN_TRIANGLE = Template(
    "open_largest_angle",
    OPEN,
    "Look at the triangle's three marked angles: estimate each one, check that they add up to 180 degrees, and "
    "conclude with the size of the largest in degrees. Justify the estimate by describing how that corner compares "
    "with a right angle and with the other two, and give your confidence from 0 to 1.",
)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    rest = _ask_single(scene) if len(scene.angles) == 1 else _ask_several(rng, scene)
    return [MARKED.ask(facts.integer(len(scene.angles))), *rest]


def _degrees(size: float) -> Fact:
    return facts.angle(size, TOLERANCE)


def _class_of(size: float) -> str:
    return CLASSES[(size > 90) + (size > 180)]


def _ask_single(scene: Scene) -> list[Question]:
    start, size = scene.angles[0].start, scene.angles[0].size
    side = "larger" if _changed(size, scene.change) > scene.bound else "smaller"
    return [
        CLASS.ask(facts.label(_class_of(size), CLASSES)),
        SIZE.ask(_degrees(size)),
        BISECTOR.ask(_degrees(start + size / 2)),
        SIDE_AFTER.ask(facts.label(side, ("larger", "smaller")), bound=scene.bound, change=scene.change),
        OPEN_SIZE.ask(_degrees(size)),
    ]


def _ask_several(rng: Stream, scene: Scene) -> list[Question]:
    sizes = {angle.letter: angle.size for angle in scene.angles}
    (first, second), (one, two) = sorted(rng.sample(list(sizes), 2)), sorted(rng.sample(list(sizes), 2))
    larger = facts.label(max(first, second, key=sizes.__getitem__), (first, second))
    difference = _degrees(max(sizes.values()) - min(sizes.values()))
    changed, other = rng.choice(
        [
            (a, b)
            for a, b in permutations(sizes, 2)
            if _is_fair_change(sizes[a], sizes[b], scene.change, scene.overtakes)
        ]
    )
    winner = changed if _changed(sizes[changed], scene.change) > sizes[other] else other
    return [
        LARGER.ask(larger, first=first, second=second),
        DIFFERENCE.ask(difference),
        SUM.ask(_degrees(sizes[one] + sizes[two]), first=one, second=two),
        LARGER_AFTER.ask(
            facts.label(winner, sorted((changed, other))), changed=changed, other=other, change=scene.change
        ),
        OPEN_PAIR.ask({"larger_angle": larger, "difference": difference}, first=first, second=second)
        if len(sizes) == 2
        else OPEN_TRIANGLE.ask(_degrees(max(sizes.values()))),
    ]


def _load(scene: Scene) -> int:
    """How many times the finest difference to be judged goes into a half turn."""
    sizes = [angle.size for angle in scene.angles]
    pairs = combinations(sizes, 2) if len(sizes) > 1 else ((sizes[0], 90), (sizes[0], 180))
    return round(180 / min(abs(a - b) for a, b in pairs))


DOMAIN = Domain(
    family="plane_geometry",
    standard=Settings(),
    hard=Settings(least_gap=6, most_difference=84, rays=(85, 150)),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(
        *(MARKED, CLASS, SIZE, BISECTOR, SIDE_AFTER, OPEN_SIZE),
        *(LARGER, DIFFERENCE, SUM, LARGER_AFTER, OPEN_PAIR, OPEN_TRIANGLE),
    ),
    conditions=lambda scene: {"scene_type": ("single", "pair", "triangle")[len(scene.angles) - 1]},
    ladder=Ladder(
        unit="angle steps per half turn",
        load=_load,
        below=(Settings(20, 110, (130, 150), most_angles=2), Settings(14, 100, (115, 150))),
    ),
    version=2,
    retired=("angle_shortfall", "class_after_doubling", "class_after_halving"),
)
