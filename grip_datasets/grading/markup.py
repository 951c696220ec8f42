"""Strips what surrounds an answer: reasoning blocks, Markdown, LaTeX and typographic variants."""

import re
import unicodedata

_THOUGHT = r"(?:think|thinking|thought|reasoning|analysis|scratchpad|reflection)"
_REASONING_TAG = re.compile(
    rf"[<◁](/?){_THOUGHT}[>▷]|\[(/?)THINK\]|<\|(?:begin|(end))_of_thought\|>|<\|channel\|>(?:analysis|(final))",
    re.IGNORECASE,
)
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_SIGNS = str.maketrans(
    {"−": "-", "‐": "-", "‑": "-", "–": "-", "—": " - ", "’": "'", "“": '"', "”": '"', "→": ">", "⇒": ">", "➔": ">"}  # noqa: RUF001
    | {"½": " 1/2", "¼": " 1/4", "¾": " 3/4", "²": "", "³": "", "º": "°", "\u200b": "", "\ufeff": "", "。": ". "}
)
_LATEX = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\^\{?\\circ\}?|\\degree", "°"),
        (r"\\sqrt\{([\d.]{1,12})\}", r"√\1"),
        (r"\\[dt]?frac\{([^{}]{1,20})\}\{([^{}]{1,20})\}", r"\1/\2"),
        (r"\\(?:emptyset|varnothing)", "none"),
        (r"\\(?:approx|simeq)", "≈"),
        (r"\\pm", "±"),
        (r"\\(?:to|[rR]ightarrow|gt|geq?|succ)\b", ">"),
        (r"\\(?:lt|leq?)\b", "<"),
        (r"\\(?:times|cdot)", "×"),
        (r"\\neq?\b", " not "),
        (r"\\[a-zA-Z]+|\\[,;:! ()\[\]]", " "),
        (r"\\", ""),
    )
]
_DECORATION = re.compile(r"</?(?:b|i|em|strong|p|br|code|answer)>|<\|\w{1,24}\|>|[*`$\"]|(?<!\w)['_]+|['_]+(?!\w)")


def visible_text(reply: str) -> str:
    """The reply without its reasoning. A block left open runs to the end, and one never opened starts at the top."""
    if not reply.isascii():
        reply = unicodedata.normalize("NFKC", reply.translate(_SIGNS))
    reply = _TERMINAL_COLOUR.sub("", reply)
    kept: list[str] = []
    start, inside = 0, False
    for tag in _REASONING_TAG.finditer(reply):
        closing = any(tag.groups())
        if not inside:
            if closing:
                kept.clear()
            else:
                kept.append(reply[start : tag.start()])
        start, inside = tag.end(), not closing
    if not inside:
        kept.append(reply[start:])
    return "\n".join(kept).replace("\r\n", "\n")


def plain(statement: str) -> str:
    statement = statement.replace("{,}", ",").replace("{:}", ":").replace("->", ">").replace("=>", ">")
    if "\\" in statement:
        for pattern, replacement in _LATEX:
            statement = pattern.sub(replacement, statement)
    return " ".join(_DECORATION.sub("", statement).split())
