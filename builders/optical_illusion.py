"""Two red targets in a size illusion, whose true sizes are independent of what the context suggests."""

import math
from dataclasses import dataclass

from grip_datasets.generation import (
    MUTED,
    NAMED,
    OPEN,
    Canvas,
    Domain,
    Ladder,
    Point,
    Question,
    Stream,
    Template,
    facts,
)

from .shared.geometry import regular_polygon, towards

TARGETS = ("A", "B")
RELATIONS = ("A", "B", "equal")
LINE_FIGURES, CIRCLE_FIGURES = ("mueller_lyer", "ponzo"), ("ebbinghaus", "delboeuf")
LEAST_DIFFERENCE = 8  # percent
TARGET_COLOUR = NAMED["red"]


@dataclass(frozen=True)
class Settings:
    growth: tuple[int, int] = (11, 29)  # percent by which level 5 enlarges a target
    most_difference: int = 50  # percent by which one target is larger than the other
    # Level 4 is 0 for equal targets, so a third of them would make 0 too good a guess among many differences.
    equal_share: float = 0.25  # of the scenes whose targets are truly equal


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
    grown: str
    growth: int


def sample(rng: Stream, settings: Settings) -> Scene:
    width, height = rng.randint(720, 780), rng.randint(500, 540)
    figure, favoured = rng.choice(LINE_FIGURES + CIRCLE_FIGURES), rng.choice(TARGETS)
    relation = "equal" if rng.chance(settings.equal_share) else rng.choice(TARGETS)
    growth = rng.randint(*settings.growth)
    # The smaller target grows. It draws level in half of the unequal pairs and stays plainly smaller in the rest, and
    # in an equal pair it comes out ahead, so the three outcomes are about as likely, whatever the percentage.
    still_larger = math.ceil((100 + growth) * (1 + LEAST_DIFFERENCE / 100)) - 100
    difference = (
        growth if rng.chance() else rng.randint(max(still_larger, settings.growth[1] + 1), settings.most_difference)
    )
    grown = rng.choice([name for name in TARGETS if name != relation])
    base = rng.uniform(*{"mueller_lyer": (220, 300), "ponzo": (120, 150)}.get(figure, (62, 76)))
    stretch = 1 if relation == "equal" else math.sqrt(1 + difference / 100)
    x, y = width / 2 + rng.uniform(-16, 16), height / 2 + rng.uniform(-16, 16)
    centres: list[Point]
    if figure in LINE_FIGURES:
        apart, stagger = rng.uniform(95, 125), rng.uniform(-45, 45) if figure == "mueller_lyer" else 0
        centres = [(x + stagger, round(y - apart)), (x - stagger, round(y + apart))]
    else:
        x, stagger = x + (-36 if favoured == "A" else 36), rng.uniform(-20, 20)
        centres = [(x - 160, y - 20 + stagger), (x + 160, y - 20 - stagger)]
    first, second = (
        Target(centre, base * stretch if name == relation else base / stretch, name == favoured)
        for name, centre in zip(TARGETS, centres, strict=True)
    )
    return Scene(width, height, figure, (first, second), base, rng.random(), grown, growth)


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


_SIZE = "A red target's size is its length if it is a line and its diameter if it is a circle. "
SHAPES = Template("target_shapes", 1, "Are the two red targets, A and B, lines or circles?")
FAVOURED = Template(
    "favoured_by_context",
    2,
    "The grey shapes create a size illusion. Whatever the true sizes of the red targets, which one do its grey "
    "surroundings tend to make look larger than it is?",
)
RELATION = Template("truly_larger", 3, _SIZE + "Measured on the page, which target is larger, or are they equal?")
DIFFERENCE = Template(
    "size_difference",
    4,
    _SIZE + "Measured on the page, by how many percent of the smaller target's size do the two differ? Give 0 if they "
    "are equal.",
)
AFTER_GROWTH = Template(
    "larger_after_growth",
    5,
    _SIZE + "If the size of {target} grew by {percent}%, which target would be larger as measured on the page, or "
    "would they be equal? Count sizes within 4% of each other as equal.",
)
OPEN_ILLUSION = Template(
    "open_illusion",
    OPEN,
    "Look at the red targets A and B and the grey shapes around them: measure the targets alone, then consider "
    "separately how the grey shapes bias the eye, and conclude with which target is truly larger, or that they are "
    "equal, and which one its context favours, meaning that it tends to look larger than it is. Justify both by "
    "describing the targets' ends or edges and the shapes around each, and give your confidence from 0 to 1.",
)


def _relation(a: float, b: float) -> str:
    return "equal" if math.isclose(a, b) else "A" if a > b else "B"


def ask(rng: Stream, scene: Scene) -> list[Question]:
    a, b = (target.size for target in scene.targets)
    relation = facts.label(_relation(a, b), RELATIONS)
    favoured = facts.label("A" if scene.targets[0].favoured else "B", TARGETS)
    factor = 1 + scene.growth / 100
    after = _relation(a * factor, b) if scene.grown == "A" else _relation(a, b * factor)
    return [
        SHAPES.ask(facts.label("lines" if scene.figure in LINE_FIGURES else "circles", ("lines", "circles"))),
        FAVOURED.ask(favoured),
        RELATION.ask(relation),
        DIFFERENCE.ask(facts.number(100 * abs(a - b) / min(a, b), 5)),
        AFTER_GROWTH.ask(facts.label(after, RELATIONS), target=scene.grown, percent=scene.growth),
        OPEN_ILLUSION.ask({"truly_larger": relation, "context_favours": favoured}),
    ]


def _conditions(scene: Scene) -> dict[str, str]:
    favoured, other = sorted(scene.targets, key=lambda target: not target.favoured)
    context = {"A": "favours_larger", "B": "favours_smaller", "equal": "equal_targets"}
    return {"figure": scene.figure, "context": context[_relation(favoured.size, other.size)]}


def _load(scene: Scene) -> int:
    """How many times the finest difference to be judged goes into a target."""
    return round(100 / scene.growth)


DOMAIN = Domain(
    family="plane_geometry",
    standard=Settings(),
    hard=Settings(growth=(11, 21), most_difference=32, equal_share=1 / 3),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(SHAPES, FAVOURED, RELATION, DIFFERENCE, AFTER_GROWTH, OPEN_ILLUSION),
    conditions=_conditions,
    ladder=Ladder(
        unit="size steps per target",
        load=_load,
        below=(Settings(growth=(26, 44), most_difference=66), Settings(growth=(18, 36), most_difference=58)),
    ),
    version=2,
)
