"""Puts columns of cubes on a ground grid, and draws them."""

from dataclasses import dataclass

from grip_datasets.generation import Canvas, Stream

from ..shared.voxels import Column, Structure, draw_structure, size_in_edges
from .measures import extent_of


@dataclass(frozen=True)
class Settings:
    cubes: tuple[int, int] = (6, 25)  # fewest and most cubes
    tallest: tuple[int, int] = (2, 4)  # cubes in the tallest column
    plate: int = 4  # cells along a side of the ground grid
    canvas: tuple[int, int] = (560, 500)  # the least width and height, in px


@dataclass(frozen=True)
class Scene:
    width: int
    height: int
    structure: Structure


def stage(
    rng: Stream,
    settings: Settings,
    fill: tuple[float, float],
    columns: tuple[Column, ...],
    marked: Column | None = None,
) -> Scene:
    """`fill` is the share of the canvas that the tallest structure would take."""
    plate = (settings.plate, settings.plate)
    width, height = (least + rng.randint(0, 60) for least in settings.canvas)
    # Sized for the tallest structure there could be, so that the scale says nothing of this one.
    across, down = size_in_edges(((0, settings.plate - 1, settings.tallest[1]),), plate)
    edge = min(width / across, height / down) * rng.uniform(*fill)
    centre = width / 2 + rng.uniform(-14, 14), height / 2 + rng.uniform(-14, 14)
    return Scene(width, height, Structure(columns, plate, centre, edge, rng.chance(), marked))


def draw(scene: Scene) -> Canvas:
    canvas = Canvas(scene.width, scene.height)
    draw_structure(canvas, scene.structure)
    return canvas


def load(scene: Scene) -> int:
    return sum(height for _, _, height in scene.structure.columns)


def conditions(scene: Scene, layout: str) -> dict[str, str | float]:
    return {
        "seen_from": "left" if scene.structure.mirrored else "right",
        "layout": layout,
        "tallest": extent_of(scene.structure.columns)[2],
    }
