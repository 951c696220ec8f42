"""The reply format: how a prompt asks for it, and how a key or a reader writes it."""

import json
from collections.abc import Mapping, Sequence

from .facts import Boxes, Fact, Value


def write_number(value: float) -> str:
    return f"{round(value, 6) + 0.0:f}".rstrip("0").rstrip(".")


def write_value(value: Value) -> str:
    match value:
        case str():
            return value
        case Boxes():
            return json.dumps({"annotation": value.boxes, "answer": value.stated_count})
        case set() | frozenset():
            return ", ".join(sorted(value)) or "none"
        case list():
            return ", ".join(rank if isinstance(rank, str) else " = ".join(rank) for rank in value)
        case tuple():
            return f"({', '.join(map(write_number, value))})"
    return write_number(value)


def write_reply(values: Mapping[str, Value], *, as_json: bool = False, confidence: float | None = None) -> str:
    if isinstance(values.get("answer"), Boxes):
        return write_value(values["answer"])
    if as_json:
        return json.dumps(values)
    lines = [f"{_heading(name)}: {write_value(value)}" for name, value in values.items()]
    if confidence is not None:
        lines.append(f"Confidence: {write_number(confidence)}")
    return "\n".join(lines)


def ask_for_reply(facts: Sequence[Fact], *, as_json: bool = False, confidence: bool = False) -> str:
    """The end of a prompt. It is made from the key, so it always lists the key's vocabulary and tolerance."""
    if facts[0].type == "boxes":
        return 'End your reply with JSON of this form:\n{"annotation": [[x0, y0, x1, y1], ...], "answer": <count>}'
    if as_json:
        return f'End your reply with JSON of this form:\n{{"answer": <{_describe(facts[0])}>}}'
    lines = [f"{_heading(fact.name)}: <{_describe(fact)}>" for fact in facts]
    if confidence:
        lines.append("Confidence: <a number from 0 to 1>")
    return "\n".join([f"End your reply with {'this line' if len(lines) == 1 else 'these lines'}:", *lines])


def _heading(name: str) -> str:
    return "Answer" if name == "answer" else name


def _describe(fact: Fact) -> str:
    words = ", ".join(fact.vocabulary)
    form = {
        "integer": "a whole number",
        "number": "a number",
        "angle": "a number of degrees",
        "label": f"one of: {words}",
        "set": f"all that apply, separated by commas, or none, from: {words}",
        "ordering": f"in the order asked, separated by commas, from: {words}",
        "name": "the name, in a few words",
        "time": "the time as H:MM",
        "point": "coordinates as (x, y)",
    }[fact.type]
    if fact.percent:
        return f"{form}; within {write_number(fact.percent)}% is right"
    return f"{form}; within {write_number(fact.tolerance)} is right" if fact.tolerance else form
