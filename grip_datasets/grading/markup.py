"""Stage 1: drops the reasoning, and rewrites what is left into one plain notation."""

import re
import unicodedata

from .english import pattern
from .turns import own_words

_THOUGHT = r"(?:think|thinking|thought|reasoning|analysis|scratchpad|reflection)"
_TURN = r"(?:<\|im_start\|>|<start_of_turn>|<\|start_header_id\|>)"
_OPENS = (
    rf"[<◁](?:\w{{1,12}}:)?{_THOUGHT}[>▷]|\[THINK\]|<\|(?:begin|start)_(?:of_)?{_THOUGHT}\|>|<unused94>|\[unused16\]"
    rf"|<\|(?:channel\|?|open\|)>(?:{_THOUGHT}|commentary)|<\|(?:think|inner_prefix)\|>|{_TURN}(?:system|user)"
    r"|(?-i:\AThinking\.\.\.\n|\AHere (?:is my thought process|are my reasoning steps):(?![\s\S]*\nAnswer:.*+\s*\Z))"
    r"|(?-i:\Aanalysis(?=[A-Z\d])|assistant(?:analysis|commentary))"  # channels whose special tokens were removed
)
_CLOSES = (
    rf"[<◁]/(?:\w{{1,12}}:)?{_THOUGHT}[>▷]|\[/THINK\]|<\|end_(?:of_)?{_THOUGHT}\|>|<\|close\|>{_THOUGHT}|<unused95>"
    rf"|<\|channel\|>final|<channel\|>|<\|open\|>response|{_TURN}(?:assistant|model)|\[unused17\]"
    r"|<\|(?:/think|inner_suffix)\|>|\.\.\.done thinking\.|Here is my response:|\[BEGIN FINAL RESPONSE\]|\[/INST\]"
    r"|(?-i:assistantfinal)|## Final Response|<conclusion>|\(Here begins the conclusion stage\)"
)
_ENDS_TURN = (
    r"<\|?(?:eot_id|eom_id|eos|im_end|return|end[_▁]?of[_▁]?(?:text|turn|sentence|utterance))\|?>|</s>|<turn\|>"
    r"|<\|end\|>(?!<\|start\|>)|<\|close\|>response|</conclusion>|\(Here ends the conclusion"
    r"|\[END FINAL|\[INST\]"
)
_CHANNEL = pattern(rf"(?=[<◁\[at.(h#])(?:(?P<opens>{_OPENS})|(?P<closes>{_CLOSES})|{_ENDS_TURN})")
_CHANNEL_SIGNS = ("<", "◁", "[", "analysis", "assistant", "hinking.", "Here ", "## Final")  # far faster to look for
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_STRUCK_OUT = re.compile(r"~~[^~\n]{1,400}~~")
_TOKENS = {
    r"<\|?begin_of_box\|?>": r"\\boxed{",
    r"<\|?end_of_box\|?>": "}",
    r"<\|[\w▁]{1,24}\|>": "\n",
    r"<(/?)final[_ -]?answer>": r"<\1answer>",
}
_SIGNS = str.maketrans(
    {"−": "-", "‐": "-", "‑": "-", "–": "-", "—": " - ", "’": "'", "“": '"', "”": '"', "→": ">", "⇒": ">", "➔": ">"}  # noqa: RUF001
    | {"½": " 1/2", "¼": " 1/4", "¾": " 3/4", "º": "°", "\u200b": "", "\ufeff": "", "。": ". ", "、": ", "}
    | dict.fromkeys("¬✗✘❌", " not ")
)
_SUPERSCRIPT = re.compile(r"(\d)?([⁰¹²³⁴-⁹⁻]+)")
_NORMALISED_AT_ONCE = 256  # sorting a run of accents takes time that grows with its square
# Models that think in Chinese answer English prompts in it. Any other word of it voids the answer.
_CHINESE = {
    "answer:": "答案(?:是|为|為):?|答案(?= ?:)",
    "confidence": "置信度|信心",
    "and": "和|与|及",
    "anticlockwise": "逆时针|[↺⟲↶]",
    "minus": r"[负負](?= ?\d)|マイナス|零下",
    "there are": r"(?:图中)?(?:一共|总共|共)?(?<!没)有(?= ?\d)",
    "about": "大约|约|选项",
    "units": r"(?<=\d) ?[个個条次度块つ개](?![多半])(?:です|입니다)?",
}
_FOREIGN_HEADING = pattern(
    r"\n(?=.{1,26}:)[#* ]*(?:endgültige |최종 )?(?:antwort|antwoord|respuesta|resposta|risposta|réponse|odpowiedź"
    r"|cevap|jawaban|đáp án|ответ|відповідь|答え?|回答|解答|정답|답|उत्तर|الإجابة)(?: finale?)?(?=[* ]{0,3}:)"
)
_CHINESE_WORD = re.compile(rf"(?= ?[^\0-\u2100])(?:{'|'.join(f'({words})' for words in _CHINESE.values())})")
_UNSPACED = r"[\u3040-\u9fff\uac00-\ud7af]"
_SCRIPT_BORDER = re.compile(rf"(?={_UNSPACED})(?<=[0-9A-Za-z])|(?<={_UNSPACED})(?=[0-9A-Za-z])")
_ARGUMENT = r" ?(?:\{([^{}]{1,20})\}|(\d))"
_LATEX = {
    r"\^\{?\\circ\}?|\\degree": "°",
    r"\\pi\b": "π",
    r"\\sqrt ?(?:\{([\d.]{1,12})\}|(\d))": r"√\1\2",
    r"\\sqrt ?\{([^{}]{1,40})\}": r"√(\1)",
    r"\\(sin|cos|tan|log|ln|overline)\b": r" \1 ",
    r"(?:(?<=frac)|(?<=\}))\{(-?[^{}+-]{1,18}[-+][^{}]{1,18})\}": r"{(\1)}",
    r"(?<=\d)(?:\\[,;! ])?(?=\\[dtc]?frac)": " ",
    rf"\\[dtc]?frac{_ARGUMENT}{_ARGUMENT}": r"\1\2/\3\4",
    r"\\(?:boxed|fbox)\{([^{}]{0,40})\}": r"\1",
    r"\\(?:emptyset|varnothing)": "none",
    r"\\(?:approx|simeq)": "≈",
    r"\\pm": "±",
    r"\\(?:to|[rR]ightarrow|gt|geq?|succ)\b": ">",
    r"\\(?:lt|leq?)\b": "<",
    r"\\(?:times|cdot)": "×",
    r"\\neq?\b": " not ",
    r"\\[a-zA-Z]+|\\[,;:! ()\[\]]": " ",
    r"\\": "",
}
_TIMES = re.compile(r"(?<=\d) ?[*·] ?(?=\d)")
_DECORATION = re.compile(r"</\w+>|<(?:[bip]|em|strong|br|code|answer|span) ?/?>|[*`$\"]|(?<!\w)['_]+|['_]+(?!\w)")


def visible_text(reply: str) -> str:
    """What the reply says to its reader."""
    text = _without_reasoning(_TERMINAL_COLOUR.sub("", reply if reply.isascii() else _in_ascii_signs(reply)))
    text = "\n" + own_words(_STRUCK_OUT.sub("", text).replace("\r\n", "\n"))
    for token, replacement in _TOKENS.items() if "<" in text else ():
        text = re.sub(token, replacement, text)
    return _FOREIGN_HEADING.sub("\nAnswer", text)[1:]


def _in_ascii_signs(reply: str) -> str:
    # After a digit a superscript is a power. Elsewhere it belongs to a unit.
    text = _SUPERSCRIPT.sub(lambda found: f"{found[1]}^{found[2]}" if found[1] else "", reply)
    pieces = (text[at : at + _NORMALISED_AT_ONCE] for at in range(0, len(text), _NORMALISED_AT_ONCE))
    text = "".join(unicodedata.normalize("NFKC", piece.translate(_SIGNS)) for piece in pieces).replace("−", "-")
    text = _CHINESE_WORD.sub(lambda found: f" {list(_CHINESE)[(found.lastindex or 1) - 1]} ", text)
    return _SCRIPT_BORDER.sub(" ", text)


def _without_reasoning(reply: str) -> str:
    """A block left open runs to the end, one never opened starts at the top, and nothing follows the turn's end."""
    kept: list[str] = []
    start, inside = 0, False
    for tag in _CHANNEL.finditer(reply) if any(map(reply.__contains__, _CHANNEL_SIGNS)) else ():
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
    for command, replacement in _LATEX.items() if "\\" in statement else ():
        statement = re.sub(command, replacement, statement)
    return " ".join(_DECORATION.sub("", _TIMES.sub(" × ", statement)).split())
