"""Reads the reply format at the end of a public prompt, so that the quiz can offer a fitting input without the key."""

import re
from dataclasses import dataclass

# As prompts have them. A stored build keeps its prompts, so a form stays here when `records.replies` rewords it.
_PLAIN = {
    "a whole number": "integer",
    "a number": "number",
    "a number of degrees": "angle",
    "the time as H:MM": "time",
    "coordinates as (x, y)": "point",
    "a number from 0 to 1": "confidence",
}
_LISTED = {
    "one of: ": "label",
    "all that apply, separated by commas, or none, from: ": "set",
    "in the order asked, separated by commas, from: ": "ordering",
}
_LINE = re.compile(r'^(?:\{"answer"|(?P<name>.+?)): <(?P<form>.+?)(?:; (?P<slack>within \S+ is right))?>\}?$', re.M)


@dataclass(frozen=True)
class Field:
    name: str  # the heading of its line in a reply
    kind: str
    words: tuple[str, ...] = ()
    hint: str = ""


def read_form(prompt: str) -> tuple[str, list[Field]]:
    """The question, and a field for each line of its reply. A form that is not known here takes free text."""
    question, _, ending = prompt.rpartition("\n\n")
    if '{"annotation": [[' in ending:
        return question, [Field("Answer", "boxes")]
    fields = [_field(line["name"] or "Answer", line["form"], line["slack"] or "") for line in _LINE.finditer(ending)]
    return (question, fields) if fields else (prompt, [Field("Answer", "text")])


def _field(name: str, form: str, slack: str) -> Field:
    for opening, kind in _LISTED.items():
        if form.startswith(opening):
            return Field(name, kind, tuple(form.removeprefix(opening).split(", ")))
    return Field(name, _PLAIN[form], hint=slack) if form in _PLAIN else Field(name, "text", hint=form)
