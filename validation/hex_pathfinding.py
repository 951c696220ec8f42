"""Finds the tiles between the outlines, joins those a tile's width apart, and counts walks of growing length."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from grip_datasets.drawing.palette import INK, NAMED
from grip_datasets.records.facts import Value

from .shared.text import read_label
from .shared.vision import Floats, Parameters, Pixels, bearing, blobs, expect, near

_CLOCKWISE = ("upper-right", "right", "lower-right", "lower-left", "left", "upper-left")
_LABELS = ("START", "HOME", "X")


@dataclass(frozen=True)
class Reading:
    centres: Floats
    touching: NDArray[np.bool_]
    holes: NDArray[np.bool_]
    labelled: dict[str, int]


def read(pixels: Pixels) -> Reading:
    ink = near(pixels, INK, 70)
    tiles = [part for part in blobs(~ink, 1200, connectivity=4) if part.width < pixels.shape[1] / 4]
    expect(len(tiles) >= 7, "there is no board")
    centres = np.array([((tile.left + tile.right) / 2, (tile.top + tile.bottom) / 2) for tile in tiles])
    width = tiles[0].width
    columns, rows = (centres - (0, 0.38 * width)).astype(int).T
    fills = pixels[rows, columns].astype(int)
    labelled = {}
    for place, (x, y) in enumerate(centres):
        if ink[int(y) - 3 : int(y) + 3, int(x) - 8 : int(x) + 8].any():
            box = (x - width / 2 + 4, y - 0.17 * width, x + width / 2 - 4, y + 0.17 * width)
            labelled[read_label(pixels, box, _LABELS, bold=True, background=tuple(fills[place]))] = place
    expect(len(labelled) == len(_LABELS), "a label is missing")
    expect(fills[labelled["HOME"]].argmax() == 1, "HOME is not green")
    apart = np.linalg.norm(centres[:, None] - centres, axis=2)
    holes = np.abs(fills - NAMED["grey"]).max(axis=1) < 20
    return Reading(centres, np.abs(apart / width - 1) < 0.2, holes, labelled)


def _shortest_walks(reading: Reading, walkable: NDArray[np.bool_]) -> tuple[int, int]:
    """The first length at which any walk from START ends on HOME, and how many do."""
    walks = np.eye(len(walkable))[reading.labelled["START"]]
    for length in range(1, len(walkable)):
        walks = (reading.touching @ walks) * walkable
        if count := walks[reading.labelled["HOME"]]:
            return length, round(count)
    return 0, 0


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    walkable = ~reading.holes
    match question_type:
        case "hole_count":
            return int(reading.holes.sum())
        case "walkable_neighbours":
            return int((reading.touching[reading.labelled["START"]] & walkable).sum())
        case "fewest_moves":
            return _shortest_walks(reading, walkable)[0]
        case "shortest_paths":
            return _shortest_walks(reading, walkable)[1]
        case "moves_without_x":
            walkable[reading.labelled["X"]] = False
            return _shortest_walks(reading, walkable)[0]
        case "open_holes_at_home":
            home = reading.labelled["HOME"]
            holes = reading.centres[reading.touching[home] & reading.holes]
            return {_CLOCKWISE[int(bearing(reading.centres[home], hole) // 60)] for hole in holes}
    raise KeyError(question_type)
