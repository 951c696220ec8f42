"""The questions about a short train."""

from grip_datasets.generation import OPEN, Fact, Question, Stream, Template, facts

from .gears import Scene
from .simple import turn_with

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
TEMPLATES = (COUNT, DIRECTION, FASTEST, SPEED, SWAPPED, OPEN_TRAIN)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    driver, sides = scene.gears[scene.driver], turn_with(scene.gears, scene.driver)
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
