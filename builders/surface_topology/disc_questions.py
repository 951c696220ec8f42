"""The questions about a disc with ribbons, with their solutions."""

from collections.abc import Sequence

from grip_datasets.generation import (
    INK,
    NAMED,
    OPEN,
    Question,
    Step,
    Template,
    counted,
    facts,
    on,
)

from .discs import CUT_RISE, HALF_WIDTH, SHEET, TWIST_RISE, Disc
from .ribbons import Corner, Ribbon, curves, with_twist

_DISC = (
    "The picture shows a flat disc with ribbons attached. Where a ribbon's edges cross it makes a half-twist, and "
    "where ribbons cross they do not touch. "
)
_UNCUT = _DISC + "Ignore the red dashes. "
_EDGES = _DISC + "Each ribbon has two edges, which run its whole length. "
HANDLES = Template("handle_count", 1, _UNCUT + "How many ribbons are there?")
ORIENTABLE = Template("is_orientable", 2, _UNCUT + "Is the whole surface orientable, that is, two-sided?")
BOUNDARIES = Template("boundary_curves", 3, _UNCUT + "How many separate closed curves make up the surface's boundary?")
_FOLLOW = (
    "Follow the boundary from the bottom of the disc until you are back where you began. Along how many ribbon edges "
    "do you travel?"
)
BOTTOM_CURVE = Template("edges_on_bottom_curve", 4, _EDGES + "Ignore the red dashes. " + _FOLLOW)
AFTER_TWIST = Template(
    "edges_after_twist", 5, _EDGES + "Suppose the ribbon with the red dashes had one more half-twist there. " + _FOLLOW
)
OPEN_SURFACE = Template(
    "open_handles_and_orientable",
    OPEN,
    "Examine the disc with ribbons attached: count the ribbons, which are its handles, follow each for half-twists, "
    "where its edges cross, and conclude with the number of handles and whether the surface is orientable. Justify "
    "both by describing each ribbon and any half-twists in it, and give your confidence from 0 to 1.",
)
TEMPLATES = (HANDLES, ORIENTABLE, BOUNDARIES, BOTTOM_CURVE, AFTER_TWIST, OPEN_SURFACE)
_RULE = Step(
    "A ribbon's edge that goes up one side of a foot comes down the opposite side of its other foot. Each half-twist "
    "swaps that side."
)


def _describe(disc: Disc, ribbon: Ribbon) -> Step:
    first, second = ribbon.feet
    twists = counted(len(ribbon.twisted_feet), "half-twist") if ribbon.twisted_feet else "no twist"
    spots = on(SHEET, disc.leg(first, 6), disc.leg(second, 6))
    spots += on(INK, *(disc.leg(foot, TWIST_RISE) for foot in ribbon.twisted_feet))
    return Step(f"A ribbon joins feet {first + 1} and {second + 1}, with {twists}.", spots)


def _name(corner: Corner) -> str:
    return f"the {('left', 'right')[corner[1]]} of foot {corner[0] + 1}"


def _walk(disc: Disc, curve: Sequence[tuple[Corner, Corner]], start: str) -> list[Step]:
    steps: list[Step] = []
    for edge in curve:
        spots = on(INK, *(disc.leg(foot, 6, HALF_WIDTH * (2 * side - 1)) for foot, side in edge))
        text = f"{'Go on' if steps else start} along the disc's rim, up {_name(edge[0])} and down {_name(edge[1])}."
        steps.append(Step(text, spots))
    return [*steps, Step(f"The rim leads back to the start, after {counted(len(curve), 'ribbon edge')}.")]


def ask(disc: Disc) -> list[Question]:
    count = len(disc.ribbons)
    seen = [Step(f"The top of the disc has {2 * count} ribbon feet. Number them from the left.")]
    seen += [_describe(disc, ribbon) for ribbon in sorted(disc.ribbons, key=lambda ribbon: ribbon.feet)]
    handles, tallied = facts.integer(count), Step(f"That makes {counted(count, 'ribbon')}.")
    sided = Step(
        "No ribbon has an odd number of half-twists, so front and back never join: the surface is orientable."
        if disc.orientable
        else "A ribbon with one half-twist joins the disc's front to its back, so the surface is not orientable."
    )
    orientable, (bottom, *others) = facts.yes_no(disc.orientable), curves(disc.ribbons)
    walked = [*seen, _RULE, *_walk(disc, bottom, "From the bottom, go")]
    rest = [step for curve in others for step in _walk(disc, curve, "Start a new curve")]
    total = Step(f"All {2 * count} ribbon edges are now used, in {counted(1 + len(others), 'closed curve')}.")
    twisted = Step(
        f"The red dashes are at foot {disc.cut_foot + 1}, so give that ribbon one more half-twist.",
        on(NAMED["red"], disc.leg(disc.cut_foot, CUT_RISE, -HALF_WIDTH - 8)),
    )
    new_bottom = curves(with_twist(disc.ribbons, disc.cut_foot))[0]
    rewalked = [*seen, twisted, _RULE, *_walk(disc, new_bottom, "From the bottom, go")]
    return [
        HANDLES.ask(handles, [*seen, tallied]),
        ORIENTABLE.ask(orientable, [*seen, sided]),
        BOUNDARIES.ask(facts.integer(1 + len(others)), [*walked, *rest, total]),
        BOTTOM_CURVE.ask(facts.integer(len(bottom)), walked),
        AFTER_TWIST.ask(facts.integer(len(new_bottom)), rewalked),
        OPEN_SURFACE.ask({"handles": handles, "orientable": orientable}, [*seen, tallied, sided]),
    ]
