"""Stage 3, for a free name: the noun phrase that a statement gives."""

from .english import pattern

_LEAD_IN = pattern(
    r"^(?:\W|\b(?:(?:the|this) (?:photo|picture|image) (?:shows|has|contains|is of)|the (?:\w+ ){1,5}(?:is|are)"
    r"|(?:these|they|those|there|it) (?:are|is)|it's|they're|i see|an?|the|some|many|several|\d+"
    r"|(?:lots?|piles?|groups?|rows?|stacks?|bunch|flock|herd|collection|number|pieces|slices) of)\b)*+"
)
_PHRASE_END = pattern(r"[.:(!]| - |,? \b(?:of|in|on|at|with|for|from|that|which|arranged|lying|sitting)\b")
_NOT_ONE_NAME = pattern(r"[,;/<]|[^ -~é]|n't|\b(?:and|no[nt]?|never|except|unlike|than|but|nicht|keine?|pas|sin)\b")
_HEDGE = pattern(r"\b(?:or|maybe|perhaps)\b")
_LONGEST_NAME = 5  # words


def stated_name(statement: str) -> str | None:
    name = _PHRASE_END.split(_LEAD_IN.sub("", statement))[0].strip()
    is_one = 0 < len(name.split()) <= _LONGEST_NAME and not _NOT_ONE_NAME.search(name) and not _HEDGE.search(statement)
    return name.lower() if is_one else None
