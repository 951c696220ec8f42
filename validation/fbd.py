"""Measures each arrow from the dot to its tip, the scale bar, and the direction of the rope or the surface."""

import cmath
import math
from dataclasses import dataclass

import numpy as np

from grip_datasets.drawing.palette import INK, MUTED, NAMED
from grip_datasets.records.facts import Value

from .shared.dial import BEARINGS, dark_runs
from .shared.lettering import name_places, read_letters
from .shared.text import find_words, read_label
from .shared.vision import Parameters, Pixels, around, blobs, crop, expect, fit_line, near, sample

_TIE = 1.07
_RING = around((0, 0), 56, BEARINGS)  # every arrow crosses it
_TIP = 1.5  # px of an arrow's point that are too thin to show its colour


@dataclass(frozen=True)
class Arrow:
    bars: float
    direction: float


@dataclass(frozen=True)
class Diagram:
    NOTATION = (
        "A box with lettered force arrows that start at its centre. `bars` is an arrow's length in scale bars, and a "
        "bar stands for `bar_newtons`. Directions are in degrees clockwise from straight up. The box hangs from a rope "
        "that leaves it in `rope_direction`, or rests on a surface that is turned `surface_tilt` degrees clockwise "
        "from level."
    )

    bar_newtons: int
    arrows: dict[str, Arrow]
    rope_direction: float | None = None
    surface_tilt: float | None = None


def read(pixels: Pixels) -> Diagram:
    ink, blue = near(pixels, INK, 70), near(pixels, NAMED["blue"], 60)
    parts = blobs(ink, 25)
    bar = max(parts, key=lambda part: part.width)
    beside = (word for word in find_words(ink, 7) if word.left > bar.right and word.bottom > bar.top)
    number, unit, *_ = sorted(beside, key=lambda word: word.left)
    marks = [part for part in parts if part.bottom <= bar.top or part.left > unit.right]  # a letter can be as low
    dots = [part for part in marks if part.height < 13]
    expect(len(dots) == 1, "no single dot")
    dot = complex(*dots[0].centre)

    shafts = np.concatenate([part.points() for part in blobs(blue, 40)]).view(complex).ravel() - dot
    tips = []
    for bearing, _ in dark_runs(sample(blue, _RING + dots[0].centre) / 255):
        heading = cmath.rect(1, math.radians(bearing - 90))
        forward = shafts * heading.conjugate()
        own = forward[(forward.real > 30) & (np.abs(forward.imag) < 9)]
        tips.append(heading * cmath.rect(own.real.max() + _TIP, cmath.phase(own.sum())))
    letters = read_letters(pixels, [part for part in marks if part.height >= 13])
    named = name_places(letters, [((dot + tip).real, (dot + tip).imag) for tip in tips])

    newtons = int(read_label(pixels, number.box, [str(value) for value in range(5, 101, 5)]))
    arrows = {
        letter: Arrow(round(abs(tips[place]) / bar.width, 2), _direction(tips[place]))
        for letter, place in sorted(named.items())
    }
    if rope := blobs(near(pixels, NAMED["brown"], 25), 10):
        return Diagram(newtons, arrows, _direction(complex(*min(rope, key=lambda part: part.top).centre) - dot))
    around_box = crop(pixels, (dot.real, dot.imag, dot.real, dot.imag), 110)
    dx, dy = fit_line(np.concatenate([part.points() for part in blobs(near(around_box, MUTED, 12), 20)]))[1]
    return Diagram(newtons, arrows, surface_tilt=round(math.degrees(math.atan(dy / dx))))


def _direction(on_screen: complex) -> float:
    return round(math.degrees(cmath.phase(1j * on_screen)) % 360, 1) % 360


def _ranking(arrows: dict[str, complex]) -> list[list[str]]:
    ranks: list[list[str]] = []
    for name in sorted(arrows, key=lambda name: -abs(arrows[name])):
        if ranks and abs(arrows[ranks[-1][0]]) < _TIE * abs(arrows[name]):
            ranks[-1].append(name)
        else:
            ranks.append([name])
    return ranks


def answer(diagram: Diagram, question_type: str, given: Parameters) -> Value:
    # In newtons, as up + i x right, so that a phase is a bearing.
    arrows = {
        letter: cmath.rect(arrow.bars * diagram.bar_newtons, math.radians(arrow.direction))
        for letter, arrow in diagram.arrows.items()
    }
    match question_type:
        case "arrow_count":
            return len(arrows)
        case "arrow_length":
            return round(diagram.arrows[given["arrow"]].bars)
        case "arrow_for_force":
            # A rope pulls along itself, and a surface pushes at right angles to itself.
            ways = {"weight": 180, "tension": diagram.rope_direction, "normal force": diagram.surface_tilt}
            expect(ways[given["force"]] is not None, f"nothing exerts a {given['force']}")
            direction = cmath.rect(1, math.radians(ways[given["force"]] or 0))
            aligned = [name for name, arrow in arrows.items() if abs(cmath.phase(arrow / direction)) < 0.1]
            expect(len(aligned) == 1, f"{len(aligned)} arrows point along the {given['force']}")
            return aligned[0]
        case "length_ranking" | "open_length_ranking":
            return _ranking(arrows)
        case "net_force":
            return abs(sum(arrows.values()))
        case "direction_after_removal":
            return math.degrees(cmath.phase(sum(arrows.values()) - arrows[given["arrow"]])) % 360
    raise KeyError(question_type)
