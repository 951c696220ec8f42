"""The words that may stand around a value. One that is not here could deny or change it, so it voids the answer."""

import re

from ..records.facts import NUMERIC, Fact


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


FILLER = (
    r"the|an?|it's|its|it|is|are|there|that|be|would|i|think|say|about|around|approximately|approx|roughly|exactly|"
    r"nearly|probably|likely|most|clearly|therefore|thus|so|then|just|only|option|choice|candidate|set|number|letter"
)
# Verbs that hand a value to their subject.
_VERBS = """is are was were be been has have had it's there's that's they're show shown read indicate give given make
leave total equal contain count see seen find found get got cross intersect meet reflect bounce turn rotate spin point
move exit land need require take measure appear look seem choose pick select hit strike pass lie come fall form remain
reach end lead travel go goes stand sit display depict represent say estimate hold touch overlap identify observe locate
position cast become consist compose made answer result yield mean drawn stop face fit match tilt rise correspond"""
_PARTICLES = {"at", "to", "on", "in", "from", "by", "through", "toward", "towards", "like", "as", "off", "of", "with"}
_PREPOSITIONS = {*_PARTICLES, "for", "than", "into", "among", "between", "across", "per", "near", "beside", "behind"}
_PREPOSITIONS |= {"opposite", "inside", "along", "and", "when", "where", "which", "that", "each", "during"}
_GRAMMAR = _PREPOSITIONS | {"the", "is", "are", "was", "has", "have", "it", "its", "they", "there", "this", "these"}
# Each line is one kind of thing.
_KIN = """black white grey gray red green blue yellow orange purple teal magenta pink brown cyan violet gold
triangle pentagon hexagon heptagon octagon nonagon decagon hendecagon dodecagon circle star
shape colour count size orientation position shading fill texture spacing thickness
top bottom left right front back centre center middle upper-left upper-right north south"""
_PLAIN = """almost maybe perhaps possibly could might may can will must should do does we my i'd i'm i'll this these
those they them their all both one here now also still again very quite slightly much more fewer same other
precisely definitely certainly indeed actually overall altogether together hence sure okay ok well believe guess final
correct best exact approximate actual true real valid possible visible hidden distinct separate different unique full
whole complete single big large small long short tall high low near far close wide narrow fast slow deep heavy light
dark bright upper lower inner outer first second third last east west clockwise counterclockwise anticlockwise cw ccw
counter vertical horizontal diagonal straight flat round solid open closed empty odd even stable unstable convex concave
acute obtuse reflex regular rigid color shade dash mark label letter value amount answer figure image picture photo
panel diagram scene view object item piece part pattern group row column cell tile grid board layer level stack tower
block cube box bar dot disc disk ball ring loop square rectangle polygon quadrilateral polyhedron icon symbol element
line segment curve arc ray beam laser arrow path route step edge side corner vertex vertices hole handle gap net fold
punch mirror reflection rotation crossing intersection angle bearing direction distance length height width depth area
size speed ratio factor difference force weight gear teeth tooth hand clock dial gauge needle tick scale shadow wall
joint symmetry structure surface outline copy reference target midpoint coordinate slot time hour am pm unit degree deg
cm mm km ft px metre meter sec rpm newton kg percent psi kpa mph volt sq people men women sheep fish geese flip tip nest
stay topple change miss spot visually currently cylinder sphere cone oval diamond farther further use an o'clock
revolution start farthest add sum"""
words_of = re.compile(r"[^\W_]+(?:'\w+)?|[=≈√]").findall
_VERB = re.compile(r"(?!exce|surpas|excl|prece|follow|outn|upw|beside|lack|miss)[a-z]{4,}(?:[^su]s|ed)")
_PLURAL = re.compile(r"(?!m[ae][ix]?[ns]?o?s$|moins|pas$|plus|minus|\w+tens$|\w*(?:[^aeiou]o|u|s|i)s$)[a-z]{3,}s")
# English that bounds, scales, denies or supposes the value next to it.
_QUALIFIER = pattern(
    r"\b(?:or|either|vs|versus|at (?:least|most|m[ai][xn]\w*|best|worst|the very)|up to|ruled? out|in reverse|doubt"
    r"|and (?:up|over|more|above|below)|reverse order|(?:n't|not) (?:think|believe|say|true)|false that"
    r"|(?:is|are|was|be|seems) (?:\w+ly )?(?:wrong|incorrect|false|out|excluded|eliminated|rejected|too|unlikely)"
    r"|(?:dozen|hundred|thousand|million|radian)s?|(?:third|quarter|tenth)s|(?:to|times|than) \d+|plus|minus)\b"
)
_MORE_OF_A_NUMBER = pattern(r"\+|\W*(?:and )?(?:\d|a half)| squared| cubed| each")
_RATE = pattern(r"per\b(?! the)|each\b(?! other)")  # "5 per row" counts a part, and no question asks for that
_POINTER = pattern(r"\bsee (?:above|below)\b(?! ?\w)")  # to the working; elsewhere these words bound a value
_NEGATED = pattern(r"(?:\b(?:not|never|cannot|hardly|fails?|look\w* at|pass\w* by)|n't)\b")


def _inflected(words: str) -> set[str]:
    stems = (stem for word in words.split() for stem in (word.removesuffix("e"), word + word[-1]) if len(word) > 2)
    forms = {stem + ending for stem in stems for ending in ("es", "ed", "ing", "er", "est")}
    return forms | {word + ending for word in words.split() for ending in ("", "s", "ly", "most", "'s")}


_VERB_FORMS, _KNOWN = _inflected(_VERBS), _inflected(f"{_VERBS} {_PLAIN} {_KIN} {FILLER.replace('|', ' ')}")


def is_stranger(word: str, fact: Fact) -> bool:
    """Whether it is of the kind that a list holds but not in its vocabulary, as a decagon is among polygons."""
    kinds = map(str.split, _KIN.splitlines() if fact.type in ("set", "ordering") else ())
    return word not in fact.vocabulary and any(word in kind and len({*kind} & {*fact.vocabulary}) > 1 for kind in kinds)


def _is_known(word: str, fact: Fact) -> bool:
    if word.lower() in _KNOWN or re.fullmatch(r"[a-jl-np-tv-zA-Z\u03b1-\u03c9=]|[A-H]{2,4}", word):
        return not is_stranger(word.lower(), fact)
    return any(word.lower() in re.split("[ _-]", own) for own in (fact.name, *fact.vocabulary))


def is_english(clause: str, fact: Fact) -> bool:
    """Whether a clause beside the answer is one whose doubts we would notice."""
    words = [word for word in words_of(_POINTER.sub("", clause)) if not word[0].isdigit()]
    in_grammar = len(words) > 1 and any(word.lower() in _GRAMMAR for word in words)
    return in_grammar or all(_is_known(word, fact) or word.lower() in ("no", "not", "but") for word in words)


def role_after(lead: str, fact: Fact) -> str:
    """What the words before a value make of it: "bare", "said" (by a verb), "passing" or "unknown"."""
    words = words_of(lead.replace("made up", "made").replace("each other", ""))
    if words and _QUALIFIER.search(" ".join(words[-8:])):
        return "unknown"
    may_be_a_place = fact.type != "integer" and max(map(len, fact.vocabulary), default=2) > 1
    while words:
        word, before = words[-1].lower(), [word.lower() for word in words[-3:-1]]
        verb = before[-1] if before and word in _PARTICLES else word
        is_amount = word == "of" and fact.type in NUMERIC and before[:1] in (["a"], ["an"]) and before[1:] != ["half"]
        is_place = may_be_a_place and (word in ("at", "on") or (word in ("to", "from") and not before))
        is_verb = verb in _VERB_FORMS or (not fact.vocabulary and words[0] in ("The", "It") and _VERB.fullmatch(verb))
        if word in "=≈" or is_amount or is_place or is_verb:
            is_denied = word not in ("is", "are") and _NEGATED.search(" ".join(words[-4:]))
            return "unknown" if is_denied else "said" if before else "bare"
        if not _is_known(words.pop(), fact):
            return "passing" if word in _PREPOSITIONS else "unknown"
    return "bare"


def is_harmless_after(tail: str, fact: Fact, *, in_sentence: bool = False) -> bool:
    """Whether the words after a value are its unit or noun, and then an English phrase that leaves it as it is."""
    denies = _NEGATED.search(tail) if fact.vocabulary else re.match(r"\W*(?:is|would|can)?\W*(?:not|n't)", tail)
    if _QUALIFIER.search(tail) or _MORE_OF_A_NUMBER.match(tail) or (denies and "no" not in fact.vocabulary):
        return False
    for place, word in enumerate(words := words_of(tail)):
        if fact.type == "integer" and _RATE.match(" ".join(words[place : place + 2])):
            return False
        if word.lower() in _GRAMMAR or word in ("can", "will") or words[place : place + 2] == ["out", "of"]:
            break
        if not (in_sentence or _is_known(word, fact) or (fact.type == "integer" and _PLURAL.fullmatch(word))):
            return False
    return True
