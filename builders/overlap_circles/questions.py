"""The questions about circles. The designs share levels 1, 2 and 5."""

from grip_datasets.generation import OPEN, Question, Step, Stream, Template, counted, facts, listed

from .circles import Scene
from .working import Census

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


def _ask_shared(census: Census) -> list[Question]:
    """Levels 1, 2 and 5."""
    loners = [number for number, others in census.partners.items() if not others]
    checking = [census.overlaps_of(number) for number in loners[:1] or census.circles]
    verdict = [] if loners else [Step("So every circle overlaps another.")]
    pairs, removing = census.remove_largest()
    return [
        COUNT.ask(facts.integer(len(census.circles)), [*census.naming, census.tally]),
        LONER.ask(facts.yes_no(bool(loners)), [*census.naming, *checking, *verdict]),
        PAIRS_AFTER.ask(facts.integer(pairs), [*census.naming, *removing]),
    ]


def ask_few(rng: Stream, scene: Scene) -> list[Question]:
    census = Census(scene)
    (*first, fifth), (layout, spanning), (above, sizing) = (
        _ask_shared(census),
        census.judge_layout(),
        census.count_above_mean(),
    )
    both = {"circles": facts.integer(len(census.circles)), "above_mean_radius": facts.integer(above)}
    return [
        *first,
        LAYOUT.ask(facts.label(layout, ("clustered", "spread")), [*census.naming, *spanning]),
        ABOVE_MEAN.ask(facts.integer(above), [*census.naming, *sizing]),
        fifth,
        OPEN_SIZES.ask(both, [*census.naming, census.tally, *sizing]),
    ]


def ask_crowd(rng: Stream, scene: Scene) -> list[Question]:
    census, asked = Census(scene), rng.randint(2, 3)
    (*first, fifth), (pairs, pairing) = _ask_shared(census), census.count_pairs()
    having = [number for number, others in census.partners.items() if len(others) == asked]
    found = Step(
        f"That makes {counted(len(having), 'circle')} with exactly {asked}: {listed(having)}.", census.at(having)
    )
    checking = [*census.naming, *map(census.overlaps_of, census.circles), found]
    both = {"circles": facts.integer(len(census.circles)), "overlapping_pairs": facts.integer(pairs)}
    return [
        *first,
        PAIRS.ask(facts.integer(pairs), [*census.naming, *pairing]),
        WITH_PARTNERS.ask(facts.integer(len(having)), checking, partners=asked),
        fifth,
        OPEN_PAIRS.ask(both, [*census.naming, census.tally, *pairing]),
    ]
