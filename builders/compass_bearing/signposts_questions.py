"""The questions about journeys from landmark to landmark, with their solutions."""

import math
from collections.abc import Sequence
from itertools import pairwise

from grip_datasets.generation import OPEN, Question, Step, Stream, Template, facts, on

from .questions import find_north
from .signposts import Scene

_RULE = (
    "Under each numbered landmark is a bearing, in degrees clockwise from north, which the compass rose shows. A leg "
    "goes from a landmark to the nearest one whose centre lies on its bearing, give or take 10 degrees. "
)
PRINTED = Template("printed_bearing", 1, "How many degrees are printed under landmark {start}?")
NEXT = Template("next_landmark", 2, _RULE + "To which landmark does the leg from {start} go?")
END = Template("journey_end", 3, _RULE + "You start at {start} and travel {legs} legs. At which landmark do you end?")
LEGS = Template("legs_between", 4, _RULE + "How many legs does it take to get from {start} to {end}?")
CHANGED = Template(
    "journey_end_after_change",
    5,
    _RULE + "Suppose the bearing under {changed} were {bearing} degrees instead. You start at {start} and travel "
    "{legs} legs. At which landmark do you end?",
)
OPEN_END = Template(
    "open_journey_end",
    OPEN,
    "Find landmark {start} and the compass rose: go to the nearest landmark that lies within 10 degrees of the bearing "
    "printed under it, measured clockwise from north, carry on likewise until you have travelled {legs} legs, and "
    "conclude with the number of the landmark where you end. Justify it by describing where north points and which "
    "landmarks you pass, and give your confidence from 0 to 1.",
)
TEMPLATES = (PRINTED, NEXT, END, LEGS, CHANGED, OPEN_END)


def _travel(scene: Scene, places: Sequence[int]) -> list[Step]:
    first = scene.stop(places[0])
    text = f"Start at {first.number}. A bearing plus {scene.north} is a heading clockwise from straight up."
    steps = [find_north(scene.rose, scene.north), Step(text, on(str(first.number), first.at))]
    for leg, (start, end) in enumerate(pairwise(places), 1):
        bearing, (number, at) = scene.bearing(start, end), scene.stop(end)
        which = "bearing" if end == start + 1 else "the new bearing"
        text = f"Leg {leg}: from {scene.stop(start).number}, {which} {bearing} is heading"
        steps.append(Step(f"{text} {(bearing + scene.north) % 360}, which leads to {number}.", on(str(number), at)))
    return steps


def _ask_end(template: Template, scene: Scene, places: Sequence[int], **stated: int) -> Question:
    start, end = scene.stop(places[0]), scene.stop(places[-1])
    return template.ask(facts.integer(end.number), _travel(scene, places), start=start.number, **stated)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    count = len(scene.tour)

    def some_legs() -> int:
        return rng.randint(math.ceil(0.35 * count), count // 2)

    def journey(legs: int) -> range:
        start = rng.randrange(count)
        return range(start, start + legs + 1)

    def ask_end(template: Template) -> Question:
        legs = some_legs()
        return _ask_end(template, scene, journey(legs), legs=legs)

    place = rng.randrange(count)
    (number, at), printed = scene.stop(place), scene.bearing(place, place + 1)
    seen = Step(f"Under landmark {number} is printed {printed} degrees.", on(str(number), at))

    counted = journey(rng.randint(count // 4, 3 * count // 4))
    first, last = (scene.stop(counted[end]).number for end in (0, -1))

    (changed, onto), legs = scene.detour, some_legs()
    before = rng.randint(1, legs // 2)
    diverted = [*range(changed - before, changed + 1), *range(onto, onto + legs - before)]
    change = {"changed": scene.stop(changed).number, "bearing": scene.bearing(changed, onto), "legs": legs}
    return [
        PRINTED.ask(facts.integer(printed), [seen], start=number),
        _ask_end(NEXT, scene, journey(1)),
        ask_end(END),
        LEGS.ask(facts.integer(len(counted) - 1), _travel(scene, counted), start=first, end=last),
        _ask_end(CHANGED, scene, diverted, **change),
        ask_end(OPEN_END),
    ]


def glances(scene: Scene, question: Question) -> dict[str, str | float]:
    """Neither a journey's first leg nor where it starts may tell its end or its length."""
    if question.template in (PRINTED, NEXT):
        return {}
    given = {name: value for name, value in question.parameters.items() if isinstance(value, int)}
    places = {landmark.number: place for place, landmark in enumerate(scene.tour)}
    start = places[given["start"]]
    if question.template is LEGS:
        return {"distance": round(math.dist(scene.stop(start).at, scene.stop(places[given["end"]]).at))}
    by_distance = sorted(scene.tour, key=lambda landmark: math.dist(landmark.at, scene.stop(start).at))
    return {
        "first leg": scene.stop(start + 1).number,
        "nearest landmark": by_distance[1].number,
        "farthest landmark": by_distance[-1].number,
        **({"end without the change": scene.stop(start + given["legs"]).number} if "changed" in given else {}),
    }
