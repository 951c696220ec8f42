"""Samples and draws the two targets and their grey surroundings."""

import math
from dataclasses import dataclass

from grip_datasets.generation import (
    MUTED,
    NAMED,
    Canvas,
    Point,
    Stream,
)

from ..shared.geometry import regular_polygon, towards

TARGETS = ("A", "B")
RELATIONS = ("A", "B", "equal")
LINE_FIGURES, CIRCLE_FIGURES = ("mueller_lyer", "ponzo"), ("ebbinghaus", "delboeuf")
LEAST_DIFFERENCE = 8  # percent
LEVEL_SHARE = 0.45  # of unequal pairs; with more, the stated growth would be a good guess at level 4
TARGET_COLOUR = NAMED["red"]


@dataclass(frozen=True)
class Settings:
    growth: tuple[int, int] = (11, 29)  # percent by which level 5 enlarges a target
    most_difference: int = 50  # percent by which one target is larger than the other
    # Level 4 is 0 for equal targets, so a third of them would make 0 too good a guess among many differences.
    equal_share: float = 0.28  # of the scenes whose targets are truly equal


@dataclass(frozen=True)
class Target:
    centre: Point
    size: float  # length or diameter
    favoured: bool


@dataclass(frozen=True)
class Scene:
    width: int
    height: int
    figure: str
    targets: tuple[Target, Target]  # A, then B
    base: float  # the size that the context is scaled to
    style: float  # 0 to 1: fin angle, rail spread, or the size of the surrounding circles
    growth: int
    tie_break: str = "larger"  # of two equal targets, the one that looks so grows


def sample(rng: Stream, settings: Settings) -> Scene:
    width, height = rng.randint(720, 780), rng.randint(500, 540)
    figure, favoured = rng.choice(LINE_FIGURES + CIRCLE_FIGURES), rng.choice(TARGETS)
    relation = "equal" if rng.chance(settings.equal_share) else rng.choice(TARGETS)
    growth = rng.randint(*settings.growth)
    # The smaller target grows. It draws level in some unequal pairs and stays plainly smaller in the rest, and
    # in an equal pair it comes out ahead, so the three outcomes are about as likely, whatever the percentage.
    still_larger = math.ceil((100 + growth) * (1 + LEAST_DIFFERENCE / 100)) - 100
    difference = growth if rng.chance(LEVEL_SHARE) else rng.randint(still_larger, settings.most_difference)
    base = rng.uniform(*{"mueller_lyer": (220, 300), "ponzo": (120, 150)}.get(figure, (62, 76)))
    ratio = 1 if relation == "equal" else 1 + difference / 100
    small = round(base / math.sqrt(ratio))  # whole pixels, as a solution gives them
    large = round(small * ratio)
    x, y = width / 2 + rng.uniform(-16, 16), height / 2 + rng.uniform(-16, 16)
    centres: list[Point]
    if figure in LINE_FIGURES:
        apart, stagger = rng.uniform(95, 125), rng.uniform(-45, 45) if figure == "mueller_lyer" else 0
        centres = [(x + stagger, round(y - apart)), (x - stagger, round(y + apart))]
    else:
        x, stagger = x + (-36 if favoured == "A" else 36), rng.uniform(-20, 20)
        centres = [(x - 160, y - 20 + stagger), (x + 160, y - 20 - stagger)]
    first, second = (
        Target(centre, large if name == relation else small, name == favoured)
        for name, centre in zip(TARGETS, centres, strict=True)
    )
    return Scene(width, height, figure, (first, second), base, rng.random(), growth, rng.choice(("larger", "smaller")))


def draw(scene: Scene) -> Canvas:
    canvas = Canvas(scene.width, scene.height)
    if scene.figure == "ponzo":
        _draw_rails(canvas, scene)
    for name, target in zip(TARGETS, scene.targets, strict=True):
        (x, y), half = target.centre, target.size / 2
        if scene.figure == "mueller_lyer":
            _draw_fins(canvas, target, scene.style)
        if scene.figure in LINE_FIGURES:
            canvas.rectangle((x - half, y - 2.5, x + half, y + 2.5), TARGET_COLOUR)
            canvas.text((x, y - 22), name, 22, bold=True)
        else:
            draw_context = _draw_satellites if scene.figure == "ebbinghaus" else _draw_ring
            reach = draw_context(canvas, scene, target)
            canvas.circle(target.centre, half, TARGET_COLOUR)
            canvas.text((x, y + reach + 26), name, 22, bold=True)
    return canvas


def _draw_fins(canvas: Canvas, target: Target, style: float) -> None:
    (x, y), spread = target.centre, 30 + 18 * style
    for side in (-1, 1):
        end, heading = (x + side * target.size / 2, y), 90 * side * (1 if target.favoured else -1)
        canvas.line([towards(end, heading - spread, 58), end, towards(end, heading + spread, 58)], MUTED, 3)


def _draw_rails(canvas: Canvas, scene: Scene) -> None:
    """Two rails that converge toward the favoured line, and pass it closely."""
    far, near = sorted(scene.targets, key=lambda target: not target.favoured)
    (x, far_y), (_, near_y) = far.centre, near.centre
    onward, clear, spread = math.copysign(1, near_y - far_y), 0.6 * scene.base + 16, 0.38 + 0.16 * scene.style
    for side in (-1, 1):
        rail = [(x + side * (clear + spread * run), far_y + onward * run) for run in (-90, abs(near_y - far_y) + 80)]
        canvas.line(rail, MUTED, 4)


def _draw_satellites(canvas: Canvas, scene: Scene, target: Target) -> float:
    """Small circles close round the favoured target, large ones farther from the other. Returns how far they reach."""
    count, share, gap = (9, 0.15, 9) if target.favoured else (5 + (scene.style < 0.5), 0.66, 22)
    radius = scene.base * share * (1 + 0.15 * scene.style)
    orbit = max(target.size / 2 + gap + radius, (radius + 4) / math.sin(math.pi / count))
    for centre in regular_polygon(target.centre, orbit, count, 180 / count * (count % 2 == 0)):
        canvas.circle(centre, radius, MUTED)
    return orbit + radius


def _draw_ring(canvas: Canvas, scene: Scene, target: Target) -> float:
    radius = target.size * (0.66 + 0.08 * scene.style) if target.favoured else scene.base * (1.5 + 0.4 * scene.style)
    canvas.circle(target.centre, radius, outline=MUTED, width=3)
    return radius
