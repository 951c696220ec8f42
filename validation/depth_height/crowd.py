"""Reads each disc's colour at its middle. Halfway between two neighbours, the colour is that of the nearer."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from grip_datasets.drawing.palette import NAMED, WHITE, mix
from grip_datasets.records.facts import Value
from grip_datasets.records.grids import Grid

from ..shared.numbered_grid import find_frame, read_numbers
from ..shared.vision import Parameters, Pixels, expect, sample

_COLOURS = {name[0]: name for name in ("teal", "magenta", "orange", "blue", "yellow")}
_SIDES = {"U": (-1, 0), "R": (0, 1), "D": (1, 0), "L": (0, -1)}


@dataclass(frozen=True)
class Crowd:
    NOTATION = (
        "Discs in rows and columns, each overlapping the four beside it. `colours` has t for teal, m for magenta, o "
        "for orange, b for blue and y for yellow. `covered_from` has the sides on which a neighbour covers part of the "
        "disc: U is up, R right, D down and L left, and `.` is none."
    )

    colours: Grid
    covered_from: Grid


def read(pixels: Pixels) -> Crowd:
    frame = find_frame(pixels)
    xs, ys = (list(read_numbers(pixels, frame, edge).values()) for edge in ("top", "left"))
    places = np.stack(np.meshgrid(*(np.linspace(of[0], of[-1], 2 * len(of) - 1) for of in (xs, ys))), axis=-1)
    palette = np.array([mix(NAMED[name], WHITE, 0.3) for name in _COLOURS.values()])
    apart = np.abs(sample(pixels, places)[:, :, None] - palette).max(axis=-1)
    seen = np.where(apart.min(axis=-1) < 20, np.array(list(_COLOURS))[apart.argmin(axis=-1)], "?")
    discs = seen[::2, ::2]
    expect((discs != "?").all(), "a disc is missing")
    covered = np.full(discs.shape, "", object)
    for first, lens, second, sides, (before, after) in (
        (discs[:-1], seen[1::2, ::2], discs[1:], (covered[:-1], covered[1:]), "DU"),
        (discs[:, :-1], seen[::2, 1::2], discs[:, 1:], (covered[:, :-1], covered[:, 1:]), "RL"),
    ):
        expect(((lens == first) != (lens == second)).all(), "an overlap has the colour of neither disc, or of both")
        sides[0][lens == second] += before
        sides[1][lens == first] += after
    return Crowd(Grid.of(discs.tolist()), Grid.of(np.where(covered == "", ".", covered).tolist()))


def _spread(covered: NDArray[np.str_], start: tuple[int, int], gone: tuple[int, int] | None, nearer: bool) -> int:
    """Sweep the whole crowd until no more discs join those nearer than the start, or farther."""
    links = [
        (disc, other) if nearer else (other, disc)
        for disc, sides in np.ndenumerate(covered)
        for side in sides.strip(".")
        if gone not in (disc, other := (disc[0] + _SIDES[side][0], disc[1] + _SIDES[side][1]))
    ]
    known: set[tuple[int, ...]] = {start}
    while joining := {to for of, to in links if of in known and to not in known}:
        known |= joining
    return len(known) - 1


def answer(crowd: Crowd, question_type: str, given: Parameters) -> Value:
    covered, disc = crowd.covered_from.cells, (given["row"] - 1, given["column"] - 1)
    match question_type:
        case "disc_colour":
            return _COLOURS[crowd.colours.cells[disc]]
        case "covering_discs":
            return len(covered[disc].strip("."))
        case "steps_to_front" | "open_steps_to_front":
            steps = 0
            while (side := covered[disc]) != ".":
                expect(side in _SIDES and steps < covered.size, "the chain forks, or never ends")
                disc, steps = (disc[0] + _SIDES[side][0], disc[1] + _SIDES[side][1]), steps + 1
            return steps
        case "discs_farther":
            return _spread(covered, disc, None, nearer=False)
        case "discs_nearer_without_one":
            return _spread(covered, disc, (given["gone_row"] - 1, given["gone_column"] - 1), nearer=True)
    raise KeyError(question_type)
