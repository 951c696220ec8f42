"""Stage 3b: decides which one value a statement commits to. A hedge or a refusal commits to none."""

import re
from itertools import pairwise

from ..records.facts import NUMERIC, Fact, Value
from .markup import plain
from .mentions import Mention, find_mentions, spell_in_digits
from .names import stated_name


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


REFUSAL = _pattern(
    r"(?:\bcan ?not|n't|\bunable to|\bnot able to|\b(?:impossible|not possible|hard|difficult|no way) to|\bdo not)"
    r" (?:\w+ly |be )?(?:tell|determin|say|judge|answer|know|decide|make out|help|assist|provide|identify|count|read"
    r"|view|access|analy[sz]e|process|sure|certain|(?:see|open) (?:the|an|any|your|this) (?:image|picture))"
    r"|\b(?:not (?:sure|certain|enough)(?! about)|unsure|unclear|uncertain|unknown|undetermined|insufficient"
    r"|as an ai|n/a|no (?:idea|clue|answer|image|picture)|it depends)\b"
)
_ECHOED_FORMAT = _pattern(r"\b(?:one of|from):|<a (?:whole )?number|<the time|\bis right>")
_FILLER = (
    r"the|an?|it's|its|it|is|are|there|that|be|would|i|think|say|about|around|approximately|approx|roughly|exactly|"
    r"nearly|probably|likely|most|clearly|therefore|thus|so|then|just|only|option|choice|candidate|set|number|letter"
)
_ONLY_FILLER = _pattern(rf"(?:\W|\b(?:{_FILLER})\b)*+")
_NEGATION = _pattern(
    rf"(?:\b(?:not|non|neither|nor|never|except|excluding|(?:anything|all) but|than|instead of)|n't|≠)"
    rf"(?:\W|\b(?:{_FILLER})\b)*+$"
)
_BOUND_BEFORE = _pattern(
    r"(?:\b(?:at (?:least|most)|(?:more|less|fewer|greater) than|over|under|above|below|up to|within|between)"
    r"|[<>≥≤]|<=)\W*$"
)
_OR_BEFORE = _pattern(rf"\b(?:or|either)(?:\W|\b(?:{_FILLER})\b)*+$")
_OR_AFTER = _pattern(r"\+(?! ?\d)|\W*(?:\w+\W+)?(?:or(?! so\b)|and/or|vs|versus)\b")
_DOUBT = _pattern(r"\b(?:or|maybe|perhaps|possibly|could|might|may|alternatively|otherwise|else|either|also|if not)\b")
_DOUBT_BEFORE = _pattern(rf"{_DOUBT.pattern}(?:\W|\b(?:{_FILLER}|also|even|well)\b)*+$")
_JOINER = _pattern(rf"(?:\w*\W*(?:\w+\W*)?\b(?:and|to|through)\b|\W*\w+ ?[,/;-])?(?:\W|\b(?:{_FILLER})\b)*+")
_GOES_ON = _pattern(r" ?[+×x=] ?\d| (?!and\b|or\b)[a-z']+ \w")
_REASON = _pattern(r"[.;!:] | - |\b(?:because|since|as(?! long)|which|while|whereas|given|due to|so)\b")
_COPULA = _pattern(rf"(?:=|\b(?:is|are|be|equals|shows|reads|gives|makes|leaves|totals))(?:\W|\b(?:{_FILLER})\b)*+$")
_ANGLE_BRACKETS = re.compile(r"<([-\d.(][^<>]{0,20})>")
_NUMBERING = re.compile(r"(?<!\S)\d{1,2}[.)] ")
_MARGIN = _pattern(r"\(? ?(?:±|\+/?-) ?\d+(?:\.\d+)?[°%]?\)?")
_WORKING = _pattern(r"[\d(√][\d .,()+×x/√π^°%-]*+[=≈] ?(?=-?[\d(√.])")
_EMPTY = _pattern(r"\b(?:none|nothing|empty|no \w+s)\b|^\W*(?:\{ ?\}|\[ ?\]|∅)")
_TIE = _pattern(r"[=≈]|\b(?:tied?|ties|equals?)\b")
_DENIED = _pattern(r"\W*is (?:wrong|incorrect|not (?:it|right|correct|the answer))\b")
_CHOSEN = _pattern(r"\W*is (?:the )?(?:correct|right (?:one|answer|choice)|answer)\b")
_DESCRIBES = _pattern(r"\b(?:the|these|those|both) $")
_LOCATES = _pattern(r"\b(?:out of|among|row|column|stack|step|cell|figure|panel) $")
# Arithmetic that we do not work out. Its first number is not its value.
_UNWORKED = _pattern(r"\d\) ?[/×^] ?[\d(]|[/×√^] ?\([^()]*\d ?[-+×/]|\b(?:sin|cos|tan|log|ln|overline)\b")
_PART_BEFORE = _pattern(r"\b(?:and|but|of which|of them|of these|only)\W*(?:there (?:are|is) )?$")
_PART_AFTER = _pattern(r" of (?:them|these|those|which)\b")
# Between two values, a word that we do not know may be another language's "or".
_UNKNOWN_LINK = _pattern(
    r"\W*(?:(?!(?:in|of|from|by|with|per|at|on|for|as|is|has|since|because|and|the)\b)\w+|[^a-z]*[^\W\d_][^a-z]*) "
)
_HARD_TO_SEE = _pattern(
    r"\b(?:the|some|a few|its|their) (?!answer|result|value|total|count|number|exact)(?:\w+ ){1,4}"
    r"(?:is|are|was|were) (?:\w+ ){0,2}(?:(?:hard|difficult) to \w+|unclear|uncertain)"
)
_ASIDE = re.compile(r" ?\([^()]*\)")
_GROUP = re.compile(r"[(\[{][^()\[\]{}]*[)\]}]")


def stated_value(statement: str, fact: Fact, *, must_lead: bool = False, prose: bool = False) -> Value:
    """The value, or None. With `must_lead`, raises LookupError unless the statement starts with a value.

    `prose` is a sentence that no marker introduced, so its first value is not the answer just for being first.
    """
    if fact.type == "label" and statement in fact.vocabulary:
        return statement
    if fact.type == "integer" and statement.isdecimal():
        return int(statement)
    if fact.type == "name":
        return None if REFUSAL.search(statement) else stated_name(plain(statement))
    text = _ANGLE_BRACKETS.sub(r"\1", spell_in_digits(plain(statement), fact))
    if fact.type in NUMERIC:
        text = _WORKING.sub("= ", _MARGIN.sub("", text))
    text = _ASIDE.sub(lambda aside: "" if aside.start() and _is_remark(aside[0], fact) else aside[0], text)
    mentions = find_mentions(text, fact)
    leads = _leads(text, mentions, fact)
    refuses = REFUSAL.search(_HARD_TO_SEE.sub("", text) if leads else text) or _ECHOED_FORMAT.search(text)
    if must_lead and not refuses and not leads:
        raise LookupError(statement)
    unworked = fact.type in NUMERIC and mentions and _UNWORKED.search(text)
    if refuses or (unworked and unworked.start() <= mentions[0].end + 2):
        return None
    if fact.type in ("set", "ordering"):
        return _several(text, fact)
    return _in_prose(text, mentions, fact) if prose else _single(text, mentions, fact)


def _is_remark(aside: str, fact: Fact) -> bool:
    """Whether brackets hold a sentence about the picture, with no value and no doubt about the answer."""
    words = aside.strip(" ()")
    doubts = _DOUBT.match(words) or REFUSAL.search(_HARD_TO_SEE.sub("", words))
    return len(words.split()) > 2 and not doubts and not find_mentions(words, fact)


def is_bare(statement: str, fact: Fact) -> bool:
    """Whether the statement is values and little else."""
    if fact.type == "name":
        return len(statement.split()) <= 3
    text = spell_in_digits(plain(statement), fact)
    mentions = find_mentions(text, fact)
    return _leads(text, mentions, fact) and len(text[mentions[-1].end if mentions else 0 :].split()) <= 2


def mentions_any(statement: str, fact: Fact) -> bool:
    text = spell_in_digits(plain(statement), fact)
    return fact.type == "name" or bool(find_mentions(text, fact) or (fact.type == "set" and _EMPTY.search(text)))


def _leads(text: str, mentions: list[Mention], fact: Fact) -> bool:
    if not mentions:
        return fact.type == "set" and bool(_EMPTY.match(text.lstrip("(")))
    return bool(_ONLY_FILLER.fullmatch(re.sub(r"(?i)\b(?:either|between|maybe)\b", "", text[: mentions[0].start])))


def _before(pattern: re.Pattern[str], text: str, mention: Mention) -> bool:
    return bool(mention.start and pattern.search(text, max(0, mention.start - 32), mention.start))


def _in_prose(text: str, mentions: list[Mention], fact: Fact) -> Value:
    if not fact.vocabulary:  # "the two lines" names what is asked about
        mentions = [m for m in mentions if not (_before(_DESCRIBES, text, m) and text[m.end : m.end + 1] == " ")]
        mentions = [mention for mention in mentions if not _before(_LOCATES, text, mention)] or mentions
    if chosen := [mention for mention in mentions if _CHOSEN.match(text, mention.end)]:
        mentions = [mention for mention in mentions if mention in chosen or _before(_OR_BEFORE, text, mention)]
    rival = next((m for m in mentions if m.value != mentions[0].value and not _before(_NEGATION, text, m)), None)
    if rival and not _before(_COPULA, text, rival):
        is_part = _before(_PART_BEFORE, text, rival) or _PART_AFTER.match(text, rival.end)
        in_turn = fact.vocabulary and text.startswith(" is ", mentions[0].end)
        if is_part or (in_turn and text[mentions[0].end : rival.start].endswith((". ", "; ", ", "))):
            return None
    return _single(text, mentions, fact)


def _single(text: str, mentions: list[Mention], fact: Fact) -> Value:
    if not mentions or (not fact.vocabulary and _before(_BOUND_BEFORE, text, mentions[0])):
        return None
    affirmed = [
        mention
        for mention in mentions
        if not _before(_NEGATION, text, mention) and not _DENIED.match(text, mention.end)
    ]
    if not affirmed or _before(_OR_BEFORE, text, affirmed[0]) or _OR_AFTER.match(text, affirmed[0].end):
        return None
    first = affirmed[0]
    rivals = [mention for mention in affirmed if mention.value != first.value]
    if not rivals:
        return first.value
    if any(_before(_DOUBT_BEFORE, text, rival) for rival in rivals):
        return None
    gap = text[max(m.end for m in affirmed if m.end <= rivals[0].start) : rivals[0].start]
    in_brackets = gap.count("(") > gap.count(")")
    if _UNKNOWN_LINK.fullmatch(gap) and not in_brackets and not _before(_COPULA, text, rivals[0]):
        return None
    asserted = [mention for mention in affirmed if _before(_COPULA, text, mention)]
    committed = in_brackets or _REASON.search(gap) or _leads(text, affirmed, fact)
    if not committed and asserted == affirmed[-1:] and not _OR_AFTER.match(text, asserted[0].end):
        return asserted[0].value  # in "the face opposite F is A", the earlier value belongs to the question
    if not in_brackets and _JOINER.fullmatch(gap):
        # The second value continues a list, unless it starts a remark as in "B, A is mirrored".
        committed = bool(re.search(r"[,.;:]| - ", gap) and len(rivals) < 3 and _GOES_ON.match(text, rivals[0].end))
    return first.value if committed else None


def _several(text: str, fact: Fact) -> Value:
    text = _ASIDE.sub(lambda aside: aside[0] if _keeps_aside(aside[0], fact) else "", text)
    if _NUMBERING.match(text) and not any(word[0].isdigit() for word in fact.vocabulary):
        text = _NUMBERING.sub("", text)
    mentions = find_mentions(text, fact)
    empty = _EMPTY.search(text) if fact.type == "set" else None
    if empty and (not mentions or empty.start() < mentions[0].start):
        offers_more = _DOUBT.search(text) or (mentions and _JOINER.fullmatch(text, empty.end(), mentions[0].start))
        return None if offers_more else frozenset()
    if not mentions:
        return None
    end = _end_of_list(text, mentions)
    listed = [mention for mention in mentions if mention.end <= end]
    if _DOUBT.search(text, 0, end) or any(_before(_DOUBT_BEFORE, text, mention) for mention in mentions):
        return None
    denied = next((place for place, mention in enumerate(listed) if _before(_NEGATION, text, mention)), len(listed))
    if fact.type == "set":
        return None if not denied or (empty and empty.start() < end) else frozenset(m.value for m in listed[:denied])
    return _ranks(text, listed) if denied and len({mention.value for mention in listed}) == len(listed) else None


def _keeps_aside(aside: str, fact: Fact) -> bool:
    """Brackets hold part of the list, or a doubt about it, rather than a remark."""
    return bool(_DOUBT.search(aside)) or is_bare(aside, fact)


def _end_of_list(text: str, mentions: list[Mention]) -> int:
    for mention, following in pairwise([*mentions, Mention(len(text), len(text), None)]):
        reason = _REASON.search(text, mention.end, following.start)
        only_separates = following.value and re.fullmatch(
            r" ?[;-] |(?::| -) [^,.]*, ", text[mention.end : following.start]
        )
        if reason and not (only_separates and not _GOES_ON.match(text, following.end)):
            return reason.start()
    return len(text)


def _ranks(text: str, listed: list[Mention]) -> list[str | list[str]]:
    # Brackets round part of the list mark a tie; round all of it they only mark the list.
    groups = [g.span() for g in _GROUP.finditer(text) if g.start() > listed[0].start or g.end() <= listed[-1].start]
    ranks = [[listed[0].value]]
    for before, mention in pairwise(listed):
        bracketed = any(start < before.start and mention.end < end for start, end in groups)
        if bracketed or _TIE.search(text, before.end, mention.start):
            ranks[-1].append(mention.value)
        else:
            ranks.append([mention.value])
    return [rank[0] if len(rank) == 1 else rank for rank in ranks]
