"""The questions about a short train."""

from grip_datasets.generation import OPEN, Question, Step, Stream, Template, facts, listed

from .gears import Scene
from .solutions import TEETH, Drive

_DRIVER = "The orange gear is the driver, and the number under each letter is that gear's tooth count. "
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
TEMPLATES = (TEETH, DIRECTION, FASTEST, SPEED, SWAPPED, OPEN_TRAIN)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    drive, driver = Drive(scene), scene.gears[scene.driver]
    gears = {letter: scene.gears[index] for letter, index in sorted(drive.lettered.items())}
    driven = [letter for letter in gears if letter != driver.letter]
    first, second = (rng.by_answer(driven, lambda letter: drive.way(letter).value) for _ in range(2))
    timed, swapped = rng.sample(driven, 2)
    fastest = facts.label(min(gears, key=lambda letter: gears[letter].teeth), gears)
    counts = listed(f"{letter} has {gear.teeth}" for letter, gear in gears.items())
    compared = [
        Step("Meshing gears pass teeth at one rate, so the gear with the fewest teeth turns fastest."),
        Step(f"Of teeth, {counts}.", [spot for spots in drive.spots for spot in spots]),
        Step(f"Gear {fastest.value} has the fewest.", drive.spots[drive.lettered[fastest.value]]),
    ]
    new_speed, worked = drive.speed(
        swapped, {scene.driver: gears[swapped].teeth, drive.lettered[swapped]: driver.teeth}
    )
    swap = Step(f"After the swap the driver has {gears[swapped].teeth} teeth, and gear {swapped} has {driver.teeth}.")
    both = {"fastest_gear": fastest, "direction": drive.way(second)}
    return [
        drive.ask_teeth(rng.choice(list(gears))),
        DIRECTION.ask(drive.way(first), drive.follow(first), gear=first),
        FASTEST.ask(fastest, compared),
        SPEED.ask(*drive.speed(timed), gear=timed),
        SWAPPED.ask(new_speed, [swap, *worked], gear=swapped),
        OPEN_TRAIN.ask(both, [*compared, *drive.follow(second)], gear=second),
    ]
