"""Each photo pair redrawn twice, as dots and as rectangles at the annotated points."""

from dataclasses import dataclass

import numpy as np

from grip_datasets.generation import Domain, Photo, Stream, load_photos, require

from .shared.arrays import COLOURS, LEAST_GAP, Arrays, Mark, draw_arrays, reach, unit_pairs
from .shared.photo_trials import PANEL, PairSettings, PhotoPair, pair_conditions, pair_for, require_pairs
from .shared.trials import HARD_RATIOS, MORE, ask_more

IMAGES = 1200
MARK_AREA = 80


@dataclass(frozen=True)
class Scene:
    pair: PhotoPair
    arrays: Arrays


def sample(rng: Stream, settings: PairSettings) -> Scene:
    number, which = divmod(rng.index, 2)
    pair, shape = pair_for(rng, settings, number), ("dots", "rectangles")[which]
    panels = tuple(_redraw(rng, load_photos(settings.photos)[name], shape) for name in pair.names)
    return Scene(pair, Arrays(*PANEL, shape, rng.choice(COLOURS), panels))


def _redraw(rng: Stream, photo: Photo, shape: str) -> tuple[Mark, ...]:
    """A mark on each point, where the photo pair shows it. Marks that would touch are eased apart."""
    aspect, size = 1 if shape == "dots" else 1.4, np.array(photo.size())
    apart = 2 * reach(shape, Mark(0, 0, MARK_AREA, aspect)) + LEAST_GAP
    points = (np.array(photo.points) - size / 2) * min(PANEL / size) + np.divide(PANEL, 2)
    points += unit_pairs(rng, len(points)).T / 2 - 0.25  # gives coincident points a direction to part in
    for _ in range(300):
        points = np.clip(points, apart / 2, np.subtract(PANEL, apart / 2))
        offsets = points[:, None] - points
        distances = np.hypot(offsets[..., 0], offsets[..., 1]) + np.eye(len(points)) * 2 * apart
        if distances.min() >= apart:
            break
        points += (offsets * (np.maximum(apart + 0.5 - distances, 0) / (2 * distances + 1e-9))[..., None]).sum(axis=1)
    require(distances.min() >= apart, "marks_too_close")
    return tuple(Mark(x, y, MARK_AREA, aspect) for x, y in points.tolist())


def count_images(settings: PairSettings, asked: int | None) -> int:
    require_pairs(settings, ((asked or IMAGES) + 1) // 2)
    return asked or IMAGES


DOMAIN = Domain(
    family="number_sense",
    standard=PairSettings(),
    hard=PairSettings(ratios=HARD_RATIOS),
    sample=sample,
    draw=lambda scene: draw_arrays(scene.arrays),
    ask=lambda rng, scene: ask_more(MORE, *scene.pair.counts, items=scene.arrays.shape),
    templates=(MORE,),
    images=IMAGES,
    conditions=lambda scene: pair_conditions(scene.pair) | {"shape": scene.arrays.shape},
    version=2,
    photos="required",
    images_from_photos=count_images,
)
