"""Name the kind of object that a photo shows many of."""

from dataclasses import dataclass

from grip_datasets.generation import Domain, InputError, Question, Stream, Template, facts, load_photos

from ..shared.photo_trials import draw_photo, shuffled_photos
from .object_names import other_names


@dataclass(frozen=True)
class Settings:
    longest_side: int = 1024  # px that the photo is shrunk to
    photos: str = ""


@dataclass(frozen=True)
class Scene:
    photo: str
    category: str
    count: int
    longest_side: int
    photos: str


def sample(rng: Stream, settings: Settings) -> Scene:
    photo = shuffled_photos(rng, settings.photos)[rng.index]
    return Scene(photo.name, photo.category, len(photo.points), settings.longest_side, settings.photos)


def _categories(folder: str) -> list[str]:
    return sorted({photo.category for photo in load_photos(folder).values()})


def count_images(settings: Settings, asked: int | None) -> int:
    if len(_categories(settings.photos)) < 2:
        raise InputError(f"too few photos: naming needs two categories, and {settings.photos} has one")
    available = len(load_photos(settings.photos))
    return min(asked or available, available)


NAME = Template(
    "object_name",
    1,
    (
        "What kind of object does the photo show many of?",
        "Name the repeated objects in the photo.",
        "The photo shows several objects of one kind. What are they?",
        "What are the many similar objects in this photo called?",
        "Identify the object that appears again and again in the photo.",
    ),
)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    return [NAME.ask(facts.name(scene.category, other_names(scene.category)))]


DOMAIN = Domain(
    family="number_sense",
    standard=Settings(),
    hard=Settings(longest_side=192),
    sample=sample,
    draw=lambda scene: draw_photo(scene.photos, scene.photo, scene.longest_side),
    ask=ask,
    templates=(NAME,),
    images=0,
    conditions=lambda scene: {"category": scene.category, "count": scene.count, "source": scene.photo},
    version=2,
    photos="required",
    retired=("category",),
    images_from_photos=count_images,
)
