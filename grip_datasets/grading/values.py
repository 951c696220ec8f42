"""Stage 3b: the one value that a statement commits to. It commits to none unless every word near it is understood."""

import re
from itertools import pairwise

from ..records.facts import NUMERIC, Fact, Value
from .english import FILLER, is_english, is_harmless_after, is_stranger, pattern, role_after, words_of
from .markup import plain
from .mentions import Mention, find_mentions, spell_in_digits
from .names import stated_name

REFUSAL = pattern(
    r"(?:\bcan ?not|n't|\bunable to|\bnot able to|\b(?:impossible|not possible|hard|difficult|no way) to|\bdo not)"
    r" (?:\w+ly |be )?(?:tell|determin|say|judge|answer|know|decide|make out|help|assist|provide|identify|count|read"
    r"|view|access|analy[sz]e|process|sure|certain|(?:see|open) (?:the|an|any|your|this) (?:image|picture))"
    r"|\b(?:not (?:sure|certain|enough)(?! about)|unsure|unclear|uncertain|unknown|undetermined|insufficient"
    r"|as an ai|n/a|no (?:idea|clue|answer|image|picture)|it depends)\b"
)
_ECHOED_FORMAT = pattern(r"\b(?:one of|from):|<a (?:whole )?number|<the time|\bis right>")
_THEN_FILLER = rf"(?:\W|\b(?:{FILLER})\b)*+"
_ONLY_FILLER = pattern(_THEN_FILLER)
_NOT = r"\b(?:not|non|neither|nor|never|except|excluding|(?:anything|all) but|than|instead of)|n't|≠|!="
_NEGATION = pattern(rf"(?:{_NOT}){_THEN_FILLER}$")
_BOUND = pattern(r"(?:[<>≥≤]=?|\bthan)\W*$")
_DOUBT = pattern(r"\b(?:or|maybe|perhaps|possibly|could|might|may|alternatively|otherwise|else|either|also|if not)\b")
_DOUBT_BEFORE = pattern(rf"{_DOUBT.pattern}(?:\W|\b(?:{FILLER}|also|even|well)\b)*+$")
_JOINER = pattern(rf"(?:\w*\W*(?:\w+\W*)?\b(?:and|to|through)\b|\W*\w+ ?[,/;-])?{_THEN_FILLER}")
_GOES_ON = pattern(r" ?[+×x=] ?\d| (?!and\b|or\b)[a-z']+ \w")
_REASON = pattern(r"[.;!:] | - |\b(?:because|since|as(?! long)|which|while|whereas|given|due to|so)\b")
_CLAUSE_END = pattern(r"[.:,](?!\d)|[;!?(]| - |\b(?:because|since|while|whereas|due to|so|but|(?:al)?though)\b")
_EXPLAINS = pattern(r"[:(]| - |\b(?:because|since|as|while|whereas)\b")
_SHORT_DOUBT = pattern(
    r"\W*(?:or|at (?:least|most|m[ai][xn]|best|the very)|(?:\w+ )?(?:if|unless)|plus|minus|and (?:up|more)"
    r"|(?:but )?not(?: really)?\W*$|(?:\w+ ){0,3}(?:is|'s) (?:wrong|incorrect|not (?:it|right|correct)\b)|in reverse)"
)
_TAKEN_BACK = pattern(
    r"(?:[.,;(!] ?| - )(?:(?:no(?= ?[,.!:-])|nope|wait|hold on|hang on|sorry|oops|hmm+|u[hm]+|err?|i meant?|make that"
    r"|correction|corrected to|scratch that|never ?mind|(?:or )?rather(?! than)|on second thoughts?|no(?= wait)"
    r"|actually(?=,| \w+\W*$)|i take that back|strike that|correct(?=:)|(?:but|although) really)\b[\s,.:!-]*+)++"
)
_ANGLE_BRACKETS = re.compile(r"<([-\d.(][^<>]{0,20})>")
_NUMBERING = re.compile(r"(?<!\S)\d{1,2}[.)] ")
_MARGIN = pattern(r"\(? ?(?:±|\+/?-) ?\d+(?:\.\d+)?[°%]?\)?| or so\b")
_WORKING = pattern(r"[\d(√][\d .,()+×x/√π^°%-]*+[=≈] ?(?=-?[\d(√.])")
_EMPTY = pattern(r"\b(?:none|nothing|empty|no \w+s)\b|^\W*(?:\{ ?\}|\[ ?\]|∅)")
_TIE = pattern(r"[=≈]|\b(?:tied?|ties|equals?)\b")
_CHOSEN = pattern(r"\W*is (?:the )?(?:correct|right (?:one|answer|choice)|answer)\b")
# A number after one of these names a thing, as in "the two lines" and "row 2".
_NAMES = pattern(r"\b(?:the|these|those|both|all|row|column|stack|step|cell|figure|panel|gear|mirror|line|layer) $")
# A label that is only described, or is part of the subject, as in "the gear that drives D is large".
_DESCRIBED = pattern(r"[^@]*@ has (?:\d|two|three|four|five|six)|the \w+ (?:that|which|\w+ing)\b[^@]*@ (?:is|\w+s) ")
_PLACES = pattern(r"\b(?:in|into|on|across|at|from|to|than|by|per) (?:the )?$")
_HARD_TO_SEE = pattern(
    r"\b(?:the|some|a few|its|their) (?!answer|result|value|total|count|number|exact)(?:\w+ ){1,4}"
    r"(?:is|are|was|were) (?:\w+ ){0,2}(?:(?:hard|difficult) to \w+|unclear|uncertain)"
)
_DIGITS = re.compile(r"\d{1,15}(?:\.\d+)?").fullmatch
_ASIDE = re.compile(r" ?\([^()]*\)")
_GROUP = re.compile(r"[(\[{][^()\[\]{}]*[)\]}]")
_SEPARATOR = pattern(r"[,;<>=≈/&+|()]|\b(?:and|then|followed by|finally|lastly|tied with|as well as|but)\b")
_IN_A_LIST = pattern(r" ?[;-] |(?::| -) [^,.]*, ")
_RANGE = pattern(r" ?(?:-|\.\.+|~|(?:up )?to|through|thru) ?(?:[a-z]+ )?")
_TICK = pattern(
    r"\b(\w+) ?(?::|=|-|\(| ) ?(?:(yes|true)|no|false|(?:is |does )?not(?: fit| match)?)\b\)?(?= ?(?:[,;.}]|$))"
)
_ABOUT_THE_LIST = pattern(rf"(?! ?\.\.){_THEN_FILLER}$|\W*(?:both|all \w+ \w+|these|they|each|in|from|with|no other)\b")


def stated_value(statement: str, fact: Fact, *, must_lead: bool = False, prose: bool = False) -> Value:
    """The value, or None. With `must_lead`, raises LookupError unless the statement starts with a value.

    `prose` is a sentence that no marker introduced, so its first value is not the answer just for being first.
    """
    if (fact.type == "label" and statement in fact.vocabulary) or (fact.type in NUMERIC and _DIGITS(statement)):
        return statement if fact.vocabulary else int(statement) if statement.isdecimal() else float(statement)
    if fact.type == "name":
        return None if REFUSAL.search(statement) else stated_name(plain(statement))
    text = _ANGLE_BRACKETS.sub(r"\1", spell_in_digits(plain(statement), fact))
    if fact.type in NUMERIC:
        text = _WORKING.sub("= ", _MARGIN.sub("", text))
    if fact.type == "set":
        text = _TICK.sub(lambda tick: tick[1] if tick[2] else "" if find_mentions(tick[1], fact) else tick[0], text)
    mentions = find_mentions(text, fact)
    if len(mentions) == 1 and mentions[0][:2] == (0, len(text)) and fact.type not in ("set", "ordering"):
        return mentions[0].value
    leads = _leads(text, mentions, fact)
    if REFUSAL.search(_HARD_TO_SEE.sub("", text) if leads else text) or _ECHOED_FORMAT.search(text):
        return None
    if must_lead and not leads:
        raise LookupError(statement)
    if mentions and (corrections := list(_TAKEN_BACK.finditer(text, mentions[0].end))):
        return stated_value(text[corrections[-1].end() :], fact, prose=True)
    return _several(text, fact) if fact.type in ("set", "ordering") else _single(text, mentions, fact, prose)


def _leaves_it(remark: str, fact: Fact) -> bool:
    """Whether what follows an answer's clause lets the answer stand."""
    clause = next(filter(words_of, _CLAUSE_END.split(remark)), "")
    gives_reason = _EXPLAINS.match(remark.lstrip(",;:( -")) or ("no" in fact.vocabulary and remark[:1] == ",")
    return not _SHORT_DOUBT.match(remark) and bool(gives_reason or is_english(clause, fact))


def is_bare(statement: str, fact: Fact) -> bool:
    """Whether the statement is values and little else."""
    if fact.type == "name":
        return len(statement.split()) <= 3
    text = spell_in_digits(plain(statement), fact)
    mentions = find_mentions(text, fact)
    return _leads(text, mentions, fact) and len(text[mentions[-1].end if mentions else 0 :].split()) <= 2


def _leads(text: str, mentions: list[Mention], fact: Fact) -> bool:
    if not mentions:
        return fact.type == "set" and bool(_EMPTY.match(text.lstrip("(")))
    return bool(_ONLY_FILLER.fullmatch(re.sub(r"(?i)\b(?:either|between|maybe)\b", "", text[: mentions[0].start])))


def _before(words: re.Pattern[str], text: str, mention: Mention) -> bool:
    return bool(mention.start and words.search(text, max(0, mention.start - 32), mention.start))


def _role(text: str, mention: Mention, fact: Fact) -> str:
    *earlier, lead = _CLAUSE_END.split(text[: mention.start].rstrip("( "))
    role, heading = role_after(lead, fact), next(filter(words_of, reversed(earlier)), "")
    if fact.type == "label" and len(mention.value) == 1 and _DESCRIBED.match(f"{lead.lstrip()}@{text[mention.end :]}"):
        return "passing"
    has_plain_heading = is_english(heading, fact) and is_harmless_after(f"the {heading}", fact)
    return "unknown" if role == "bare" and not has_plain_heading else role


def _single(text: str, mentions: list[Mention], fact: Fact, prose: bool) -> Value:
    affirmed = [mention for mention in mentions if not _before(_NEGATION, text, mention)]
    if prose and (chosen := [mention for mention in affirmed if _CHOSEN.match(text, mention.end)]):
        affirmed = chosen
    if not fact.vocabulary and (prose or len(affirmed) > 1):
        affirmed = [m for m in affirmed if not (_before(_NAMES, text, m) and re.match(" (?!times)", text[m.end :]))]
    first, role = next(((m, r) for m in affirmed if (r := _role(text, m, fact)) != "passing"), (None, "unknown"))
    if not first or role == "unknown" or (not fact.vocabulary and _before(_BOUND, text, mentions[0])):
        return None
    end = first.end + len(tail := _CLAUSE_END.split(text[first.end :])[0])
    if not is_harmless_after(tail, fact, in_sentence=role == "said") or not _leaves_it(text[end:], fact):
        return None
    if first is not affirmed[0] and role == "bare" and not words_of(tail):
        return None  # the far end of "from 5 - 7"
    rivals = [mention for mention in affirmed if mention.value != first.value and mention.start > first.start]
    is_sentence = bool(role == "said" or (prose and words_of(tail)))
    return first.value if not rivals or _outranks(text, first, rivals, end, is_sentence) else None


def _outranks(text: str, first: Mention, rivals: list[Mention], clause_end: int, is_sentence: bool) -> bool:
    """Whether the later values only explain the first, and none is offered beside it."""
    rival, gap = rivals[0], text[first.end : rivals[0].start]
    if any(_before(_DOUBT_BEFORE, text, rival) for rival in rivals):
        return False
    if gap.count("(") > gap.count(")"):
        return not (type(first.value) is not float and gap.endswith("(") and text.startswith(")", rival.end))
    starts_remark = re.search(r"[,.;:]| - ", gap) and len(rivals) < 3 and _GOES_ON.match(text, rival.end)
    if _JOINER.fullmatch(gap) and not starts_remark:  # as "B, A is mirrored" does
        return False
    in_its_clause = rival.start < clause_end and not re.search(r"\b(?:and|with)\b", gap)
    adds_up = isinstance(first.value, int) and sum(rival.value for rival in rivals) == first.value
    return bool(not is_sentence or in_its_clause or adds_up or _EXPLAINS.search(gap) or _before(_PLACES, text, rival))


def _several(text: str, fact: Fact) -> Value:
    for aside in _ASIDE.findall(text, 1):  # brackets hold a remark, or else part of the list or a doubt about it
        is_part = is_bare(aside, fact) or _DOUBT.match(aside.strip(" (")) or aside.startswith(" (and ")
        text = text if is_part or not _leaves_it(aside, fact) else text.replace(aside, "")
    if _NUMBERING.match(text) and not any(word[0].isdigit() for word in fact.vocabulary):
        text = _NUMBERING.sub(", ", text)
    mentions = find_mentions(text, fact)
    empty = _EMPTY.search(text) if fact.type == "set" else None
    if empty and (not mentions or empty.start() < mentions[0].start):
        offers_more = _DOUBT.search(text) or re.search(r"\b(?:except|but|apart|besides|other than)\b", text)
        goes_on = mentions and _JOINER.fullmatch(text, empty.end(), mentions[0].start)
        return None if offers_more or goes_on else _single(text, [Mention(*empty.span(), frozenset())], fact, False)
    end = _end_of_list(text, mentions)
    listed = [mention for mention in mentions if mention.end <= end]
    if _DOUBT.search(text, 0, end) or any(_before(_DOUBT_BEFORE, text, mention) for mention in mentions):
        return None
    if denied := next((m for m in listed if _before(_NEGATION, text, m)), None):
        end = next(_NEGATION.finditer(text, max(0, denied.start - 32), denied.start)).start()
        listed = listed[: listed.index(denied)]
    if not listed or (empty and empty.start() < end) or not (denied or _leaves_it(text[end:], fact)):
        return None
    entries = _entries(text[:end], listed, fact)
    if not entries or fact.type == "set":
        return frozenset(entry.value for entry in entries) or None
    return _ranks(text, entries) if len({entry.value for entry in entries}) == len(entries) else None


def _entries(text: str, listed: list[Mention], fact: Fact) -> list[Mention]:
    """The list, with ranges filled in and strangers of its kind kept. It is empty unless all is understood."""
    entries, edges = list[Mention](), [Mention(0, 0, None), *listed, Mention(len(text), len(text), None)]
    for left, right in pairwise(edges):
        gap = text[left.end : right.start]
        if left.value and right.value and _RANGE.fullmatch(gap):
            if fact.type == "set" and fact.name != "pair" and not re.search(r"- ?\w ?-", text):  # no chain, as A-C-E is
                ends = [fact.vocabulary.index(m.value) for m in (left, right) if m.value in fact.vocabulary]
                if len(ends) < 2 or ends[0] > ends[1] or len(left.value) > 2:
                    return []
                entries += [left._replace(value=word) for word in fact.vocabulary[ends[0] + 1 : ends[1]]]
            gap = ","
        parts = _SEPARATOR.split(re.sub(r"^ ?[:-] ?\d+|\b(?:before|tied?(?! with))\b|\b\d+ $", "", gap))
        tail, lead = parts[0] if left.value else "", parts[-1] if right.value else ""
        if not left.value and _role(text, right, fact) in ("bare", "said") and re.search(r":|\b(?:is|are)\b", gap):
            parts, lead = [], ""  # a sentence or a heading brings the list in
        if not is_harmless_after(tail, fact) or role_after(lead, fact) not in ("bare", "said"):
            return []
        for part in parts[bool(left.value) : -1 if right.value else None]:
            word = re.sub(r"^(?:an?|the) |s$", "", part.strip(" .[]{}").lower())
            if is_stranger(word, fact):
                entries.append(Mention(left.end, left.end, word))
            elif not _ABOUT_THE_LIST.match(part) or not _leaves_it(part, fact):
                return []
        entries += [right] if right.value else []
    return entries


def _end_of_list(text: str, mentions: list[Mention]) -> int:
    for mention, following in pairwise([*mentions, Mention(len(text), len(text), None)]):
        reason = _REASON.search(text, mention.end, following.start)
        only_separates = following.value and _IN_A_LIST.fullmatch(text, mention.end, following.start)
        if reason and not (only_separates and not _GOES_ON.match(text, following.end)):
            return reason.start()
    return len(text)


def _ranks(text: str, listed: list[Mention]) -> list[str | list[str]]:
    # Brackets round part of the list mark a tie; round all of it they only mark the list.
    groups = [g.span() for g in _GROUP.finditer(text) if g.start() > listed[0].start or g.end() <= listed[-1].start]
    ranks = [[listed[0].value]]
    for last, mention in pairwise(listed):
        if not (_TIE.search(text, last.end, mention.start) or any(a < last.start < mention.end < b for a, b in groups)):
            ranks.append([])
        ranks[-1].append(mention.value)
    return [rank[0] if len(rank) == 1 else rank for rank in ranks]
