"""Stage 3a: finds every value of a fact's type that a statement mentions, with its place."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

from ..records.facts import Fact, Value
from .english import pattern
from .quantities import DECIMAL, NUMBER, angles_clockwise, evaluate


class Mention(NamedTuple):
    start: int
    end: int
    value: Value


_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_ROUND = "twenty thirty forty fifty sixty seventy eighty ninety"
_UNITS = {word: n for n, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())}
_TENS = {word: 10 * n for n, word in enumerate(_ROUND.split(), 2)}
_DIGIT_WORD = "|".join(list(_UNITS)[1:10])
_UNDER_100 = rf"(?:(?:{'|'.join(_TENS)})(?:[- ](?:{_DIGIT_WORD}))?|{'|'.join(_UNITS)})\b"
_NUMBER_WORDS = pattern(
    # "the blue one" is a pronoun, and is matched here only to be passed over.
    rf"\b(?P<pronoun>(?:the|this|that|each|which|no|any)(?: (?!is\b|are\b|has\b)\w+)? one\b)"
    rf"|\b(?:(?:a|{_DIGIT_WORD}) hundred(?:(?: and)? {_UNDER_100})?|{_UNDER_100})"
)
_NOTHING = pattern(r"^(?:there (?:are|is) )?(?:none\b|no(?= [a-z]+s\b))")
_HALF = pattern(r"\b(?:and a half|(?:a|one)[- ]half)\b|^half$")
_RATIO = re.compile(rf"(?<![\d.:])(?![01] ?[:t])({DECIMAL})(?: ?: ?| to (?=1\b))({DECIMAL})(?![\d:])")
_DECIMAL_COMMA = re.compile(r"(?<![\d,.(])(0(?=,\d)|\d+(?=,\d\d?(?![\d,]))),")
_TIME = pattern(
    r"(?<![\d:.])(?:(?P<span>quarter|half|\d{1,2})(?: min\w*)? (?P<way>past|after|to|till|before) )?"
    r"(?P<hour>[01]?\d|2[0-4])(?: ?[:.h] ?(?P<minute>[0-5]\d)(?::00)?| o'? ?clock| hours?|(?(span)|(?!)))(?![\d]|:\d)"
    r"(?: ?[ap]\.?m\b)?(?:,?(?: and| plus| \+)? (?P<more>\d{1,2}) min\w*+(?! hand))?"
)
_SIGNED = rf"[-+]? ?{DECIMAL}(?:/[1-9]\d*)?"
_POINT = pattern(
    rf"\bx ?[=:] ?(?P<x1>{_SIGNED})[,; ]+(?:and )?y ?[=:] ?(?P<y1>{_SIGNED})"
    rf"|\by ?[=:] ?(?P<y2>{_SIGNED})[,; ]+(?:and )?x ?[=:] ?(?P<x2>{_SIGNED})"
    rf"|(?<![\d.])(?P<x3>{_SIGNED}) ?[,;] ?(?P<y3>{_SIGNED})(?!\d|\.\d| ?, ?-?\d)"
)
_SPELLINGS = {"grey": "gr[ae]y", "centre": "cent(?:re|er)", "colour": "colou?r", "clockwise": "(?:clockwise|cw)"}
_SPELLINGS |= dict.fromkeys(("counterclockwise", "anticlockwise"), "(?:(?:counter|anti)[- ]?clockwise|ccw)")
_SPELLINGS |= {"upper": "(?:upper|top)", "lower": "(?:lower|bottom(?=[- ](?:left|right|half)))", "not": "(?:not|non)"}
_SPELLINGS |= {"larger": "(?:larger|bigger)", "yes": "(?:yes|true)", "no": "(?:no|false)", "tips": "tips?(?: over)?"}
# After one of these, "A", "I" or "no" is an answer. Before any other word it is ordinary English.
_AFTER_ANSWER = r"(?:and|or|but|to|thr\w+|then?|because|since|as|it|they|with|which|only|than|can|would|will|[a-z])\b"
_ENGLISH = re.compile(rf"I [wc]|[AI](?:'| (?!{_AFTER_ANSWER}|[a-z]*[^su\W]s\b)[a-z])|[nN]o (?!{_AFTER_ANSWER})[a-z]")
_ONLY_LETTERS = pattern(r"(?:\W|\b(?:option|choice|and|or|[a-z])\b)*")


def spell_in_digits(statement: str, fact: Fact) -> str:
    """Number words as digits, where the fact could be a number."""
    if fact.vocabulary and not any(word[0].isdigit() for word in fact.vocabulary):
        return statement
    if fact.type == "number":
        statement = _RATIO.sub(r"\1/\2", _HALF.sub("1/2", statement))
    if fact.type in ("number", "angle"):
        statement = _DECIMAL_COMMA.sub(r"\1.", statement)
    if fact.type == "angle" and fact.name not in ("angle", "difference"):  # those are sizes, and have no sense
        return angles_clockwise(_NUMBER_WORDS.sub(_digits, statement))
    return _NUMBER_WORDS.sub(_digits, _NOTHING.sub("0", statement) if fact.type == "integer" else statement)


def find_mentions(statement: str, fact: Fact) -> list[Mention]:
    if fact.vocabulary:
        return _words(statement, fact.vocabulary, several=fact.type != "label")
    finder, value_of = {"time": (_TIME, _time), "point": (_POINT, _point)}.get(fact.type, (NUMBER, evaluate))
    if fact.type == "integer":
        statement = statement.replace("/", "|")  # a count is never a fraction, so "6/7" offers two counts
    mentions = (Mention(*found.span(), value_of(found)) for found in finder.finditer(statement))
    return [mention for mention in mentions if not isinstance(mention.value, float) or math.isfinite(mention.value)]


def _digits(found: re.Match[str]) -> str:
    if found["pronoun"]:
        return found[0]
    total = 0
    for word in re.split("[- ]", found[0].casefold()):
        total = max(total, 1) * 100 if word == "hundred" else total + _UNITS.get(word, _TENS.get(word, 0))
    return str(total)


def _time(found: re.Match[str]) -> str:
    minutes = int(found["hour"]) * 60 + int(found["minute"] or 0) + int(found["more"] or 0)
    if found["span"]:
        span = int(found["span"]) if found["span"].isdigit() else 30 if found["span"].lower() == "half" else 15
        minutes += span if found["way"].lower() in ("past", "after") else -span
    return f"{minutes // 60 % 12 or 12}:{minutes % 60:02d}"


def _point(found: re.Match[str]) -> tuple[float, float]:
    texts = (found[f"{axis}1"] or found[f"{axis}2"] or found[f"{axis}3"] for axis in "xy")
    x, y = (float(top) / float(bottom or 1) for top, _, bottom in (t.replace(" ", "").partition("/") for t in texts))
    return x, y


def _words(statement: str, vocabulary: tuple[str, ...], *, several: bool) -> list[Mention]:
    finder, entries = _vocabulary_pattern(vocabulary)
    if statement.islower() and _ONLY_LETTERS.fullmatch(statement):
        statement = statement.upper()
    mentions = []
    for found in finder.finditer(statement):
        start, end = found.span()
        if found.lastgroup == "letters":
            # "CADB" is four letters in order. A lone letter outside the vocabulary is a wrong answer.
            if end - start == 1 or (several and set(found[0]) <= set(vocabulary)):
                mentions += [Mention(at, at + 1, statement[at]) for at in range(start, end)]
        else:
            mentions.append(Mention(start, end, found[0] if found.lastgroup else entries[(found.lastindex or 1) - 1]))
    return [m for m in mentions if m.value not in ("A", "I", "no") or not _ENGLISH.match(statement, m.start)]


@lru_cache(maxsize=4096)
def _vocabulary_pattern(vocabulary: tuple[str, ...]) -> tuple[re.Pattern[str], list[str]]:
    """One group for each entry, longest first, so that "upper left" is never read as "left"."""
    entries = sorted(vocabulary, key=len, reverse=True)
    groups = [f"({_entry_pattern(entry)})" for entry in entries]
    if any(len(entry) == 1 and entry.isupper() for entry in entries):
        groups.append("(?P<letters>(?-i:[A-Z]{1,12}))")
    elif all(entry.isdigit() for entry in entries):
        groups.append(r"(?P<number>\d+)")
    return re.compile(rf"(?<![^\W_])(?<!\d\.)(?:{'|'.join(groups)})(?![^\W_]|\.\d)", re.IGNORECASE), entries


def _entry_pattern(entry: str) -> str:
    words = re.findall(r"[^\W_]+", entry)
    if not words or entry[0] == "-":
        return re.escape(entry)
    return r"[\W_]{0,4}".join(map(_word_pattern, words))


def _word_pattern(word: str) -> str:
    if len(word) == 1 and word.isupper():
        return f"(?-i:{word})"
    return _SPELLINGS.get(word.lower(), f"{word.removesuffix('s')}s?" if word.isalpha() and len(word) > 3 else word)
