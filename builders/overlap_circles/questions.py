"""The questions about circles. The designs share levels 1, 2 and 5."""

from itertools import combinations
from statistics import fmean

from grip_datasets.generation import OPEN, Question, Stream, Template, facts

from .circles import Scene, layout

COUNT = Template("circle_count", 1, "How many circles are in the picture?")
LONER = Template("any_circle_clear", 2, "Is there a circle that overlaps no other circle?")
LAYOUT = Template(
    "clustered_or_spread",
    3,
    "Call the circles clustered if every two of their centres are less than half the frame's width apart, and spread "
    "otherwise. Are they clustered or spread?",
)
ABOVE_MEAN = Template(
    "above_mean_radius", 4, "How many circles have a radius larger than the mean radius of all of them?"
)
PAIRS_AFTER = Template(
    "pairs_without_largest", 5, "If the largest circle were removed, how many pairs of circles would still overlap?"
)
OPEN_SIZES = Template(
    "open_circle_sizes",
    OPEN,
    "Trace the circle outlines one at a time: count them, judge their mean radius, compare each with it, and conclude "
    "with the number of circles and how many have a radius above the mean. Justify both by describing where the "
    "larger and the smaller circles lie, and give your confidence from 0 to 1.",
)
PAIRS = Template("overlapping_pairs", 3, "How many pairs of circles overlap?")
WITH_PARTNERS = Template("circles_with_partners", 4, "How many circles overlap exactly {partners} of the others?")
OPEN_PAIRS = Template(
    "open_circles_and_pairs",
    OPEN,
    "Trace the circle outlines one at a time: count them, note which others each one crosses, and conclude with the "
    "number of circles and the number of pairs that overlap. Justify both by describing the groups of circles and the "
    "overlaps within each, and give your confidence from 0 to 1.",
)
FEW_TEMPLATES = (COUNT, LONER, LAYOUT, ABOVE_MEAN, PAIRS_AFTER, OPEN_SIZES)
CROWD_TEMPLATES = (COUNT, LONER, PAIRS, WITH_PARTNERS, PAIRS_AFTER, OPEN_PAIRS)


def ask_few(rng: Stream, scene: Scene) -> list[Question]:
    circles = sorted(scene.circles, key=lambda circle: circle.radius)
    mean = fmean(circle.radius for circle in circles)
    count, above = facts.integer(len(circles)), facts.integer(sum(circle.radius > mean for circle in circles))
    return [
        COUNT.ask(count),
        LONER.ask(facts.yes_no(any(not any(a.overlaps(b) for b in circles if b is not a) for a in circles))),
        LAYOUT.ask(facts.label(layout(scene), ("clustered", "spread"))),
        ABOVE_MEAN.ask(above),
        PAIRS_AFTER.ask(facts.integer(sum(a.overlaps(b) for a, b in combinations(circles[:-1], 2)))),
        OPEN_SIZES.ask({"circles": count, "above_mean_radius": above}),
    ]


def ask_crowd(rng: Stream, scene: Scene) -> list[Question]:
    circles = sorted(scene.circles, key=lambda circle: circle.radius)
    partners = [sum(map(circle.overlaps, circles)) - 1 for circle in circles]
    count, pairs, asked = facts.integer(len(circles)), sum(partners) // 2, rng.randint(2, 3)
    return [
        COUNT.ask(count),
        LONER.ask(facts.yes_no(0 in partners)),
        PAIRS.ask(facts.integer(pairs)),
        WITH_PARTNERS.ask(facts.integer(partners.count(asked)), partners=asked),
        PAIRS_AFTER.ask(facts.integer(pairs - partners[-1])),
        OPEN_PAIRS.ask({"circles": count, "overlapping_pairs": facts.integer(pairs)}),
    ]
