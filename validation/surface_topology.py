"""Counts a body's holes, or pairs a disc's ribbon legs and takes the topology from their matrix of crossings."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from grip_datasets.drawing.palette import NAMED, PAPER
from grip_datasets.records.facts import Value

from .shared.vision import Mask, Parameters, Pixels, blobs, expect, near, yes_no

SHEET, OPENING = (150, 200, 232), (120, 50, 20)


@dataclass(frozen=True)
class Ribbon:
    left: int
    right: int
    half_twists: int
    is_marked: bool = False


@dataclass(frozen=True)
class Disc:
    NOTATION = (
        "A flat disc with ribbons that arch over its top edge, without touching each other. `left` and `right` are the "
        "x, in pixels, of the two feet where a ribbon joins that edge. `is_marked` is for the ribbon with red dashes."
    )

    ribbons: tuple[Ribbon, ...]


@dataclass(frozen=True)
class Body:
    NOTATION = (
        "The hollow skin of one rounded body. The background shows through it at each of `through_holes`, and each of "
        "`openings` is a small brown circle cut in the skin. Places are [x, y], in pixels from the top left."
    )

    through_holes: list[tuple[int, int]]
    openings: list[tuple[int, int]]


def read(pixels: Pixels) -> Disc | Body:
    paper, red = near(pixels, PAPER, 10), near(pixels, NAMED["red"], 30)
    if cv2.countNonZero(red):
        mark = float(cv2.findNonZero(red)[..., 0].mean())
        return Disc(_read_ribbons(near(pixels, SHEET, 8), paper, mark))
    expect(len(blobs(~paper, 200)) == 1, "not one body")
    parts = blobs(paper, 60)[1:], blobs(near(pixels, OPENING, 20), 60)  # the first paper is the background
    return Body(*([(round(part.centre[0]), round(part.centre[1])) for part in found] for found in parts))


def _runs(flags: ArrayLike) -> list[tuple[int, int]]:
    padded = np.concatenate([[False], np.asarray(flags, bool), [False]])
    changes = np.flatnonzero(padded[1:] != padded[:-1]).tolist()
    return list(zip(changes[::2], changes[1::2], strict=True))


def _read_ribbons(sheet: Mask, paper: Mask, mark: float) -> tuple[Ribbon, ...]:
    widths = cv2.reduce(sheet, 1, cv2.REDUCE_SUM, dtype=cv2.CV_32S).ravel() // 255
    disc_top = _runs(widths > widths.max() - 80)[-1][0]  # its rounded corners take less than that
    feet = _runs(sheet[disc_top - 8])
    legs = []
    for left, right in feet:
        # A leg runs straight wherever it is as wide as its foot, with paper on both sides.
        straight = sheet[:disc_top, left + 1 : right - 1].all(axis=1) & paper[:disc_top, [left - 6, right + 5]].all(
            axis=1
        )
        expect(straight.any(), "a foot has no leg")
        top, middle = int(straight.argmax()), (left + right) // 2
        pinched = paper[top:disc_top, [left + 3, right - 4]].all(axis=1)
        # The gap at a crossing is a few pixels long, and a twist narrows the leg for far longer.
        legs.append((top, middle, sum(end - start > 15 for start, end in _runs(pinched))))
    legs.sort()
    expect(legs and len(legs) % 2 == 0, "the feet do not pair off")
    ribbons = []
    for (top, x, twists), (other_top, other_x, more) in zip(legs[::2], legs[1::2], strict=True):
        left, right = sorted((x, other_x))
        bridged = sheet[: top + 1, left:right].any(axis=0).mean() > 0.5
        expect(other_top - top < 8 and bridged, "two legs do not meet in one arch")
        ribbons.append(Ribbon(left, right, twists + more, min(abs(x - mark), abs(other_x - mark)) < 10))
    expect(sum(ribbon.is_marked for ribbon in ribbons) == 1, "not one marked ribbon")
    return tuple(sorted(ribbons, key=lambda ribbon: ribbon.left))


def _boundary_curves(ribbons: list[Ribbon]) -> int:
    """One more than the nullity, modulo 2, of the matrix of twists and interleavings."""

    def meets(a: Ribbon, b: Ribbon) -> int:
        return a.half_twists % 2 if a is b else (a.left < b.left < a.right) != (a.left < b.right < a.right)

    basis: list[int] = []
    for a in ribbons:
        row = sum(meets(a, b) << place for place, b in enumerate(ribbons))
        for vector in basis:
            row = min(row, row ^ vector)
        if row:
            basis.append(row)
    return 1 + len(ribbons) - len(basis)


def _edges_on_bottom_curve(ribbons: list[Ribbon], twist_marked: bool) -> int:
    """The feet cut the disc's rim into stretches, of which stretch 0 passes underneath. Ribbon edges join stretches.

    A curve is a connected set of stretches, and has as many edges as stretches.
    """
    feet = sorted(x for ribbon in ribbons for x in (ribbon.left, ribbon.right))
    joined: list[set[int]] = []
    for ribbon in ribbons:
        first, second = ([feet.index(x), (feet.index(x) + 1) % len(feet)] for x in (ribbon.left, ribbon.right))
        swapped = (ribbon.half_twists + (twist_marked and ribbon.is_marked)) % 2
        joined += map(set, zip(first, second if swapped else second[::-1], strict=True))
    curve = {0}
    while more := {stretch for edge in joined if edge & curve for stretch in edge} - curve:
        curve |= more
    return len(curve)


def answer(surface: Disc | Body, question_type: str, given: Parameters) -> Value:
    ribbons = list(surface.ribbons) if isinstance(surface, Disc) else []
    holes, openings = (len(surface.through_holes), len(surface.openings)) if isinstance(surface, Body) else (0, 0)
    handles, orientable = holes + len(ribbons), yes_no(all(r.half_twists % 2 == 0 for r in ribbons))
    euler = 1 - len(ribbons) if ribbons else 2 - 2 * holes - openings
    match question_type:
        case "handle_count" | "through_holes":
            return handles
        case "is_orientable":
            return orientable
        case "holes_or_openings":
            return "holes" if holes > openings else "openings" if openings > holes else "equal"
        case "boundary_curves":
            return _boundary_curves(ribbons) if ribbons else openings
        case "edges_on_bottom_curve" | "edges_after_twist":
            return _edges_on_bottom_curve(ribbons, twist_marked=question_type == "edges_after_twist")
        case "vertices_of_map":
            return euler + given["edges"] - given["faces"]
        case "euler_characteristic" | "euler_of_skin":
            return euler
        case "boundaries_after_cut":
            return _boundary_curves([ribbon for ribbon in ribbons if not ribbon.is_marked])
        case "euler_with_more_handles":
            return euler - 2 * given["added"]
        case "open_handles_and_orientable":
            return {"handles": handles, "orientable": orientable}
        case "open_holes_and_openings":
            return {"holes": holes, "openings": openings}
    raise KeyError(question_type)
