"""One large flat sheet that shows all of its creases at once, with room for hundreds of triangular punches."""

from dataclasses import dataclass

from grip_datasets.generation import GRID, INK, MUTED, NAMED, WHITE, Canvas, Point, Stream, mix, require

from ..shared.panels import Panel
from .drawing import BACK, FRONT, Frame, View
from .punches import layers_under, punch
from .scenes import Fold, Outline, Spot, area, folded_outline, possible_folds, split, spots_inside

_RIM = 30  # px round the sheet, for the numbers
_NUMBERED_EVERY = 5
_PLATE = 31  # px from the middle of a fold's name and arrow to the side of their plate
_LARGEST_FLAP = 0.3  # of the paper that is left
_TRIANGLE = ((0.425, 0), (-0.425, 0.33), (-0.425, -0.33))  # in pitches, along and across the way that it points
WAYS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
OPPOSITE = {"left": "right", "right": "left", "up": "down", "down": "up"}


@dataclass(frozen=True)
class Settings:
    dots: int  # along a side of the sheet, an even number
    pitch: int  # px between dots
    holes: tuple[int, int]  # fewest and most in the unfolded sheet
    folds: int = 3  # each level or upright


@dataclass(frozen=True)
class Scene:
    dots: int
    folds: tuple[Fold, ...]
    punches: tuple[tuple[Spot, str], ...]  # each with the way that it points
    pitch: int = 30
    margins: tuple[int, int] = (0, 0)

    @property
    def holes(self) -> int:
        layers = layers_under(self.dots, self.folds)
        return sum(len(layers[spot]) for spot, _ in self.punches)


def sample(rng: Stream, settings: Settings) -> Scene:
    holes, dots = rng.randint(*settings.holes), settings.dots

    def attempt() -> Scene:
        folds: tuple[Fold, ...] = ()
        for _ in range(settings.folds):
            outline = folded_outline(dots, folds)
            flaps = {fold: split(outline, fold)[1] for fold in possible_folds(outline)}
            small = [fold for fold, flap in flaps.items() if area(flap) <= _LARGEST_FLAP * area(outline)]
            roomy = [fold for fold in small if _narrowest(flaps[fold]) * settings.pitch / 2 >= 2 * _PLATE + 8]
            require(roomy, "no_room_for_a_name")
            folds += (rng.by_answer(roomy, lambda fold: fold[:2]),)
        require(len({bool(fold.a) for fold in folds}) == 2, "creases_all_parallel")
        punches = tuple((spot, rng.choice(list(WAYS))) for spot in punch(rng, dots, folds, holes, thinnest=1))
        return Scene(dots, folds, punches, settings.pitch, (rng.randint(0, 4), rng.randint(0, 4)))

    return rng.retry(attempt)


def _narrowest(flap: Outline) -> int:
    return min(max(at[axis] for at in flap) - min(at[axis] for at in flap) for axis in (0, 1))


def frame_of(scene: Scene) -> Frame:
    side = scene.dots * scene.pitch
    panel = Panel("", _RIM + scene.margins[0], _RIM + scene.margins[1], side, side)
    return Frame(panel, scene.dots, side)


def draw(scene: Scene) -> Canvas:
    frame = frame_of(scene)
    canvas = Canvas(2 * frame.panel.left + frame.side, 2 * frame.panel.top + frame.side)
    view = View(frame.panel, frame.dots, frame.side, canvas)
    outlines = [folded_outline(scene.dots, scene.folds[:done]) for done in range(len(scene.folds) + 1)]
    for outline, colour in ((outlines[0], FRONT), (outlines[-1], BACK)):
        canvas.polygon([view.at(corner) for corner in outline], colour)
    _rule(view)
    canvas.polygon([view.at(corner) for corner in outlines[0]], outline=INK, width=1.5)
    punched = dict(scene.punches)
    for spot in spots_inside(scene.dots, ()):
        if spot not in punched:
            canvas.circle(view.at(spot), 1.7, NAMED["brown"])
    for number, (outline, fold) in enumerate(zip(outlines, scene.folds, strict=False), 1):
        canvas.dashed(view.crease_ends(outline, fold), NAMED["blue"], 3, dash=6, gap=7)
        xs, ys = zip(*(view.at(fold.reflect(corner)) for corner in split(outline, fold)[1]), strict=True)
        _name_fold(canvas, ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2), number, fold)
    for (x, y), way in scene.punches:
        dx, dy = (2 * step for step in WAYS[way])
        canvas.polygon([view.at((x + on * dx - off * dy, y + on * dy + off * dx)) for on, off in _TRIANGLE], INK)
    return canvas


def _rule(view: View) -> None:
    """A line along every fifth row and column, with its number at both ends."""
    for number in range(_NUMBERED_EVERY, view.dots + 1, _NUMBERED_EVERY):
        along = 2 * number - view.dots - 1
        for dx, dy in ((0, 1), (1, 0)):
            ends = [view.at((along * dy + end * dx, along * dx + end * dy)) for end in (-view.dots, view.dots)]
            view.canvas.line(ends, mix(NAMED["brown"], FRONT, 0.55), 1)
            for (x, y), out in zip(ends, (-15, 15), strict=True):
                view.canvas.text((x + out * dx, y + out * dy), str(number), 15, mix(MUTED, INK, 0.3))


def _name_fold(canvas: Canvas, middle: Point, number: int, fold: Fold) -> None:
    x, y = middle
    canvas.rectangle((x - _PLATE, y - _PLATE, x + _PLATE, y + _PLATE), WHITE, GRID, 2.5, radius=6)
    canvas.text((x, y - 18), f"Fold {number}", 15, bold=True)
    dx, dy = 16 * fold.a, 16 * fold.b
    canvas.arrow((x + dx, y + 10 + dy), (x - dx, y + 10 - dy), NAMED["red"], 3, 13)
