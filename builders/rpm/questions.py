"""The questions about a matrix and its choices."""

from itertools import combinations

from grip_datasets.generation import OPEN, Options, Question, Step, Stream, Template, facts, listed

from .rules import Rules, change, word
from .scenes import ATTRIBUTES, CHOICES, COUNT, DIRECTIONS, MIDDLE_COUNT, RADII, SIZE, Look, Restart, Scene, advance

# Unlike shapes of one size differ in width and area, so the prompts say which measure is meant.
_SIZE = "Size is a shape's length from tip to base. "
_RULES = (
    "Each of shape, colour, count, size and orientation follows one rule along every row of the 3 x 3 matrix: it stays "
    "constant, it progresses by equal steps, or the same three values each appear once. "
)
# The choices show the counts that the matrix uses, so a question about one of its panels could be guessed from them.
SHAPES_IN_CHOICE = Template("shapes_in_choice", 1, "How many shapes are in choice {choice}, below the 3 x 3 matrix?")
DIFFERENCE = Template(
    "choice_difference", 2, _SIZE + "Choices {first} and {second} differ in exactly one attribute. Which?"
)
VARYING = Template(
    "varying_attributes", 3, _SIZE + "Which attributes are not the same in all eight filled panels of the 3 x 3 matrix?"
)
RIGHT_CHOICE = Template(
    "right_choice", 4, _RULES + _SIZE + "Which numbered choice belongs in place of the question mark?"
)
COUNT_RESTART = Template(
    "count_after_restart",
    5,
    _RULES + "Suppose the bottom row began with {count} shapes, and followed the same rule for count. How many shapes "
    "would its last panel hold?",
)
TURN_RESTART = Template(
    "direction_after_restart",
    5,
    _RULES + "Suppose the bottom row began with the tips of its shapes pointing {direction}, and followed the same "
    "rule for orientation. Which way would they point in its last panel?",
)
OPEN_MATRIX = Template(
    "open_choice_and_attributes",
    OPEN,
    "Study the 3 x 3 matrix row by row: work out whether each of shape, colour, count, size (length from tip to "
    "base) and orientation stays constant along a row, progresses by equal steps or shows three values once each, "
    "apply that to the bottom row, and conclude with the numbered choice that replaces the question mark and the "
    "attributes that are not the same in all eight filled panels. Justify the choice by describing the rule that each "
    "of those attributes follows, and give your confidence from 0 to 1.",
)
TEMPLATES = (SHAPES_IN_CHOICE, DIFFERENCE, VARYING, RIGHT_CHOICE, COUNT_RESTART, TURN_RESTART, OPEN_MATRIX)


def _differences(first: Look, second: Look) -> list[str]:
    return [name for name, a, b in zip(ATTRIBUTES, first, second, strict=True) if a != b]


def varying_in(scene: Scene) -> set[str]:
    return {name for look in scene.matrix[1:8] for name in _differences(scene.matrix[0], look)}


def ask(rng: Stream, scene: Scene) -> list[Question]:
    choices = dict(zip(CHOICES, scene.choices, strict=True))
    (counted,) = rng.choices(CHOICES, [1 if look[COUNT] == MIDDLE_COUNT else 4 for look in scene.choices])
    pairs = {(a, b): _differences(choices[a], choices[b]) for a, b in combinations(CHOICES, 2)}
    first, second = rng.choice([pair for pair, names in pairs.items() if len(names) == 1])
    rules, varies = Rules(scene), [name for name in ATTRIBUTES if name in varying_in(scene)]
    (choice, completing), (differing,) = rules.complete(), pairs[first, second]
    right, varying = facts.label(choice, CHOICES), facts.subset(varies, ATTRIBUTES)
    compared = [rules.describe_choice(first), rules.describe_choice(second), Step(f"Only the {differing} differs.")]
    summary = Step(f"So only the {listed(varies)} {'vary' if len(varies) > 1 else 'varies'} in the matrix.")
    return [
        SHAPES_IN_CHOICE.ask(facts.integer(choices[counted][COUNT]), [rules.describe_choice(counted)], choice=counted),
        DIFFERENCE.ask(facts.label(differing, ATTRIBUTES), compared, first=first, second=second),
        VARYING.ask(varying, [*map(rules.survey, range(len(ATTRIBUTES))), summary]),
        RIGHT_CHOICE.ask(right, completing),
        _ask_restart(scene.restart, rules),
        OPEN_MATRIX.ask({"choice": right, "varying_attributes": varying}, [*completing, summary]),
    ]


def _ask_restart(restart: Restart, rules: Rules) -> Question:
    attribute = restart.attribute
    start, middle, end = (word(attribute, advance(attribute, restart.start, n * restart.step)) for n in range(3))
    steps = [
        Step(rules.survey(attribute).text, rules.in_matrix()),
        Step(f"So along a row it {change(attribute, restart.step)}."),
        Step(f"The new bottom row would go {start}, {middle}, {end}."),
    ]
    if attribute == COUNT:
        return COUNT_RESTART.ask(facts.integer(int(end)), steps, count=restart.start)
    return TURN_RESTART.ask(facts.label(end, DIRECTIONS), steps, direction=start)


def options(scene: Scene) -> list[Options]:
    attributes = [
        dict(zip(ATTRIBUTES, look, strict=True)) | {"ink": look[COUNT] * RADII[look[SIZE]] ** 2}
        for look in scene.choices
    ]
    return [
        Options(
            RIGHT_CHOICE.name,
            attributes,
            scene.choices.index(scene.matrix[8]),
            (SHAPES_IN_CHOICE.name, DIFFERENCE.name),
        )
    ]
