"""Which of two photos shows more objects."""

from dataclasses import dataclass

from grip_datasets.generation import Domain, Question, Stream, Template

from .shared.photo_trials import PairSettings, PhotoPair, draw_photo_pair, pair_conditions, pair_for, require_pairs
from .shared.trials import HARD_RATIOS, ask_more

IMAGES = 600


@dataclass(frozen=True)
class Scene:
    pair: PhotoPair
    photos: str


def count_images(settings: PairSettings, asked: int | None) -> int:
    require_pairs(settings, asked or IMAGES)
    return asked or IMAGES


MORE_IN_PHOTO = Template(
    "more_side",
    2,
    (
        "The left photo shows {left_items} and the right photo shows {right_items}. Which side has more of them?",
        "Which is the greater number: the {left_items} on the left, or the {right_items} on the right?",
        "Compare the {left_items} on the left with the {right_items} on the right. Which has more?",
    ),
)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    left, right = scene.pair.categories
    return ask_more(MORE_IN_PHOTO, *scene.pair.counts, left_items=left, right_items=right)


DOMAIN = Domain(
    family="number_sense",
    standard=PairSettings(),
    hard=PairSettings(ratios=HARD_RATIOS),
    sample=lambda rng, settings: Scene(pair_for(rng, settings, rng.index), settings.photos),
    draw=lambda scene: draw_photo_pair(scene.photos, scene.pair.names),
    ask=ask,
    templates=(MORE_IN_PHOTO,),
    images=IMAGES,
    conditions=lambda scene: pair_conditions(scene.pair),
    version=2,
    photos="required",
    images_from_photos=count_images,
)
