"""An analogue clock whose hour hand creeps."""

from dataclasses import dataclass

from grip_datasets.generation import (
    INK,
    NAMED,
    OPEN,
    WHITE,
    Canvas,
    Colour,
    Point,
    Question,
    Step,
    Stream,
    Template,
    counted,
    facts,
    mix,
    on,
    require,
)

from ..shared.dial import HAND_STYLES, draw_hand, draw_ticks
from ..shared.geometry import angle_apart, towards

RIMS = (INK, *(mix(NAMED[name], INK, 0.35) for name in ("blue", "brown", "teal", "red")))
HANDS = tuple(mix(NAMED[name], INK, 0.25) for name in ("blue", "red", "teal", "purple"))


@dataclass(frozen=True)
class Settings:
    radius: tuple[int, int] = (250, 300)  # px, of the dial
    least_hand_angle: float = 18  # degrees between the two hands
    minutes_later: tuple[int, int] = (5, 55)  # how long level 5 lets the clock run
    numeral_step: int = 1  # hours between printed numerals
    most_ticks_off: int = 2  # between the minute hand and the nearest five-minute mark


@dataclass(frozen=True)
class Scene:
    size: int
    centre: Point
    radius: float
    hour: int
    minute: int
    minutes_later: int
    numeral_step: int = 1
    hand_style: str = "bar"
    hand_colour: Colour = HANDS[0]
    rim_colour: Colour = INK


def sample(rng: Stream, settings: Settings) -> Scene:
    # The hands part by 5.5 degrees a minute, and a whole turn would bring their angle back.
    waits = range(settings.minutes_later[0], settings.minutes_later[1] + 1)
    later, first_half = rng.choice([wait for wait in waits if angle_apart(5.5 * wait, 0) > 20]), rng.chance()
    minutes = [m for m in range(1, 30) if angle_apart(m, 0, 5) <= settings.most_ticks_off]

    def choose_time() -> tuple[int, int]:
        hour, minute = rng.randint(1, 12), rng.choice(minutes) + (0 if first_half else 30)
        require(hand_angle(hour, minute) >= settings.least_hand_angle, "one_hand_hides_the_other")
        require(abs(hand_angle(hour, minute) - hand_angle(hour, minute + later)) > 10, "angle_barely_changes")
        return hour, minute

    radius = rng.uniform(*settings.radius)
    size = round(2 * radius) + rng.randint(32, 46)
    centre = (size / 2 + rng.uniform(-8, 8), size / 2 + rng.uniform(-8, 8))
    looks = rng.choice(list(HAND_STYLES)), rng.choice(HANDS), rng.choice(RIMS)
    hour, minute = rng.retry(choose_time)
    return Scene(size, centre, radius, hour, minute, later, settings.numeral_step, *looks)


def hand_angle(hour: int, minute: int) -> float:
    return angle_apart(30 * hour + minute / 2, 6 * minute)


def draw(scene: Scene) -> Canvas:
    canvas, centre, radius = Canvas(scene.size, scene.size), scene.centre, scene.radius
    canvas.circle(centre, radius * 0.98, WHITE, scene.rim_colour, radius * 0.04)
    draw_ticks(canvas, centre, (6 * m for m in range(60) if m % 5), radius * 0.88, radius * 0.93, 1.5)
    draw_ticks(canvas, centre, range(0, 360, 30), radius * 0.855, radius * 0.93, 3.5)
    for hour in range(12, 0, -scene.numeral_step):
        canvas.text(towards(centre, 30 * hour, radius * 0.735), str(hour), round(radius * 0.14), bold=True)
    style, colour = scene.hand_style, scene.hand_colour
    draw_hand(canvas, centre, 30 * scene.hour + scene.minute / 2, radius * 0.5, radius * 0.05, style, colour)
    draw_hand(canvas, centre, 6 * scene.minute, radius * 0.865, radius * 0.026, style, colour)
    canvas.circle(centre, radius * 0.04, INK)
    return canvas


HOUR = Template("hour_passed", 1, "Which hour, from 1 to 12, has the clock's hour hand last passed?")
HALF = Template("half_past", 2, "Within the current hour, is the minute hand before or after half past?")
TIME = Template("time", 3, "What time does the clock show, to the minute?")
WAIT = Template("minutes_until", 4, "In how many minutes will the clock next show {time}?")
LATER = Template(
    "hand_angle_later",
    5,
    "Both hands keep moving steadily. What will the smaller angle between them be {minutes} minutes after the "
    "time shown, in degrees?",
)
OPEN_TIME = Template(
    "open_time",
    OPEN,
    "Look at the two hands of the clock: tell the hour hand from the minute hand by length, read each against the "
    "numerals and ticks, and conclude with the exact time. Justify it by describing where each hand points, and give "
    "your confidence from 0 to 1.",
)
TEMPLATES = (HOUR, HALF, TIME, WAIT, LATER, OPEN_TIME)


def _read_hour(scene: Scene) -> Step:
    tip = towards(scene.centre, 30 * scene.hour + scene.minute / 2, 0.45 * scene.radius)
    place = f"between the marks for {scene.hour} and {scene.hour % 12 + 1}"
    return Step(f"The short hand is {place}, so it last passed {scene.hour}.", on(scene.hand_colour, tip))


def _read_minute(scene: Scene) -> Step:
    mark, ticks = divmod(scene.minute, 5)
    tip = towards(scene.centre, 6 * scene.minute, 0.8 * scene.radius)
    place = f"{counted(ticks, 'tick')} past" if ticks else "on"
    adding = f"5 × {mark}{f' + {ticks}' if ticks else ''} = " if mark else ""
    minutes = f"{adding}{counted(scene.minute, 'minute')} past the hour"
    return Step(f"The long hand is {place} the mark for {mark or 12}, which is {minutes}.", on(scene.hand_colour, tip))


def _ask_wait(rng: Stream, scene: Scene, shown: Step) -> Question:
    # Any time on the dial may be named, so the prompt says nothing of the wait.
    wait = rng.randrange(1, 720)
    until = facts.time(*divmod(60 * scene.hour + scene.minute + wait, 60)).value
    hours, minutes = divmod(wait, 60)
    steps = []
    if hours:
        on_the_way = facts.time(scene.hour + hours, scene.minute).value
        steps.append(Step(f"Counting on by whole hours, it is {on_the_way} after {counted(hours, 'hour')}."))
    if minutes:
        steps.append(Step(f"From then to {until} is {counted(minutes, 'minute')}."))
    if hours:
        steps.append(Step(f"That is {hours} × 60{f' + {minutes}' if minutes else ''} = {wait} minutes in all."))
    return WAIT.ask(facts.integer(wait), [_read_hour(scene), _read_minute(scene), shown, *steps], time=until)


def _ask_angle_later(scene: Scene, shown: Step) -> Question:
    hour, minute = divmod((60 * scene.hour + scene.minute + scene.minutes_later) % 720, 60)
    short, long, angle = 30 * hour + minute / 2, 6 * minute, hand_angle(hour, minute)
    gap = abs(short - long)
    apart = f"They are {max(short, long):g} - {min(short, long):g} = {gap:g} degrees apart"
    steps = [
        Step(f"After {scene.minutes_later} more minutes it is {facts.time(hour, minute).value}."),
        Step("From 12:00, the hour hand turns 30 degrees an hour, and the minute hand 6 degrees a minute."),
        Step(f"The hour hand is then 30 × {hour} + {minute} / 2 = {short:g} degrees from the top."),
        Step(f"The minute hand is 6 × {minute} = {long} degrees from the top."),
        Step(f"{apart}." if gap <= 180 else f"{apart} one way, so 360 - {gap:g} = {angle:g} degrees the other way."),
    ]
    seen = [_read_hour(scene), _read_minute(scene), shown]
    return LATER.ask(facts.number(angle, 5), [*seen, *steps], minutes=scene.minutes_later)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    time, half = facts.time(scene.hour, scene.minute), "before" if scene.minute < 30 else "after"
    hour, minute, shown = _read_hour(scene), _read_minute(scene), Step(f"The clock shows {time.value}.")
    return [
        HOUR.ask(facts.integer(scene.hour), [hour]),
        HALF.ask(
            facts.label(half, ("before", "after")),
            [minute, Step(f"That is {'under' if half == 'before' else 'over'} 30, so it is {half} half past.")],
        ),
        TIME.ask(time, [hour, minute, shown]),
        _ask_wait(rng, scene, shown),
        _ask_angle_later(scene, shown),
        OPEN_TIME.ask(
            time, [Step("The short hand gives the hour, and the long hand the minutes."), hour, minute, shown]
        ),
    ]


def load(scene: Scene) -> int:
    """Ticks from the nearest numeral's own tick to the minute hand's."""
    return 1 + round(angle_apart(scene.minute, 0, 5 * scene.numeral_step))


def conditions(scene: Scene) -> dict[str, str | float]:
    return {
        "hand_style": scene.hand_style,
        "numerals": 12 // scene.numeral_step,
        "minute_hand": "between five-minute marks" if scene.minute % 5 else "on a five-minute mark",
    }
