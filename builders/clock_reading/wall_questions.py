"""The questions about a wall of clocks."""

from collections.abc import Mapping

from grip_datasets.generation import INK, OPEN, Question, Step, Stream, Template, facts, on, require

from .wall import Scene, Time

_CLOCKS_A_STEP = 4
_NAMES = "Each clock is named by its row and column: clock 3:25 would be in row 3 and column :25. "
_RULE = _NAMES + "After reading a clock, go to the clock that is named by the time it shows. "
SHOWN = Template("time_on_wall", 1, _NAMES + "What time does clock {start} show?")
BETWEEN = Template(
    "minutes_between_clocks",
    2,
    _NAMES + "In how many minutes will clock {start} next show what clock {other} does now?",
)
LAST_TIME = Template(
    "last_time_read",
    3,
    _RULE + "Read {count} clocks in this way, starting with clock {start}. What does the last show?",
)
UNTIL = Template(
    "clocks_read_until",
    4,
    _RULE + "Start with clock {start}, and stop once you have read the time {time}. How many clocks have you read?",
)
AFTER_SWAP = Template(
    "last_time_after_swap",
    5,
    _RULE + "Suppose clocks {first} and {second} swapped the times that they show. Read {count} clocks, starting with "
    "clock {start}. What does the last show?",
)
OPEN_LAST_TIME = Template(
    "open_last_time_read",
    OPEN,
    "Start at clock {start} of the wall, where a clock's name is its row and then its column: read it, go to the clock "
    "that is named by the time it shows, go on until you have read {count} clocks, and conclude with the time on the "
    "last. Justify it by describing the times that you read, and give your confidence from 0 to 1.",
)
TEMPLATES = (SHOWN, BETWEEN, LAST_TIME, UNTIL, AFTER_SWAP, OPEN_LAST_TIME)


def _chain(shows: Mapping[Time, Time], start: Time, count: int) -> list[Time]:
    """The start, and then each time that is read."""
    chain = [start]
    for _ in range(count):
        chain.append(shows[chain[-1]])
    return chain


def _read(scene: Scene, place: Time) -> Step:
    hour, minute = time = scene.shows[place]
    short = f"between {hour} and {hour % 12 + 1}" if minute else f"on {hour}"
    text = f"Clock {place} has its short hand {short} and its long hand on {minute // 5 or 12}, so it shows {time}."
    return Step(text, on(INK, scene.at(place)))


def _follow(scene: Scene, chain: list[Time]) -> list[Step]:
    steps = [_read(scene, chain[0])]
    for done in range(1, len(chain) - 1, _CLOCKS_A_STEP):
        places = chain[done:-1][:_CLOCKS_A_STEP]
        links = ", ".join(f"{place} shows {time}" for place, time in zip(places, chain[done + 1 :], strict=False))
        steps.append(Step(f"Clock {links}. That is {done + len(places)} read.", on(INK, *map(scene.at, places))))
    return steps


def _ask_between(scene: Scene, start: Time, other: Time) -> Question:
    now, then = (60 * (time.hour % 12) + time.minute for time in (scene.shows[start], scene.shows[other]))
    wait = (then - now) % 720
    hours, minutes = divmod(wait, 60)
    text = f"From {scene.shows[start]} on to {scene.shows[other]} is {hours} × 60 + {minutes} = {wait} minutes."
    steps = [_read(scene, start), _read(scene, other), Step(text)]
    return BETWEEN.ask(facts.integer(wait), steps, start=str(start), other=str(other))


def _ask_last(template: Template, scene: Scene, start: Time, count: int) -> Question:
    chain = _chain(scene.shows, start, count)
    steps = [*_follow(scene, chain), Step(f"The last one showed {chain[-1]}.")]
    return template.ask(facts.time(*chain[-1]), steps, count=count, start=str(start))


def _ask_after_swap(rng: Stream, scene: Scene, start: Time, circuit: list[Time]) -> Question:
    count = rng.randint(*scene.dials)
    met = rng.choice(_chain(scene.shows, start, count - 2)[1:])

    def swap() -> tuple[Time, list[Time]]:
        other = rng.choice([place for place in circuit if place not in (start, met)])
        chain = _chain(scene.shows | {met: scene.shows[other], other: scene.shows[met]}, start, count)
        require(len(set(chain)) == len(chain), "chain_repeats")
        return other, chain

    other, chain = rng.retry(swap)
    first, second = sorted((met, other))
    swapped = (
        f"After the swap, clock {first} shows {scene.shows[second]} and clock {second} shows {scene.shows[first]}."
    )
    steps = [_read(scene, first), _read(scene, second), Step(swapped), *_follow(scene, chain)]
    steps.append(Step(f"The last one showed {chain[-1]}."))
    return AFTER_SWAP.ask(
        facts.time(*chain[-1]), steps, first=str(first), second=str(second), count=count, start=str(start)
    )


def ask(rng: Stream, scene: Scene) -> list[Question]:
    circuit = sorted(set(scene.shown))
    named, (start, other) = rng.choice(circuit), rng.sample(circuit, 2)
    chained, timed, swapped, followed = rng.sample(circuit, 4)
    chain = _chain(scene.shows, timed, rng.randint(*scene.dials))
    count = len(chain) - 1
    until = [*_follow(scene, chain), Step(f"The time {chain[-1]} has come, after {count} clocks.")]
    return [
        SHOWN.ask(facts.time(*scene.shows[named]), [_read(scene, named)], start=str(named)),
        _ask_between(scene, start, other),
        _ask_last(LAST_TIME, scene, chained, scene.to_read),
        UNTIL.ask(facts.integer(count), until, start=str(timed), time=str(chain[-1])),
        _ask_after_swap(rng, scene, swapped, circuit),
        _ask_last(OPEN_LAST_TIME, scene, followed, rng.randint(*scene.dials)),
    ]


def glances(scene: Scene, question: Question) -> dict[str, str | float]:
    """The first clocks must not tell the last, nor may the swap be overlooked."""
    if question.template in (SHOWN, BETWEEN):
        return {}
    start = next(place for place in scene.shows if str(place) == question.parameters["start"])
    seen: dict[str, str | float] = {"first time": str(scene.shows[start])}
    seen["second time"] = str(_chain(scene.shows, start, 2)[-1])
    if question.template is AFTER_SWAP:
        seen["last time without the swap"] = str(_chain(scene.shows, start, int(str(question.parameters["count"])))[-1])
    return seen
