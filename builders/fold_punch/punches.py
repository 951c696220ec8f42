"""A larger sheet, folded three times or more and punched in several places, with no patterns to choose from."""

from dataclasses import dataclass
from functools import lru_cache

from grip_datasets.generation import GRID, Canvas, Stream, require

from ..shared.panels import Row, draw_panels, place_panels
from .drawing import Frame, View
from .scenes import Fold, Layers, Spot, fold_over, folded_outline, layers_of, possible_folds, spots_inside

_RIM = 52  # px by which a panel is wider than the sheet, for the numbers


@dataclass(frozen=True)
class Settings:
    dots: int  # along a side of the sheet, an even number
    pitch: int  # px between dots
    folds: int  # all before the punches
    holes: tuple[int, int]  # fewest and most in the unfolded sheet


@dataclass(frozen=True)
class Scene:
    dots: int
    folds: tuple[Fold, ...]
    punches: tuple[Spot, ...]
    pitch: int = 26
    margins: tuple[int, int] = (16, 14)

    def holes(self) -> list[Spot]:
        layers = layers_under(self.dots, self.folds)
        return [hole for spot in self.punches for hole in layers[spot]]


def sample(rng: Stream, settings: Settings) -> Scene:
    holes = rng.randint(*settings.holes)
    folds, punches = rng.retry(lambda: _fold_and_punch(rng, settings, holes))
    return Scene(settings.dots, folds, punches, settings.pitch, (rng.randint(12, 18), rng.randint(8, 14)))


def _fold_and_punch(rng: Stream, settings: Settings, holes: int) -> tuple[tuple[Fold, ...], tuple[Spot, ...]]:
    folds: tuple[Fold, ...] = ()
    for _ in range(settings.folds):
        # Each way is as likely as another, however many creases it has.
        folds += (rng.by_answer(possible_folds(folded_outline(settings.dots, folds)), lambda fold: fold[:2]),)
    return folds, punch(rng, settings.dots, folds, holes, thinnest=2)


@lru_cache(1)
def layers_under(dots: int, folds: tuple[Fold, ...]) -> Layers:
    """A large sheet's foldings are too many and too large to be remembered."""
    layers = layers_of(dots, ())
    for done, fold in enumerate(folds):
        layers = fold_over(layers, folded_outline(dots, folds[:done]), fold)
    return layers


def punch(rng: Stream, dots: int, folds: tuple[Fold, ...], holes: int, thinnest: int) -> tuple[Spot, ...]:
    """Punches that make so many holes, each through `thinnest` layers or more."""
    layers = layers_under(dots, folds)

    def attempt() -> tuple[Spot, ...]:
        punches, left = [], holes
        for spot in rng.shuffled(layers):
            if thinnest <= len(layers[spot]) <= left:
                punches.append(spot)
                left -= len(layers[spot])
        require(not left, "other_holes")
        require(len({len(layers[spot]) for spot in punches}) > 1, "punches_equally_deep")
        return tuple(sorted(punches))

    punches = rng.retry(attempt, 5)
    # No fold may be idle: each lays some hole's paper onto a punch.
    lying = {hole for spot in punches for hole in layers[spot]}
    for fold in folds:
        require(any(fold.beyond(spot) > 0 for spot in lying), "a_fold_is_idle")
        lying = {fold.reflect(spot) if fold.beyond(spot) > 0 else spot for spot in lying}
    return punches


def _rows(scene: Scene) -> list[Row]:
    captions = [*(f"Fold {number}" for number in range(1, len(scene.folds) + 1)), "Punched"]
    side = scene.dots * scene.pitch + _RIM
    half = (len(captions) + 1) // 2
    return [Row(captions[:half], side, side), Row(captions[half:], side, side)]


def frames_of(scene: Scene) -> list[Frame]:
    return [Frame(panel, scene.dots, scene.dots * scene.pitch) for panel in place_panels(_rows(scene), scene.margins)]


def draw(scene: Scene) -> Canvas:
    canvas, panels = draw_panels(_rows(scene), scene.margins)
    for done, panel in enumerate(panels):
        view = View(panel, scene.dots, scene.dots * scene.pitch, canvas)
        # Faint dots lead the eye from the folded paper to the numbers.
        for spot in spots_inside(scene.dots, ()) if done else ():
            canvas.circle(view.at(spot), 1.7, GRID)
        view.paper(scene.folds[:done])
        view.numbers(gap=12)
        if done < len(scene.folds):
            view.crease(folded_outline(scene.dots, scene.folds[:done]), scene.folds[done])
        else:
            view.holes(scene.punches)
    return canvas


def conditions(scene: Scene) -> dict[str, str | float]:
    diagonal = "yes" if any(fold.a and fold.b for fold in scene.folds) else "no"
    return {"folds": len(scene.folds), "diagonal_fold": diagonal, "punches": len(scene.punches)}
