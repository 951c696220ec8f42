"""Stage 1: drops the reasoning, and rewrites what is left into one plain notation."""

import re
import unicodedata

_THOUGHT = r"(?:think|thinking|thought|reasoning|analysis|scratchpad|reflection)"
_OPENS = (
    rf"[<◁](?:\w{{1,12}}:)?{_THOUGHT}[>▷]|\[THINK\]|<\|(?:begin|start)_(?:of_)?{_THOUGHT}\|>"
    rf"|<\|(?:channel\|?|open\|)>{_THOUGHT}|<\|im_start\|>(?:system|user)|<\|think\|>"
    r"|(?-i:\AThinking\.\.\.\n)"
    r"|(?-i:\Aanalysis(?=[A-Z\d])|assistant(?:analysis|commentary))"  # channels whose special tokens were removed
)
_CLOSES = (
    rf"[<◁]/(?:\w{{1,12}}:)?{_THOUGHT}[>▷]|\[/THINK\]|<\|end_(?:of_)?{_THOUGHT}\|>|<\|close\|>{_THOUGHT}"
    r"|<\|channel\|>final|<channel\|>|<\|open\|>response|<\|im_start\|>assistant|(?-i:assistantfinal)"
    r"|<\|/think\|>|\.\.\.done thinking\."
)
_ENDS_TURN = (
    r"<\|?(?:eot_id|eom_id|eos|im_end|return|end[_▁]?of[_▁]?(?:text|turn|sentence|utterance))\|?>|</s>|<turn\|>"
    r"|<\|end\|>(?!<\|start\|>)|<\|close\|>response"
)
_CHANNEL = re.compile(rf"(?=[<◁\[at.])(?:(?P<opens>{_OPENS})|(?P<closes>{_CLOSES})|{_ENDS_TURN})", re.IGNORECASE)
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_STRUCK_OUT = re.compile(r"~~[^~\n]{1,400}~~")
_TOKENS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"<\|?begin_of_box\|?>", r"\\boxed{"),
        (r"<\|?end_of_box\|?>", "}"),
        (r"<\|[\w▁]{1,24}\|>", "\n"),
    )
]
_SIGNS = str.maketrans(
    {"−": "-", "‐": "-", "‑": "-", "–": "-", "—": " - ", "’": "'", "“": '"', "”": '"', "→": ">", "⇒": ">", "➔": ">"}  # noqa: RUF001
    | {"½": " 1/2", "¼": " 1/4", "¾": " 3/4", "º": "°", "\u200b": "", "\ufeff": "", "。": ". ", "、": ", "}
)
_SUPERSCRIPT = re.compile(r"(\d)?([⁰¹²³⁴-⁹⁻]+)")
_NORMALISED_AT_ONCE = 256  # sorting a run of accents takes time that grows with its square
# Models that think in Chinese answer English prompts in it. These words decide what such an answer commits to.
_CHINESE = {
    "answer:": "答案(?:是|为|為):?|答案(?= ?:)",
    "confidence": "置信度|信心",
    "unknown": "(?:无法|不能|难以)(?:确定|判断|回答)|不确定|不知道",
    "is wrong": "不对|不正确|是错误?的",
    "maybe": "也?可能是?|也许是?|或许是?",
    "or": "或者?是?|还是|還是",
    "not": "并?不是|并非|不选|不为|不等于",
    "at least": "至少|最少|不少于|大于|多于|超过",
    "at most": "至多|最多|不超过|不到|小于|少于",
    "or more": r"(?<=\d)\D?以[上下]",
    "to": r"(?<=\d)\D?[到至](?= ?\d)",
    "and": "和|与|及",
}
_CHINESE_WORD = re.compile("|".join(f"({words})" for words in _CHINESE.values()))
_UNSPACED = r"[\u3040-\u9fff\uac00-\ud7af]"
_SCRIPT_BORDER = re.compile(rf"(?<={_UNSPACED})(?=[0-9A-Za-z])|(?<=[0-9A-Za-z])(?={_UNSPACED})")
_ARGUMENT = r" ?(?:\{([^{}]{1,20})\}|(\d))"
_LATEX = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\^\{?\\circ\}?|\\degree", "°"),
        (r"\\pi\b", "π"),
        (r"\\sqrt ?(?:\{([\d.]{1,12})\}|(\d))", r"√\1\2"),
        (r"\\sqrt ?\{([^{}]{1,40})\}", r"√(\1)"),
        (r"\\(sin|cos|tan|log|ln|overline)\b", r" \1 "),
        (r"(?:(?<=frac)|(?<=\}))\{(-?[^{}+-]{1,18}[-+][^{}]{1,18})\}", r"{(\1)}"),
        (r"(?<=\d)(?:\\[,;! ])?(?=\\[dtc]?frac)", " "),
        (rf"\\[dtc]?frac{_ARGUMENT}{_ARGUMENT}", r"\1\2/\3\4"),
        (r"\\(?:boxed|fbox)\{([^{}]{0,40})\}", r"\1"),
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
_TIMES = re.compile(r"(?<=\d) ?[*·] ?(?=\d)")
_DECORATION = re.compile(r"</?(?:b|i|em|strong|p|br|code|answer)>|[*`$\"]|(?<!\w)['_]+|['_]+(?!\w)")


def visible_text(reply: str) -> str:
    """What the reply says to its reader."""
    text = _without_reasoning(_TERMINAL_COLOUR.sub("", reply if reply.isascii() else _in_ascii_signs(reply)))
    text = _STRUCK_OUT.sub("", text)
    for pattern, replacement in _TOKENS if "<" in text else ():
        text = pattern.sub(replacement, text)
    return text.replace("\r\n", "\n")


def _in_ascii_signs(reply: str) -> str:
    # After a digit a superscript is a power. Elsewhere it belongs to a unit.
    text = _SUPERSCRIPT.sub(lambda found: f"{found[1]}^{found[2]}" if found[1] else "", reply)
    pieces = (text[at : at + _NORMALISED_AT_ONCE] for at in range(0, len(text), _NORMALISED_AT_ONCE))
    text = "".join(unicodedata.normalize("NFKC", piece.translate(_SIGNS)) for piece in pieces).replace("−", "-")
    english = list(_CHINESE)
    text = _CHINESE_WORD.sub(lambda found: f" {english[(found.lastindex or 1) - 1]} ", text)
    return _SCRIPT_BORDER.sub(" ", text)


def _without_reasoning(reply: str) -> str:
    """A block left open runs to the end, one never opened starts at the top, and nothing follows the turn's end."""
    kept: list[str] = []
    start, inside = 0, False
    for tag in _CHANNEL.finditer(reply):
        if not inside and tag["closes"]:
            kept.clear()
        elif not inside and reply[start : tag.start()].strip():
            kept.append(reply[start : tag.start()])
        start = tag.end()
        if tag.lastgroup:
            inside = bool(tag["opens"])
        elif kept and not inside:
            return "\n".join(kept)
    return "\n".join(kept if inside else [*kept, reply[start:]])


def plain(statement: str) -> str:
    """One statement without its Markdown and LaTeX."""
    statement = statement.replace("{,}", ",").replace("{:}", ":").replace("->", ">").replace("=>", ">")
    if "\\" in statement:
        for pattern, replacement in _LATEX:
            statement = pattern.sub(replacement, statement)
    return " ".join(_DECORATION.sub("", _TIMES.sub(" × ", statement)).split())
