"""The questions about a long train."""

from grip_datasets.generation import OPEN, Question, Step, Stream, Template, facts, listed, require

from .compound import plainly_differ
from .gears import Scene, is_fixed
from .solutions import TEETH, Drive

_LONG = (
    "The orange gear is the driver, and each number is the tooth count of the gear that it is printed on. Green gears "
    "lie in a layer above the others, and gears mesh only within a layer. A small green wheel centred on a large blue "
    "one is fixed to it, and the two turn together as a compound gear. "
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
    gears, drive = scene.gears, Drive(scene)
    by_distance = sorted(drive.lettered, key=lambda letter: len(drive.routes[drive.lettered[letter]]))
    counted, farthest = rng.choice(by_distance), by_distance[-1]
    first, second = (rng.choice(by_distance[len(by_distance) // 2 :]) for _ in range(2))
    with_driver = sorted(letter for letter in by_distance if drive.way(letter).value == "same")
    gathered = Step(f"Of the lettered gears, these turn with the driver: {listed(with_driver)}.")
    teeth, shafts = rng.choice((8, 9, 15, 16)), {gear.centre for gear in gears if is_fixed(gears, gear)}
    small_wheels = {index: teeth for index, gear in enumerate(gears) if gear.upper and gear.centre in shafts}
    (speed, timed), (new_speed, retimed) = drive.speed(farthest), drive.speed(farthest, small_wheels)
    require(plainly_differ(speed.value, new_speed.value), "refit_changes_nothing")
    refit = Step(f"Count the small green wheel of each compound gear as {teeth} teeth, whatever is printed on it.")
    open_speed, worked = drive.speed(second)
    both = {"speed": open_speed, "direction": drive.way(second)}
    return [
        drive.ask_teeth(counted),
        LONG_DIRECTION.ask(drive.way(first), drive.follow(first), gear=first),
        WITH_DRIVER.ask(facts.subset(with_driver, sorted(by_distance)), [*drive.follow(by_distance), gathered]),
        LONG_SPEED.ask(speed, timed, gear=farthest),
        REFITTED.ask(new_speed, [refit, *retimed], gear=farthest, teeth=teeth),
        OPEN_LONG.ask(both, [*drive.follow(second), *worked], gear=second),
    ]


def glances(scene: Scene, question: Question) -> dict[str, float]:
    """What a long train would give if every gear between were an idler."""
    lettered = {gear.letter: gear.teeth for gear in scene.gears if gear.letter}
    if question.template in (LONG_SPEED, REFITTED):
        return {"as if idlers": round(scene.rpm * scene.gears[0].teeth / lettered[str(question.parameters["gear"])], 1)}
    return {}
