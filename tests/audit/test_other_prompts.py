"""The guesser who reads a picture's other prompts catches planted hints, and only those."""

import json

import pytest

from grip_datasets.audit.statistics import measure
from grip_datasets.generation.randomness import Stream
from grip_datasets.records import facts

LETTERS = "ABCDEFGH"


def pick(rng, count=4):
    return facts.label(rng.choice(LETTERS[:count]), LETTERS[:count])


def no_hint(rng):
    return (pick(rng), {}), ("second", pick(rng, rng.randint(3, 8)), {"letter": rng.choice(LETTERS)})


def length_of_options(rng):
    count = rng.randint(3, 8)
    return (facts.integer(count + 1), {}), ("second", pick(rng, count), {})


def question_type(rng):
    holds = rng.chance()
    return (facts.yes_no(holds), {}), ("second" if holds or rng.chance(0.3) else "variant", pick(rng), {})


def parameter(rng):
    number = rng.randrange(10**6)
    return (facts.integer(number), {}), ("second", pick(rng), {"number": number})


def same_name(rng):
    mine, holds = rng.randrange(10**6), rng.chance()
    return (facts.yes_no(holds), {"name": mine}), ("second", pick(rng), {"name": mine if holds else mine + 1})


def things_named(rng):
    names = [str(number) for number in rng.sample(range(10**6), rng.randint(1, 6))]
    named = rng.shuffled([*names, *rng.choices(names, k=6 - len(names))])
    return (facts.integer(len(names)), {}), ("second", pick(rng), dict(zip("uvwxyz", named, strict=True)))


def option_left_out(rng):
    options = [str(number) for number in rng.sample(range(10**6), 3)]
    right, *wrong = rng.shuffled(options)
    return (facts.label(right, options), {}), ("second", pick(rng), {"names": wrong})


def judged(ask, gates=3):
    rng, rows, scenes = Stream("hints"), [], []
    for index in range(300):
        first, second = ask(rng)
        scenes.append({"image_id": f"d-{index}-0", "conditions": "{}", "options": "[]", "glances": "{}"})
        for level, (name, fact, given) in enumerate([("first", *first), second], 1):
            asked = {"level": level, "question_type": name, "prompt": "?", "parameters": json.dumps(given)}
            rows.append(scenes[-1] | asked | {"facts": facts.dump_facts([fact])})
    statistics = measure(rows, scenes, {scene["image_id"]: (9, 9) for scene in scenes}, gates)
    failed = {found.subject for found in statistics.findings if found.status(len(statistics.findings)) == "fail"}
    return failed, statistics.baselines


@pytest.mark.parametrize("ask", [length_of_options, question_type, parameter, same_name, things_named, option_left_out])
def test_a_hint_fails_the_third_edition_of_the_gates_and_leaves_the_baselines_alone(ask):
    failed, baselines = judged(ask)
    assert failed == {"first.answer (other prompts)"}
    assert judged(ask, gates=2) == (set(), baselines)


def test_prompts_that_vary_and_say_nothing_pass():
    assert not judged(no_hint)[0]
