"""Count an array of dots, rectangles or ellipses, or the objects in a photo."""

import math
from dataclasses import dataclass

from grip_datasets.generation import Canvas, Domain, Ladder, Photo, Question, Stream, Template, facts

from .shared.arrays import COLOURS, SHAPES, Arrays, draw_arrays, fill_panel
from .shared.photo_trials import draw_photo, shuffled_photos
from .shared.tallying import tally
from .shared.trials import slot_of

PHOTO_EVERY = 4


@dataclass(frozen=True)
class Settings:
    small: tuple[int, int] = (1, 10)  # the range of counts in half the pictures
    large: tuple[int, int] = (11, 100)  # the range of counts in the other half
    radius: tuple[float, float] = (6, 12)  # px, of a dot as large as a mark
    photos: str = ""
    side: tuple[int, int] = (480, 540)  # px of the picture
    shapes: tuple[str, ...] = SHAPES  # the kinds of mark
    takes_photos: bool = True  # whether a quarter of the pictures are photos, when photos are given


@dataclass(frozen=True)
class Scene:
    count: int
    items: str  # a shape, or the photo's category
    arrays: Arrays | None = None
    photo: str = ""
    photos: str = ""


def sample(rng: Stream, settings: Settings) -> Scene:
    if photo := _photo_for(rng, settings):
        return Scene(len(photo.points), photo.category, photo=photo.name, photos=settings.photos)
    count, shape = rng.randint(*rng.choice((settings.small, settings.large))), rng.choice(settings.shapes)
    side, areas = rng.randint(*settings.side), [math.pi * rng.uniform(*settings.radius) ** 2 for _ in range(count)]
    return Scene(count, shape, Arrays(side, side, shape, rng.choice(COLOURS), (fill_panel(rng, shape, areas, side),)))


def _photo_for(rng: Stream, settings: Settings) -> Photo | None:
    """A quarter of the trials are photos, each used once, for as long as they last."""
    number, remainder = divmod(slot_of(rng), PHOTO_EVERY) if settings.photos and settings.takes_photos else (0, 1)
    if remainder:
        return None
    countable = [photo for photo in shuffled_photos(rng, settings.photos) if len(photo.points) <= settings.large[1]]
    return countable[number] if number < len(countable) else None


def draw(scene: Scene) -> Canvas | bytes:
    return draw_arrays(scene.arrays) if scene.arrays else draw_photo(scene.photos, scene.photo, 1024)


_WORDINGS = (
    "How many {items} are in the picture?",
    "Count the {items} in the picture.",
    "What is the number of {items} shown?",
    "Give the total number of {items} that you see.",
    "How many {items} does the picture show?",
)
COUNT, PHOTO_COUNT = Template("count", 1, _WORDINGS), Template("photo_count", 1, _WORDINGS)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    if not scene.arrays:
        return [PHOTO_COUNT.ask(facts.integer(scene.count), items=scene.items)]
    count, steps = tally(scene.arrays)
    return [COUNT.ask(facts.integer(count), steps, items=scene.items)]


def _few(least: int, most: int) -> Settings:
    return Settings(small=(least, most), large=(least, most), radius=(16, 26), takes_photos=False)


def _many(count: int, side: int) -> Settings:
    """Every mark is 16 px across or more. Rectangles that wide would not fit the top rung."""
    counts = count * 5 // 6, count * 7 // 6
    return Settings(
        small=counts,
        large=counts,
        radius=(10.5, 11.5),
        side=(side - 30, side),
        shapes=("dots", "ellipses"),
        takes_photos=False,
    )


DOMAIN = Domain(
    family="number_sense",
    standard=Settings(),
    hard=Settings(small=(5, 10), large=(40, 160), radius=(4.5, 9)),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(COUNT, PHOTO_COUNT),
    images=2000,
    conditions=lambda scene: {
        "range": "small" if scene.count <= 10 else "large",
        "shape": scene.items if scene.arrays else "photo",
        "count": scene.count,
    },
    version=2,
    photos="optional",
    ladder=Ladder(
        "marks",
        lambda scene: scene.count,
        below=(_few(least=1, most=5), _few(least=4, most=14)),
        above=(_many(count=120, side=660), _many(count=240, side=860), _many(count=480, side=1095)),
    ),
)
