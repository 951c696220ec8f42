"""A target polyomino and four sets of pieces, of which exactly one fills it by sliding and turning."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from grip_datasets.drawing.canvas import Canvas, Point
from grip_datasets.drawing.palette import INK, NAMED, WHITE, Colour, mix
from grip_datasets.generation.domain import Domain, Options
from grip_datasets.generation.randomness import Stream, require
from grip_datasets.records import facts
from grip_datasets.records.questions import OPEN, Question, Template

from .shared.cells import (
    Cell,
    Shape,
    cut,
    extent,
    grow,
    is_connected,
    judge_fit,
    mirrored,
    neighbours,
    normalise,
    surface,
    turns,
    turns_and_flips,
)
from .shared.panels import OPTION_LETTERS, Row, draw_panels, sample_margins

FITS, WRONG_AREA, NEEDS_FLIP, WRONG_SHAPES = VERDICTS = ("fits", "wrong area", "needs a flip", "wrong shapes")
TARGET_FILL, PIECE_FILL = mix(NAMED["orange"], WHITE, 0.45), mix(NAMED["blue"], WHITE, 0.6)
BOARD = frozenset(product(range(6), range(5)))
LONGEST_PIECE, WIDEST_SET, PIECE_GAP = 4, 10, 26

Pieces = tuple[Shape, ...]


@dataclass(frozen=True)
class Settings:
    cells: tuple[int, int] = (6, 12)


@dataclass(frozen=True)
class Scene:
    target: Shape
    marked: Cell
    sets: tuple[Pieces, ...]
    verdicts: tuple[str, ...]
    examined: int  # the set whose verdict is asked for
    pitch: int = 26
    margins: tuple[int, int] = (24, 20)


def sample(rng: Stream, settings: Settings) -> Scene:
    cells, asked, stays_whole = rng.randint(*settings.cells), rng.choice(VERDICTS), rng.chance()
    verdicts = rng.retry(lambda: _sample_verdicts(rng, asked))
    target, marked, sets = rng.retry(lambda: _sample_puzzle(rng, cells, verdicts, stays_whole))
    examined = rng.choice([place for place, verdict in enumerate(verdicts) if verdict == asked])
    return Scene(target, marked, sets, verdicts, examined, rng.randint(24, 27), sample_margins(rng))


def _sample_verdicts(rng: Stream, asked: str) -> tuple[str, ...]:
    # The set that fits and the one that needs a flip are cut from one shape, and tend to look alike. So the other two
    # mostly share a shape as well, and with it their reason.
    last_two = [WRONG_AREA, WRONG_SHAPES] if rng.chance(0.2) else [rng.choice((WRONG_AREA, WRONG_SHAPES))] * 2
    verdicts = (FITS, NEEDS_FLIP, *last_two)
    require(asked in verdicts, "other_answer")
    return tuple(rng.shuffled(verdicts))


def _sample_puzzle(
    rng: Stream, cells: int, verdicts: Sequence[str], stays_whole: bool
) -> tuple[Shape, Cell, tuple[Pieces, ...]]:
    target = normalise(grow(rng, cells, BOARD))
    width, height = extent(target)
    require(is_connected(set(product(range(-1, width + 1), range(-1, height + 1))) - set(target)), "hole_in_target")
    marks = [cell for cell in target if is_connected(set(target) - {cell}) == stays_whole]
    require(marks, "other_answer")
    sizes = rng.choice(_piece_sizes(cells))
    other_sizes = rng.choice([s for step in (-1, 1) for s in _piece_sizes(cells + step) if len(s) == len(sizes)])

    sources = {
        WRONG_AREA: _near_copy(rng, target, sum(other_sizes)),
        WRONG_SHAPES: _near_copy(rng, target, cells),
    }

    def sample_set(place: int) -> Pieces:
        verdict = verdicts[place]
        source, shares = sources.get(verdict, target), other_sizes if verdict == WRONG_AREA else sizes
        flip = verdict == NEEDS_FLIP or place != verdicts.index(verdict)
        return rng.retry(lambda: _sample_set(rng, source, shares, flip, target, verdict), 15)

    sets = tuple(map(sample_set, range(len(verdicts))))
    require(len({tuple(sorted(turns(piece)[0] for piece in pieces)) for pieces in sets}) == len(sets), "sets_alike")
    return target, rng.choice(marks), sets


def _piece_sizes(cells: int) -> list[tuple[int, ...]]:
    """Ways to share the cells among two or three pieces, one of which is large enough to differ from its mirror."""
    least = 1 if cells < 8 else 2 if cells < 13 else 3
    shares: list[tuple[int, ...]] = [(large, cells - large) for large in range(4, 8)]
    shares += [(large, middle, cells - large - middle) for large in range(4, 7) for middle in range(3, large + 1)]
    return [sizes for sizes in shares if least <= sizes[-1] <= sizes[-2]]


def _near_copy(rng: Stream, target: Shape, cells: int) -> Shape:
    copy = grow(rng, len(target) - 1, target)
    while len(copy) < cells:
        copy.append(rng.choice(sorted({other for cell in copy for other in neighbours(cell)} - {*copy, *target})))
    return normalise(copy)


def _sample_set(rng: Stream, source: Shape, sizes: Sequence[int], flip: bool, target: Shape, verdict: str) -> Pieces:
    """Cut the source into pieces, perhaps flip one, and keep them if the search gives the wanted verdict."""
    pieces = cut(rng, source, sizes[::-1])
    require(all(max(extent(piece)) <= LONGEST_PIECE for piece in pieces), "piece_too_long")
    handed = [place for place, piece in enumerate(pieces) if _is_handed(piece)]
    require(handed, "no_handed_piece")
    if flip:
        flipped = rng.choice(handed)
        pieces[flipped] = mirrored(pieces[flipped])
    require(judge(target, pieces) == verdict, "other_verdict")
    shown = tuple(rng.choice(turns(piece)) for piece in rng.shuffled(pieces))
    require(sum(extent(piece)[0] for piece in shown) <= WIDEST_SET, "set_too_wide")
    return shown


def _is_handed(piece: Shape) -> bool:
    return len(turns_and_flips(piece)) > len(turns(piece))


def judge(target: Shape, pieces: Sequence[Shape]) -> str:
    return judge_fit(target, pieces, VERDICTS)


def draw(scene: Scene) -> Canvas:
    rows = [Row(["Target"], 220, 164), Row(OPTION_LETTERS[:2], 350, 136), Row(OPTION_LETTERS[2:], 350, 136)]
    canvas, (top, *panels) = draw_panels(rows, scene.margins)
    pitch = scene.pitch
    left = top.centre[0] - extent(scene.target)[0] * pitch // 2
    x, y = _draw_shape(canvas, scene.target, left, top.centre[1], pitch, TARGET_FILL)
    canvas.circle((x + (scene.marked[0] + 0.5) * pitch, y + (scene.marked[1] + 0.5) * pitch), 5, INK)
    for panel, pieces in zip(panels, scene.sets, strict=True):
        spans = [extent(piece)[0] * pitch + PIECE_GAP for piece in pieces]
        left = panel.centre[0] - (sum(spans) - PIECE_GAP) // 2
        for piece, span in zip(pieces, spans, strict=True):
            _draw_shape(canvas, piece, left, panel.centre[1], pitch, PIECE_FILL)
            left += span
    return canvas


def _draw_shape(canvas: Canvas, shape: Shape, left: float, middle: float, pitch: int, fill: Colour) -> Point:
    """Returns the top-left corner of the shape's box."""
    top = middle - extent(shape)[1] * pitch // 2
    for column, row in shape:
        x, y = left + column * pitch, top + row * pitch
        canvas.rectangle((x, y, x + pitch, y + pitch), fill, INK)
    return left, top


_FITTING = (
    "A set fits if all its pieces together cover the target exactly, with no gap or overlap, when they are slid and "
    "turned but never flipped over. "
)
_REASONS = (
    "wrong area (its number of squares differs from the target's), needs a flip (it would fit only if one or more "
    "pieces were flipped over) or wrong shapes (the area is right, but it cannot fit even with flips)"
)
TARGET_CELLS = Template("target_cells", 1, "How many squares make up the target, including the one with a dot?")
SET_CELLS = Template("set_cells", 2, "How many squares do the pieces of set {letter} have in total?")
FITTING_SET = Template("fitting_set", 3, _FITTING + "Which set fits?")
SET_VERDICT = Template(
    "set_verdict", 4, _FITTING + "Any other set fails for one reason: " + _REASONS + ". Which holds for set {letter}?"
)
STAYS_WHOLE = Template(
    "connected_without_cell",
    5,
    "Suppose the square with the dot is removed from the target. Would the remaining squares still form one piece? "
    "Squares that touch only at a corner are not joined.",
)
OPEN_FIT = Template(
    "open_fitting_set",
    OPEN,
    "Look at the target and the four sets of pieces: try to cover the target exactly with all the pieces of each set, "
    "sliding and turning them but never flipping them over, and conclude with the set that fits and any one rejected "
    "set with its reason, which is " + _REASONS + ". Justify both by describing where each piece of the fitting set "
    "goes and what stops the rejected one, and give your confidence from 0 to 1.",
)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    verdicts = dict(zip(OPTION_LETTERS, scene.verdicts, strict=True))
    areas = {letter: sum(map(len, pieces)) for letter, pieces in zip(OPTION_LETTERS, scene.sets, strict=True)}
    counted = rng.by_answer(areas, areas.__getitem__)
    fitting = facts.label(OPTION_LETTERS[scene.verdicts.index(FITS)], OPTION_LETTERS)
    first, *others = (f"{letter} {verdict}" for letter, verdict in verdicts.items() if verdict != FITS)
    rejected = facts.label(first, map(" ".join, product(OPTION_LETTERS, VERDICTS[1:])), others)
    return [
        TARGET_CELLS.ask(facts.integer(len(scene.target))),
        SET_CELLS.ask(facts.integer(areas[counted]), letter=counted),
        FITTING_SET.ask(fitting),
        SET_VERDICT.ask(facts.label(scene.verdicts[scene.examined], VERDICTS), letter=OPTION_LETTERS[scene.examined]),
        STAYS_WHOLE.ask(facts.yes_no(is_connected(set(scene.target) - {scene.marked}))),
        OPEN_FIT.ask({"fitting_set": fitting, "rejected_set": rejected}),
    ]


def options(scene: Scene) -> list[Options]:
    def shared(pieces: Pieces, forms: list[Shape]) -> int:
        return sum(forms.count(turns(piece)[0]) for piece in pieces)

    every = [piece for pieces in scene.sets for piece in pieces]
    attributes = [
        {
            "area": sum(map(len, pieces)),
            "largest piece": max(map(len, pieces)),
            "perimeter": sum(map(surface, pieces)),
            "longest side": max(max(extent(piece)) for piece in pieces),
            "box area": sum(width * height for width, height in map(extent, pieces)),
            "handed pieces": sum(map(_is_handed, pieces)),
            "shared pieces": shared(pieces, [turns(piece)[0] for piece in every]),
            "mirrored pieces": shared(pieces, [turns(mirrored(piece))[0] for piece in every]),
        }
        for pieces in scene.sets
    ]
    return [Options(FITTING_SET.name, attributes, scene.verdicts.index(FITS))]


DOMAIN = Domain(
    family="plane_geometry",
    standard=Settings(),
    hard=Settings(cells=(12, 16)),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(TARGET_CELLS, SET_CELLS, FITTING_SET, SET_VERDICT, STAYS_WHOLE, OPEN_FIT),
    conditions=lambda scene: {"pieces": len(scene.sets[0]), "wrong_area_sets": scene.verdicts.count(WRONG_AREA)},
    options=options,
)
