"""Support for scenes whose answers are worked out by hand."""

from grip_datasets.audit.readers import add_noise
from grip_datasets.drawing.png import decode
from grip_datasets.generation.randomness import Stream
from grip_datasets.generation.registry import builder, reader


def keys_of(domain, scene):
    """The builder's answers by question type: a value, or values by name where there are several facts."""
    questions = builder(domain).design_at(3).ask(Stream("worked"), scene)
    return {
        q.template.name: q.facts[0].value if len(q.facts) == 1 else {fact.name: fact.value for fact in q.facts}
        for q in questions
    }


def reader_of(domain, scene):
    """A function that puts a question to the reader, about the scene's picture with noise on it."""
    module = reader(domain)
    reading = module.read(add_noise(decode(builder(domain).design_at(3).draw(scene).png()), 0))
    return lambda question_type, **parameters: module.answer(reading, question_type, parameters)
