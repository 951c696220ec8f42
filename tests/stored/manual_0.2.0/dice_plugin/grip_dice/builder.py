"""A row of dice. The question is their total."""

from dataclasses import dataclass

from grip_datasets.drawing.canvas import Canvas
from grip_datasets.drawing.palette import INK, NAMED, WHITE
from grip_datasets.generation.domain import Domain, Ladder
from grip_datasets.generation.randomness import Stream
from grip_datasets.records import facts
from grip_datasets.records.questions import Question, Template

PITCH, HALF_SIDE, PIP_STEP = 90, 34, 18
# Pips come in opposite pairs, with one in the middle of an odd face.
PAIRS = ((-1, -1), (-1, 1), (-1, 0))


@dataclass(frozen=True)
class Settings:
    dice: int


@dataclass(frozen=True)
class Scene:
    faces: tuple[int, ...]
    centres: tuple[tuple[float, float], ...]


def sample(rng: Stream, settings: Settings) -> Scene:
    places = range(1, settings.dice + 1)
    centres = tuple((PITCH * place + rng.uniform(-6, 6), PITCH + rng.uniform(-25, 25)) for place in places)
    return Scene(tuple(rng.randint(1, 6) for _ in places), centres)


def draw(scene: Scene) -> Canvas:
    canvas = Canvas(PITCH * (len(scene.faces) + 1), 2 * PITCH)
    for face, (x, y) in zip(scene.faces, scene.centres, strict=True):
        canvas.rectangle((x - HALF_SIDE, y - HALF_SIDE, x + HALF_SIDE, y + HALF_SIDE), WHITE, INK, radius=10)
        pips = [(side * dx, side * dy) for dx, dy in PAIRS[: face // 2] for side in (-1, 1)] + [(0, 0)] * (face % 2)
        for dx, dy in pips:
            canvas.circle((x + dx * PIP_STEP, y + dy * PIP_STEP), 6, NAMED["red"])
    return canvas


TOTAL = Template("total", 1, "What is the total of the numbers that the dice show?")


def ask(rng: Stream, scene: Scene) -> list[Question]:
    return [TOTAL.ask(facts.integer(sum(scene.faces)))]


DOMAIN = Domain(
    family="number_sense",
    standard=Settings(4),
    hard=Settings(7),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(TOTAL,),
    images=500,
    conditions=lambda scene: {"dice": len(scene.faces), "count": sum(scene.faces)},
    ladder=Ladder("dice", lambda scene: len(scene.faces), below=(Settings(1), Settings(2)), above=(Settings(14),)),
)
