"""Stage 3, for a free name: the noun phrase that a statement gives."""

import re

_LEAD_IN = re.compile(
    r"^(?:\W|\b(?:(?:the|this) (?:photo|picture|image) (?:shows|has|contains|is of)|the (?:\w+ ){1,5}(?:is|are)"
    r"|(?:these|they|those|there|it) (?:are|is)|it's|they're|i see|an?|the|some|many|several|\d+"
    r"|(?:lots?|piles?|groups?|rows?|stacks?|bunch|flock|herd|collection|number|pieces|slices) of)\b)*+",
    re.IGNORECASE,
)
_PHRASE_END = re.compile(
    r"[.:(!]| - |,? \b(?:of|in|on|at|with|for|from|that|which|arranged|lying|sitting)\b", re.IGNORECASE
)
_NOT_ONE_NAME = re.compile(r"[,;/<]|\b(?:or|and|not|no|maybe|perhaps)\b", re.IGNORECASE)
_HEDGE = re.compile(r"\b(?:or|maybe|perhaps)\b", re.IGNORECASE)
_LONGEST_NAME = 5  # words


def stated_name(statement: str) -> str | None:
    name = _PHRASE_END.split(_LEAD_IN.sub("", statement))[0].strip()
    is_one = 0 < len(name.split()) <= _LONGEST_NAME and not _NOT_ONE_NAME.search(name) and not _HEDGE.search(statement)
    return name.lower() if is_one else None
