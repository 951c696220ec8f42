"""Finds the three corners of each line figure, fits its straight sides, and looks for a shaded arc at each corner."""

import numpy as np

from grip_datasets.drawing.palette import NAMED, PAPER, mix
from grip_datasets.records.facts import Value

from .shared.lettering import ink_mask, name_places, read_letters
from .shared.vision import Floats, Parameters, Pixels, around, bearing, blobs, expect, fit_line, near, sample

Sizes = dict[str, float]  # by letter; a lone angle has none, and its bisector's direction is kept beside it
_BISECTOR = "bisector"
_FACTORS = {"doubled": 2, "halved": 0.5}
_RING = around((0, 0), 30, np.arange(360))
_SHADE = mix(NAMED["blue"], PAPER, 0.8)


def read(pixels: Pixels) -> Sizes:
    parts = blobs(ink_mask(pixels), 30)
    vertices, sizes, bisectors = [], [], []
    for figure in (part for part in parts if max(part.width, part.height) > 35):
        points = figure.points()
        corners = _corners(points)
        rings = near(sample(pixels, np.array(corners)[:, None] + _RING), _SHADE)
        for i, vertex in enumerate(corners):
            shaded = np.count_nonzero(rings[i])
            if shaded >= 3:
                first, second = _side(points, vertex, corners[i - 1]), _side(points, vertex, corners[i - 2])
                opening = float(np.degrees(np.arccos(first @ second)))
                vertices.append((vertex[0], vertex[1]))
                sizes.append(360 - opening if shaded > 176 else opening)
                bisectors.append(bearing((0, 0), (first + second) * (-1 if shaded > 176 else 1)))
    expect(sizes, "no marked angle")
    if len(sizes) == 1:
        return {"": sizes[0], _BISECTOR: bisectors[0]}
    letters = read_letters(pixels, [part for part in parts if max(part.width, part.height) <= 35])
    return {letter: sizes[place] for letter, place in name_places(letters, vertices).items()}


def _corners(points: Floats) -> list[Floats]:
    places = points.view(complex).ravel()
    first = points[np.abs(places - places.mean()).argmax()]
    second = points[np.abs(places - complex(*first)).argmax()]
    dx, dy = second - first
    return [first, second, points[np.abs(points @ (dy, -dx) - first @ (dy, -dx)).argmax()]]


def _side(points: Floats, vertex: Floats, end: Floats) -> Floats:
    """The unit direction of the ink that runs from the vertex to the end."""
    length = np.linalg.norm(end - vertex)
    dx, dy = (end - vertex) / length
    forward, sideways = (points @ axis - vertex @ axis for axis in ((dx, dy), (dy, -dx)))
    on_side = points[(np.abs(sideways) < 4.5) & (forward > 0.3 * length) & (forward < 0.85 * length)]
    expect(len(on_side) > length, "a marked corner lacks a ray")
    direction = fit_line(on_side)[1]
    return direction if direction @ (dx, dy) > 0 else -direction


def _name_class(size: float) -> str:
    return "acute" if size < 90 else "obtuse" if size < 180 else "reflex"


def answer(sizes: Sizes, question_type: str, given: Parameters) -> Value:
    if question_type == "bisector_direction":
        return sizes[_BISECTOR]
    sizes = {letter: size for letter, size in sizes.items() if letter != _BISECTOR}
    largest, spread = max(sizes.values()), max(sizes.values()) - min(sizes.values())
    match question_type:
        case "marked_angles":
            return len(sizes)
        case "angle_class":
            return _name_class(largest)
        case "angle_size" | "open_angle_size" | "open_largest_angle":
            return largest
        case "angle_shortfall":
            return (180 if largest < 180 else 360) - largest
        case "side_of_bound_after_change":
            return "larger" if largest * _FACTORS[given["change"]] > given["bound"] else "smaller"
        case "class_after_doubling":
            return _name_class(2 * largest)
        case "class_after_halving":
            return _name_class(largest / 2)
        case "larger_angle":
            return max(given["first"], given["second"], key=sizes.__getitem__)
        case "angle_difference":
            return spread
        case "angle_sum":
            return sizes[given["first"]] + sizes[given["second"]]
        case "larger_after_change":
            after = sizes[given["changed"]] * _FACTORS[given["change"]]
            return given["changed"] if after > sizes[given["other"]] else given["other"]
        case "open_angle_pair":
            return {"larger_angle": max(sizes, key=sizes.__getitem__), "difference": spread}
    raise KeyError(question_type)
