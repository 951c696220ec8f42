"""Numbers as they are written: fractions, roots, powers, products, and bearings by the compass."""

import math
import re

from .english import pattern

DECIMAL = r"(?:\d+(?:\.\d+)?|\.\d+)"
_PLAIN = rf"(?:[1-9]\d{{0,2}}(?:[, ]\d{{3}})+(?!\d)(?:\.\d+)?|{DECIMAL}(?:e[-+]?\d{{1,2}}\b)?)"
_POWER = rf"(?:\^(?:\{{-?{DECIMAL}\}}|\(-?{DECIMAL}\)|-?{DECIMAL}))"
_SYMBOL = rf"(?:π|pi\b|(?:√|sqrt)(?:\({DECIMAL}\)|{DECIMAL}))"
_FACTOR = rf"(?:{_PLAIN}{_POWER}?(?: ?{_SYMBOL})?|{_SYMBOL})"
_TERM = rf"(?:\d+ (?=\d+ ?[/⁄] ?[1-9]))?{_FACTOR}(?: ?[/⁄x×] ?{_FACTOR})*+"  # noqa: RUF001
NUMBER = pattern(
    rf"(?P<minus>^- |(?<![\w°%])-|\bminus |\bnegative )?(?<![\w.^])(?P<sum>{_TERM}(?: ?\+ ?{_TERM})*+)(?!-?d\b|-dim)"
)
_PART = pattern(
    rf"(?P<whole>\d+) (?=\d+ ?[/⁄] ?[1-9])|(?P<divides>[/⁄])|(?P<pi>π|pi)|(?:√|sqrt)\(?(?P<root>{DECIMAL})"  # noqa: RUF001
    rf"|(?P<base>{_PLAIN})(?:\^[{{(]?(?P<power>-?{DECIMAL}))?"
)
_POINT = r"(?:north|east|south|west|(?-i:[NESW]))"
_DEGREES = rf"(?P<turn>{DECIMAL}) ?(?:°|deg(?:rees?)?)? ?"
_TOWARD = rf"(?:to the )?(?P<toward>{_POINT}|(?:counter|anti)?-?clockwise)"
_TURN_FROM = pattern(rf"(?<![\d.]){_DEGREES}{_TOWARD} (?:of|from) (?:due )?(?P<base>{_POINT})\b")
_QUADRANT = pattern(rf"\b(?P<base>{_POINT}) ?{_DEGREES}(?P<toward>{_POINT})\b")
_BACKWARD = r"(?:(?:counter|anti)[- ]?clockwise|[ac]cw|(?<!from the )(?:to the )?left(?! \w))\b"
_LINKS = r"(?:(?:in|the|an?|turn|turned|rotated|rotation|measured|of|by|through|about|approximately) ){0,3}"
_TURN_BACK = pattern(
    rf"(?<![\d.])(?P<before>-?{DECIMAL}) ?(?:°|deg\w*)?,? ?\(?{_LINKS}{_BACKWARD}(?![ a-z]{{0,4}}\d)"
    rf"|\b{_BACKWARD}[,:]? {_LINKS}(?P<after>-?{DECIMAL})"
)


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


def angles_clockwise(statement: str) -> str:
    """Rewrites "30° west of north", "S 40° E" and "90° anticlockwise" as degrees clockwise."""
    statement = _QUADRANT.sub(_bearing, _TURN_FROM.sub(_bearing, statement))
    return _TURN_BACK.sub(lambda found: f"{-float(found['after'] or found['before']):g}°", statement)


def _bearing(found: re.Match[str]) -> str:
    base, toward = "nesw".index(found["base"][0].lower()), found["toward"].lower()
    quarter = (1 if toward == "clockwise" else 3) if toward.endswith("wise") else ("nesw".index(toward[0]) - base) % 4
    if quarter % 2 == 0:
        return "unknown"  # north of south is no direction
    return f"{(90 * base + (2 - quarter) * float(found['turn'])) % 360:g}°"
