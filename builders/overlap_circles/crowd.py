"""Many circles that fill the frame."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from grip_datasets.generation import Stream, require

from .circles import FRAME, MOST_DEEP, Circle, Scene


@dataclass(frozen=True)
class Settings:
    circles: tuple[int, int]  # fewest and most circles
    mean_radius: tuple[int, int]  # px
    size: int  # px a side of the picture, at most
    least_gap: float = 11  # px from tangency, inside or outside


def sample(rng: Stream, settings: Settings) -> Scene:
    """Place the circles that will touch nothing and the seeds of groups, and then let the groups grow."""
    size, count = settings.size - rng.randrange(20), rng.randint(*settings.circles)
    mean, gap = rng.uniform(*settings.mean_radius), settings.least_gap
    loners, seeds = rng.randint(1, 3) if rng.chance() else 0, count // 6
    radii = np.array([mean * rng.uniform(0.72, 1.28) for _ in range(count)])
    radii[loners + rng.randrange(2 * seeds)] = 1.75 * mean
    centres = np.zeros(count, complex)

    def place(index: int) -> complex:
        radius, before = radii[index], radii[:index]
        draws = np.frombuffer(rng.randbytes(4 * 200), "<u2").reshape(-1, 2) / 65535
        edge = FRAME + 12 + radius
        tried = (edge + draws * (size - 2 * edge)) @ (1, 1j)
        apart = np.abs(tried[:, None] - centres[:index])
        clear = apart - before - radius
        touched = clear < 0
        fits = ((np.abs(clear) >= gap) & (apart >= np.maximum(abs(before - radius) + gap, mean))).all(axis=1)
        fits &= ~touched[:, :loners].any(axis=1) & (touched.sum(axis=1) < MOST_DEEP)
        if index < loners + seeds:
            fits &= (clear >= mean / 2).all(axis=1)
        else:
            fits &= touched[:, index - seeds] if index < loners + 2 * seeds else touched.any(axis=1)
        require(fits.any(), "no_room")
        return complex(tried[fits.argmax()])

    def attempt() -> Scene:
        for index in range(count):
            centres[index] = rng.retry(partial(place, index), 30)
        return Scene(
            size, tuple(Circle((at.real, at.imag), r) for at, r in zip(centres.tolist(), radii.tolist(), strict=True))
        )

    return rng.retry(attempt, 20)
