"""The questions about a long train."""

from dataclasses import replace

from grip_datasets.generation import OPEN, Fact, Question, Stream, Template, facts, require

from .compound import plainly_differ, routes_to
from .gears import Scene, is_fixed, ratios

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
TEMPLATES = (TEETH, LONG_DIRECTION, WITH_DRIVER, LONG_SPEED, REFITTED, OPEN_LONG)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    gears, turns, routes = scene.gears, ratios(scene.gears), routes_to(scene.gears)
    lettered = {gear.letter: index for index, gear in enumerate(gears) if gear.letter}
    by_distance = sorted(lettered, key=lambda letter: len(routes[lettered[letter]]))
    counted, farthest = rng.choice(by_distance), by_distance[-1]
    first, second = (rng.choice(by_distance[len(by_distance) // 2 :]) for _ in range(2))
    with_driver = facts.subset((letter for letter, index in lettered.items() if turns[index] > 0), sorted(lettered))
    speed, shafts = abs(turns[lettered[farthest]]), {gear.centre for gear in gears if is_fixed(gears, gear)}
    teeth = rng.choice((8, 9, 15, 16))
    refitted = [replace(gear, teeth=teeth) if gear.upper and gear.centre in shafts else gear for gear in gears]
    new_speed = abs(ratios(refitted)[lettered[farthest]])
    require(plainly_differ(speed, new_speed), "refit_changes_nothing")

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


def glances(scene: Scene, question: Question) -> dict[str, float]:
    """What a long train would give if every gear between were an idler."""
    lettered = {gear.letter: gear.teeth for gear in scene.gears if gear.letter}
    if question.template in (LONG_SPEED, REFITTED):
        return {"as if idlers": round(scene.rpm * scene.gears[0].teeth / lettered[str(question.parameters["gear"])], 1)}
    return {}
