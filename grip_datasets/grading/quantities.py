"""Numbers as they are written: fractions, roots, powers, products, and bearings by the compass."""

import math
import re

DECIMAL = r"(?:\d+(?:\.\d+)?|\.\d+)"
_PLAIN = rf"(?:[1-9]\d{{0,2}}(?:[, ]\d{{3}})+(?!\d)(?:\.\d+)?|{DECIMAL}(?:e[-+]?\d{{1,2}}\b)?)"
_POWER = rf"(?:\^(?:\{{-?{DECIMAL}\}}|\(-?{DECIMAL}\)|-?{DECIMAL}))"
_SYMBOL = rf"(?:π|pi\b|(?:√|sqrt)(?:\({DECIMAL}\)|{DECIMAL}))"
_FACTOR = rf"(?:{_PLAIN}{_POWER}?(?: ?{_SYMBOL})?|{_SYMBOL})"
_TERM = rf"(?:\d+ (?=\d+ ?[/⁄] ?[1-9]))?{_FACTOR}(?: ?[/⁄x×] ?{_FACTOR})*+"  # noqa: RUF001
NUMBER = re.compile(
    rf"(?P<minus>^- |(?<![\w°%])-|\bminus |\bnegative )?(?<![\w.^])(?P<sum>{_TERM}(?: ?\+ ?{_TERM})*+)(?!-?d\b|-dim)",
    re.IGNORECASE,
)
_PART = re.compile(
    rf"(?P<whole>\d+) (?=\d+ ?[/⁄] ?[1-9])|(?P<divides>[/⁄])|(?P<pi>π|pi)|(?:√|sqrt)\(?(?P<root>{DECIMAL})"  # noqa: RUF001
    rf"|(?P<base>{_PLAIN})(?:\^[{{(]?(?P<power>-?{DECIMAL}))?",
    re.IGNORECASE,
)
_POINTS = "nesw"
_POINT = r"(?:north|east|south|west|(?-i:[NESW]))"
_DEGREES = rf"(?P<turn>{DECIMAL}) ?(?:°|deg(?:rees?)?)? ?"
_BEARINGS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?<![\d.]){_DEGREES}(?:to the )?(?P<toward>{_POINT}|(?:counter|anti)?-?clockwise) (?:of|from) (?:due )?"
        rf"(?P<base>{_POINT})\b",
        rf"\b(?P<base>{_POINT}) ?{_DEGREES}(?P<toward>{_POINT})\b",
    )
]


def evaluate(found: re.Match[str]) -> float:
    """The value of a match of NUMBER, which is not a number where the arithmetic fails."""
    try:
        first, *rest = (_product(term) for term in re.split(r"(?<![eE])\+", found["sum"]))
    except ArithmeticError:
        return math.nan
    size = (-first if found["minus"] else first) + sum(rest)
    return int(size) if size.is_integer() else size


def _product(term: str) -> float:
    whole, value, divides = 0.0, 1.0, False
    for part in _PART.finditer(term):
        if part["whole"]:
            whole = float(part["whole"])
        elif not part["divides"]:
            base = float(re.sub("[, ]", "", part["base"] or part["root"])) if not part["pi"] else math.pi
            factor = base ** float(part["power"] or (0.5 if part["root"] else 1))
            value = value / factor if divides else value * factor
        divides = bool(part["divides"])
    return whole + value


def bearings_in_degrees(statement: str) -> str:
    """Rewrites "30° west of north" and "S 40° E" as degrees clockwise from north."""
    for pattern in _BEARINGS:
        statement = pattern.sub(_bearing, statement)
    return statement


def _bearing(found: re.Match[str]) -> str:
    base, toward = _POINTS.index(found["base"][0].lower()), found["toward"].lower()
    quarter = (1 if toward == "clockwise" else 3) if toward.endswith("wise") else (_POINTS.index(toward[0]) - base) % 4
    if quarter % 2 == 0:
        return "unknown"  # north of south is no direction
    return f"{(90 * base + (2 - quarter) * float(found['turn'])) % 360:g}°"
