"""Support for scenes whose answers are worked out by hand. `rung` picks the design that a scene belongs to."""

from dataclasses import dataclass

from grip_datasets.audit.readers import add_noise
from grip_datasets.drawing.png import decode
from grip_datasets.generation.randomness import Rejected, Stream
from grip_datasets.generation.registry import builder, reader

MOST_ASKINGS = 2000


@dataclass
class Answers:
    """Equal to a value only if the builder's key and the reader's answer both are."""

    key: object
    read: object

    def __eq__(self, expected):
        return self.key == expected and self.read == expected


def both_of(domain, scene, rung=3):
    """A function that puts a question, with the parameters that you choose, to the builder and to the reader."""
    read = reader_of(domain, scene, rung)

    def both(question_type, /, **parameters):
        return Answers(key_of(domain, scene, rung, question_type, parameters), read(question_type, **parameters))

    return both


def key_of(domain, scene, rung, question_type, parameters):
    """The builder draws its own parameters, so it is asked with one stream after another until it draws these."""
    for turn in range(MOST_ASKINGS):
        try:
            questions = builder(domain).design_at(rung).ask(Stream("worked", turn), scene)
        except Rejected:
            continue
        for question in questions:
            if question.template.name == question_type and parameters.items() <= question.parameters.items():
                return _key(question)
    raise AssertionError(f"{domain} never asks {question_type} with {parameters} of this scene")


def keys_of(domain, scene, rung=3):
    """The builder's answers by question type, for whichever parameters it draws."""
    return {q.template.name: _key(q) for q in builder(domain).design_at(rung).ask(Stream("worked"), scene)}


def reader_of(domain, scene, rung=3):
    """A function that puts a question to the reader alone, about the scene's picture with noise on it."""
    module = reader(domain)
    reading = module.read(add_noise(decode(builder(domain).design_at(rung).draw(scene).png()), 0))
    return lambda question_type, **parameters: module.answer(reading, question_type, parameters)


def _key(question):
    """A value, or values by name where there are several facts."""
    return question.facts[0].value if len(question.facts) == 1 else {fact.name: fact.value for fact in question.facts}
