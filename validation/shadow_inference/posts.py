"""Measures every post and its shadow, and compares the lights that they imply with the median one."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from grip_datasets.drawing.palette import NAMED, NIGHT, WHITE, mix
from grip_datasets.records.facts import Value
from grip_datasets.records.grids import Grid

from ..shared.text import find_words, read_label
from ..shared.vision import Floats, Parameters, Pixels, bearing, blobs, expect, near

SKY, _MARGIN = 36, 40  # px that hold the numbers of the columns, and of the rows
_FLOOR, _SHADOW = (96, 96, 96), (10, 10, 10)
_COLOURS = {name: mix(NAMED[name], WHITE, 0.25) for name in ("red", "yellow", "green", "blue", "magenta")}
_NUMBERS = [str(number) for number in range(1, 41)]
_CAP = 2.5  # px from the end of a shadow's axis to the centre of its last pixel
_SAME_WAY, _SAME_LENGTH = 18, 1.27  # degrees, and a ratio


@dataclass(frozen=True)
class Field:
    NOTATION = (
        "Upright posts in numbered rows and columns, each with a shadow that starts at its foot. Each grid gives one "
        "thing about every post: its colour, its height, its shadow's length, and the way that its shadow points, in "
        "degrees clockwise from straight up. All is measured in the picture, lengths in pixels and to within about 2, "
        "and directions to within about 8."
    )

    colours: Grid
    heights: Grid
    shadow_lengths: Grid
    shadow_directions: Grid


def read(pixels: Pixels) -> Field:
    xs, ys = _numbered(pixels[:SKY], 0, NIGHT), _numbered(pixels[:, :_MARGIN], 1, _FLOOR)
    colours, heights = np.full((len(ys), len(xs)), "", object), np.zeros((len(ys), len(xs)), int)
    lengths, directions, feet = heights.copy(), heights.copy(), np.zeros((*heights.shape, 2))
    for name, colour in _COLOURS.items():
        for post in blobs(near(pixels, colour, 45), 40):
            place = abs(ys - post.bottom).argmin(), abs(xs - post.centre[0]).argmin()
            colours[place], heights[place], feet[place] = name, post.height, (post.centre[0], post.bottom)
    expect(heights.all(), "a place has no post")
    dark = near(pixels, _SHADOW, 40)
    dark[:SKY] = 0
    for shadow in blobs(dark, 30):
        # A long shadow ends near the next column, but its box holds only its own foot.
        gaps = np.maximum(np.maximum(shadow.left - xs, xs - shadow.right), 0)
        place = abs(ys - shadow.centre[1]).argmin(), gaps.argmin()
        points, foot = shadow.points(), feet[place]
        reaches = np.hypot(*(points - foot).T)
        lengths[place] = round(reaches.max() - _CAP)
        directions[place] = round(bearing(foot, points[reaches > reaches.max() - 7].mean(axis=0)))
    expect(lengths.all(), "a post has no shadow")
    return Field(*(Grid.of(table.tolist()) for table in (colours, heights, lengths, directions)))


def _numbered(strip: Pixels, axis: int, background: tuple[int, int, int]) -> Floats:
    """Where the numbers from 1 up lie along a strip."""
    words = sorted(find_words(near(strip, WHITE, 80), 8, 8), key=lambda word: word.centre[axis])
    numbers = [read_label(strip, word.box, _NUMBERS, ink=WHITE, background=background) for word in words]
    expect(len(words) > 1 and numbers == _NUMBERS[: len(words)], "the numbers do not run from 1")
    return np.array([word.centre[axis] for word in words])


def answer(field: Field, question_type: str, given: Parameters) -> Value:
    directions = field.shadow_directions.cells.astype(float)
    stretches = np.log(field.shadow_lengths.cells.astype(float) / field.heights.cells.astype(float))
    direction = float(np.median(directions))

    def agree(direction: float, stretch: float) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        return abs(directions - direction) < _SAME_WAY, abs(stretches - stretch) < np.log(_SAME_LENGTH)

    in_way, in_length = agree(direction, float(np.median(stretches)))
    match question_type:
        case "post_colour":
            return field.colours.rows[given["row"] - 1][given["column"] - 1]
        case "light_corner":
            return ("front left", "back left", "back right", "front right")[int(direction // 90)]
        case "turned_shadows":
            return int((~in_way).sum())
        case "shadows_of_wrong_length":
            return int((in_way & ~in_length).sum())
        case "shadows_fitting_moved_light":
            place = given["row"] - 1, given["column"] - 1
            return int(np.logical_and(*agree(directions[place], stretches[place])).sum()) - 1
        case "open_false_shadows":
            return {str(column + 1) for column in np.flatnonzero(~(in_way & in_length)[given["row"] - 1])}
    raise KeyError(question_type)
