"""The questions about marked angles."""

from grip_datasets.generation import INK, OPEN, Fact, Question, Step, Stream, Template, facts, on

from ..shared.geometry import towards
from .scenes import ARC_COLOUR, CLASSES, TOLERANCE, Angle, Scene

SIDES = ("above", "right", "below", "left")
FACTORS = {"doubled": 2, "halved": 0.5}
SHARES = {"a quarter": 4, "a third": 3}

_CLASSES = "acute (under 90 degrees), obtuse (90 to 180) or reflex (over 180)"
ARC_SIDE = Template("arc_side", 1, "Is the middle of the shaded arc mainly above, below, left or right of the vertex?")
ARC_SIDE_AT = Template(
    "arc_side_at", 1, "Is the middle of the shaded arc at {letter} mainly above, below, left or right of its vertex?"
)
CLASS = Template("angle_class", 2, f"Is the angle marked with the arc {_CLASSES}?")
SIZE = Template("angle_size", 3, "Estimate the size, in degrees, of the angle marked with the arc.")
BISECTOR = Template(
    "bisector_direction",
    4,
    "Imagine the ray that starts at the vertex and passes through the middle of the shaded arc, halving the marked "
    "angle. In which direction does it point, in degrees clockwise from straight up?",
)
RAY_AFTER = Template(
    "ray_after_narrowing",
    5,
    "Suppose the marked angle were narrowed to {share} of its size by turning only the ray at the clockwise end of its "
    "arc. In which direction would that ray then point, in degrees clockwise from straight up?",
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
GAP_AFTER = Template(
    "difference_after_change",
    5,
    "Take the sizes of the marked angles at {changed} and {other}. If the size at {changed} were {change} and the "
    "size at {other} stayed the same, by how many degrees would the two differ?",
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
    *(ARC_SIDE, CLASS, SIZE, BISECTOR, RAY_AFTER, OPEN_SIZE),
    *(ARC_SIDE_AT, LARGER, DIFFERENCE, SUM, GAP_AFTER, OPEN_PAIR, OPEN_TRIANGLE),
)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    return _ask_single(rng, *scene.angles) if len(scene.angles) == 1 else _ask_several(rng, scene)


def _degrees(size: float) -> Fact:
    """A size has no sense, so "40 degrees counterclockwise" must not be read as -40, as it is for a direction."""
    return facts.number(size, TOLERANCE)


def _find_side(angle: Angle) -> tuple[Fact, list[Step]]:
    middle = angle.start + angle.size / 2
    side = SIDES[round(middle / 90) % 4]
    place = side if side in ("above", "below") else f"to the {side} of"
    step = Step(
        f"The middle of the arc lies mainly {place} the vertex.",
        on(ARC_COLOUR, towards(angle.vertex, middle, angle.arc)),
    )
    return facts.label(side, ("above", "below", "left", "right")), [step]


def _measure(angle: Angle) -> Step:
    start, end = angle.start, (angle.start + angle.size) % 360
    text = (
        f"{f'At {angle.letter}, the' if angle.letter else 'The'} arc runs clockwise from a ray at about {start} "
        f"degrees to one at about {end}, counting clockwise from straight up. So the angle is "
        f"{end} - {start}{' + 360' * (end < start)} = {angle.size} degrees."
    )
    return Step(text, on(INK, *(towards(angle.vertex, ray, angle.arc + 25) for ray in (start, end))))


def _part_way(angle: Angle, parts: int) -> tuple[Fact, Step]:
    """The direction that lies one of these parts of the way round the arc."""
    direction = round(angle.start + angle.size / parts)
    working = f"{angle.start} + {angle.size} / {parts}{' - 360' * (direction >= 360)}"
    spot = on(ARC_COLOUR, towards(angle.vertex, direction, angle.arc))
    return facts.angle(direction, TOLERANCE), Step(f"It points at {working}, about {direction % 360} degrees.", spot)


def _ask_single(rng: Stream, angle: Angle) -> list[Question]:
    measured, rank, share = _measure(angle), (angle.size > 90) + (angle.size > 180), rng.choice(list(SHARES))
    opening = (
        "less than a right angle",
        "more than a right angle but less than a straight one",
        "past a straight angle",
    )
    middle = on(ARC_COLOUR, towards(angle.vertex, angle.start + angle.size / 2, angle.arc))
    classed = Step(f"The shaded arc opens {opening[rank]}, so the angle is {CLASSES[rank]}.", middle)
    (bisector, halved), (ray, narrowed) = _part_way(angle, 2), _part_way(angle, SHARES[share])
    moved = Step(f"The ray at {angle.start} degrees stays, and the other ends up {share} of the way round the arc.")
    return [
        ARC_SIDE.ask(*_find_side(angle)),
        CLASS.ask(facts.label(CLASSES[rank], CLASSES), [classed]),
        SIZE.ask(_degrees(angle.size), [classed, measured]),
        BISECTOR.ask(bisector, [measured, Step("The halving ray lies halfway round the arc."), halved]),
        RAY_AFTER.ask(ray, [measured, moved, narrowed], share=share),
        OPEN_SIZE.ask(_degrees(angle.size), [classed, measured]),
    ]


def _ask_several(rng: Stream, scene: Scene) -> list[Question]:
    angles = sorted(scene.angles, key=lambda angle: angle.letter)
    sizes, seen = {a.letter: a.size for a in angles}, {a.letter: _measure(a) for a in angles}
    (first, second), (one, two) = sorted(rng.sample(list(sizes), 2)), sorted(rng.sample(list(sizes), 2))
    larger = facts.label(max(first, second, key=sizes.__getitem__), (first, second))
    compared = [seen[first], seen[second], Step(f"So the angle at {larger.value} is the larger.")]
    most, least, total = max(sizes.values()), min(sizes.values()), sizes[one] + sizes[two]
    spread = Step(f"The largest less the smallest is {most} - {least} = {most - least} degrees.")
    added = Step(f"Their sum is {sizes[one]} + {sizes[two]} = {total} degrees.")
    # Either angle may change either way, or the prompt would tell which is the larger.
    (changed, other), change = rng.sample(list(sizes), 2), rng.choice(list(FACTORS))
    after = sizes[changed] * FACTORS[change]
    low, high = sorted((after, sizes[other]))
    supposed = Step(
        f"Once {change}, the angle at {changed} is {after:g} degrees. "
        f"The two then differ by {high:g} - {low:g} = {high - low:g} degrees."
    )
    checked = Step(f"They add up to {' + '.join(map(str, sizes.values()))} = 180, and the largest is {most} degrees.")
    both = {"larger_angle": larger, "difference": _degrees(most - least)}
    return [
        ARC_SIDE_AT.ask(*_find_side(scene.angles[0]), letter=scene.angles[0].letter),
        LARGER.ask(larger, compared, first=first, second=second),
        DIFFERENCE.ask(_degrees(most - least), [*seen.values(), spread]),
        SUM.ask(_degrees(total), [seen[one], seen[two], added], first=one, second=two),
        GAP_AFTER.ask(
            _degrees(high - low), [seen[changed], seen[other], supposed], changed=changed, other=other, change=change
        ),
        OPEN_PAIR.ask(both, [*compared, spread], first=first, second=second)
        if len(sizes) == 2
        else OPEN_TRIANGLE.ask(_degrees(most), [*seen.values(), checked]),
    ]
