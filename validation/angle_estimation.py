"""Finds the three corners of each line figure, fits its straight sides, and looks for a shaded arc at each corner."""

from dataclasses import dataclass

import numpy as np

from grip_datasets.drawing.palette import NAMED, PAPER, mix
from grip_datasets.records.facts import Value

from .shared.lettering import ink_mask, name_places, read_letters
from .shared.vision import Floats, Parameters, Pixels, around, bearing, blobs, expect, fit_line, near, sample

_FACTORS = {"doubled": 2, "halved": 0.5}
_RING = around((0, 0), 30, np.arange(360))
_SHADE = mix(NAMED["blue"], PAPER, 0.8)


@dataclass(frozen=True)
class Arc:
    from_ray: float
    to_ray: float

    @property
    def size(self) -> float:
        return (self.to_ray - self.from_ray) % 360

    def direction_at(self, share: float) -> float:
        return (self.from_ray + share * self.size) % 360


@dataclass(frozen=True)
class Angles:
    NOTATION = (
        "Angles that are marked with a shaded arc, by the letter at the vertex. Three are the corners of a triangle. "
        "An arc runs clockwise from one ray to the other, and each ray's direction from the vertex is in degrees "
        "clockwise from straight up."
    )

    arcs: dict[str, Arc]


def read(pixels: Pixels) -> Angles:
    parts = blobs(ink_mask(pixels), 30)
    vertices, arcs = [], []
    for figure in (part for part in parts if max(part.width, part.height) > 35):
        points = figure.points()
        corners = _corners(points)
        rings = near(sample(pixels, np.array(corners)[:, None] + _RING), _SHADE)
        for i, vertex in enumerate(corners):
            shaded = np.count_nonzero(rings[i])
            if shaded >= 3:
                first, second = _side(points, vertex, corners[i - 1]), _side(points, vertex, corners[i - 2])
                rays = [round(bearing((0, 0), ray), 1) % 360 for ray in (first, second)]
                vertices.append((vertex[0], vertex[1]))
                arcs.append(Arc(*rays) if (Arc(*rays).size > 180) == (shaded > 176) else Arc(*rays[::-1]))
    expect(arcs, "no marked angle")
    if len(arcs) == 1:
        return Angles({"unlettered": arcs[0]})
    letters = read_letters(pixels, [part for part in parts if max(part.width, part.height) <= 35])
    return Angles({letter: arcs[place] for letter, place in sorted(name_places(letters, vertices).items())})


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


def answer(angles: Angles, question_type: str, given: Parameters) -> Value:
    sizes = {letter: arc.size for letter, arc in angles.arcs.items()}
    arc = angles.arcs[given["letter"]] if "letter" in given else next(iter(angles.arcs.values()))
    largest, spread = max(sizes.values()), max(sizes.values()) - min(sizes.values())
    match question_type:
        case "marked_angles":
            return len(sizes)
        case "arc_side" | "arc_side_at":
            return ("above", "right", "below", "left")[round(arc.direction_at(0.5) / 90) % 4]
        case "bisector_direction":
            return arc.direction_at(0.5)
        case "ray_after_narrowing":
            return arc.direction_at({"a quarter": 1 / 4, "a third": 1 / 3}[given["share"]])
        case "difference_after_change":
            return abs(sizes[given["changed"]] * _FACTORS[given["change"]] - sizes[given["other"]])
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
