"""The questions about marked angles."""

from itertools import permutations

from grip_datasets.generation import OPEN, Fact, Question, Stream, Template, facts

from .scenes import CLASSES, TOLERANCE, Scene, is_fair_change, size_after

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
TEMPLATES = (
    *(MARKED, CLASS, SIZE, BISECTOR, SIDE_AFTER, OPEN_SIZE),
    *(LARGER, DIFFERENCE, SUM, LARGER_AFTER, OPEN_PAIR, OPEN_TRIANGLE),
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
    side = "larger" if size_after(size, scene.change) > scene.bound else "smaller"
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
        [(a, b) for a, b in permutations(sizes, 2) if is_fair_change(sizes[a], sizes[b], scene.change, scene.overtakes)]
    )
    winner = changed if size_after(sizes[changed], scene.change) > sizes[other] else other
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
