"""Samples and draws a target and the sets of pieces that might fill it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

from grip_datasets.generation import (
    INK,
    NAMED,
    WHITE,
    Canvas,
    Point,
    Stream,
    mix,
    require,
)

from ..shared.cells import (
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
    turns,
    turns_and_flips,
)
from ..shared.panels import OPTION_LETTERS, Row, draw_panels, place_panels, sample_margins

FITS, WRONG_AREA, NEEDS_FLIP, WRONG_SHAPES = VERDICTS = ("fits", "wrong area", "needs a flip", "wrong shapes")
TARGET_FILL, PIECE_FILL = mix(NAMED["orange"], WHITE, 0.45), mix(NAMED["blue"], WHITE, 0.6)
BOARD = frozenset(product(range(6), range(5)))
LONGEST_PIECE, WIDEST_SET, PIECE_GAP = 4, 10, 26
EDGES = {"leftmost column": (0, min), "rightmost column": (0, max), "top row": (1, min), "bottom row": (1, max)}

Pieces = tuple[Shape, ...]


@dataclass(frozen=True)
class Settings:
    cells: tuple[int, int] = (6, 12)  # fewest and most cells in the target
    # Among small sets of one area, the sprawling ones tend not to fit.
    other_area: float = 0.8  # the share of scenes in which two sets have another area


@dataclass(frozen=True)
class Scene:
    target: Shape
    marked: Cell
    sets: tuple[Pieces, ...]
    verdicts: tuple[str, ...]
    examined: int  # the set whose verdict is asked for
    pitch: int = 26
    margins: tuple[int, int] = (24, 20)
    edge: str = "top row"  # whose squares are counted


def sample(rng: Stream, settings: Settings) -> Scene:
    cells, stays_whole, along_edge = rng.randint(*settings.cells), rng.chance(), rng.randint(1, 3)
    # Two sets have the target's area and two share another, or all four agree. Either area is as likely to be the
    # target's, at the ends of the range too, so the sets' areas do not tell which pair is wrong.
    other_cells = cells + rng.sign() * rng.chance(settings.other_area)
    other_cells = other_cells if settings.cells[0] <= other_cells <= settings.cells[1] else cells
    if other_cells == cells:
        verdicts, odds = [FITS, NEEDS_FLIP, WRONG_SHAPES, WRONG_SHAPES], [1, 1, 0.9]
    elif rng.chance(0.22):
        verdicts, odds = [FITS, WRONG_SHAPES, WRONG_AREA, WRONG_AREA], [1, 2, 1]
    else:
        verdicts, odds = [FITS, NEEDS_FLIP, WRONG_AREA, WRONG_AREA], [1, 1.2, 1]
    # The odds of asking about each kind of set keep every verdict near or under a third, whatever the sets look like.
    asked = rng.choices(verdicts[:3], odds)[0]
    target, marked, sets = rng.retry(lambda: _sample_puzzle(rng, cells, other_cells, verdicts, stays_whole, along_edge))
    order = rng.shuffled(range(len(sets)))
    sets, shown = tuple(sets[i] for i in order), tuple(verdicts[i] for i in order)
    examined = rng.choice([place for place, verdict in enumerate(shown) if verdict == asked])
    edge = rng.choice([edge for edge in EDGES if len(along(target, edge)) == along_edge])
    return Scene(target, marked, sets, shown, examined, rng.randint(24, 27), sample_margins(rng), edge)


def along(target: Shape, edge: str) -> list[Cell]:
    axis, end = EDGES[edge]
    line = end(cell[axis] for cell in target)
    return [cell for cell in target if cell[axis] == line]


def _sample_puzzle(
    rng: Stream, cells: int, other_cells: int, verdicts: Sequence[str], stays_whole: bool, along_edge: int
) -> tuple[Shape, Cell, tuple[Pieces, ...]]:
    """The first two sets and the last two are made alike, from the target and from another shape with the same core."""
    core = grow(rng, min(cells, other_cells) - 1, BOARD)
    target = _extended(rng, core, cells)
    require(any(len(along(target, edge)) == along_edge for edge in EDGES), "other_answer")
    width, height = extent(target)
    require((width - 1, height - 1) in BOARD, "target_too_large")
    require(is_connected(set(product(range(-1, width + 1), range(-1, height + 1))) - set(target)), "hole_in_target")
    marked = next((cell for cell in rng.shuffled(target) if is_connected(set(target) - {cell}) == stays_whole), ())
    require(marked, "other_answer")
    sizes, other_sizes = rng.choice(
        [(a, b) for a, b in product(_piece_sizes(cells), _piece_sizes(other_cells)) if len(a) == len(b)]
    )

    def pair(source: Shape, shares: Sequence[int], first: str, second: str) -> tuple[Pieces, Pieces]:
        second_source = source if NEEDS_FLIP in verdicts else _extended(rng, core, len(source))
        return (
            rng.retry(lambda: _sample_set(rng, source, shares, False, target, first), 15),
            rng.retry(lambda: _sample_set(rng, second_source, shares, True, target, second), 15),
        )

    sets: tuple[Pieces, ...] = pair(target, sizes, *verdicts[:2])
    sets += pair(_extended(rng, core, other_cells), sizes if other_cells == cells else other_sizes, *verdicts[2:])
    require(len({tuple(sorted(turns(piece)[0] for piece in pieces)) for pieces in sets}) == len(sets), "sets_alike")
    return target, marked, sets


@cache
def _piece_sizes(cells: int) -> list[tuple[int, ...]]:
    """Ways to share the cells among two or three pieces, one of which is large enough to differ from its mirror."""
    least = 1 if cells < 8 else 2 if cells < 13 else 3
    shares: list[tuple[int, ...]] = [(large, cells - large) for large in range(4, 8)]
    shares += [(large, middle, cells - large - middle) for large in range(4, 7) for middle in range(3, large + 1)]
    return [sizes for sizes in shares if least <= sizes[-1] <= sizes[-2]]


def _extended(rng: Stream, core: Sequence[Cell], cells: int) -> Shape:
    shape = list(core)
    while len(shape) < cells:
        shape.append(rng.choice(sorted({other for cell in shape for other in neighbours(cell)} - set(shape))))
    return normalise(shape)


def _sample_set(rng: Stream, source: Shape, sizes: Sequence[int], flip: bool, target: Shape, verdict: str) -> Pieces:
    """Cut the source into pieces, perhaps flip one, and keep them if the search gives the wanted verdict."""
    pieces = cut(rng, source, sizes[::-1])
    require(all(max(extent(piece)) <= LONGEST_PIECE for piece in pieces), "piece_too_long")
    handed = [place for place, piece in enumerate(pieces) if is_handed(piece)]
    require(handed, "no_handed_piece")
    if flip:
        flipped = rng.choice(handed)
        pieces[flipped] = mirrored(pieces[flipped])
    require(judge(target, pieces) == verdict, "other_verdict")
    shown = tuple(rng.choice(turns(piece)) for piece in rng.shuffled(pieces))
    require(sum(extent(piece)[0] for piece in shown) <= WIDEST_SET, "set_too_wide")
    return shown


def is_handed(piece: Shape) -> bool:
    return len(turns_and_flips(piece)) > len(turns(piece))


def judge(target: Shape, pieces: Sequence[Shape]) -> str:
    return judge_fit(target, pieces, VERDICTS)


ROWS = (Row(["Target"], 220, 164), Row(OPTION_LETTERS[:2], 350, 136), Row(OPTION_LETTERS[2:], 350, 136))


def lay_out(scene: Scene) -> list[list[dict[Cell, Point]]]:
    """The middle of each square of each shape, panel by panel."""
    pitch, laid = scene.pitch, []
    for panel, shapes in zip(place_panels(ROWS, scene.margins), ((scene.target,), *scene.sets), strict=True):
        spans = [extent(shape)[0] * pitch + PIECE_GAP for shape in shapes]
        left, in_panel = panel.centre[0] - (sum(spans) - PIECE_GAP) // 2, []
        for shape, span in zip(shapes, spans, strict=True):
            top = panel.centre[1] - extent(shape)[1] * pitch // 2
            in_panel.append({cell: (left + (cell[0] + 0.5) * pitch, top + (cell[1] + 0.5) * pitch) for cell in shape})
            left += span
        laid.append(in_panel)
    return laid


def draw(scene: Scene) -> Canvas:
    (canvas, _), laid, half = draw_panels(ROWS, scene.margins), lay_out(scene), scene.pitch / 2
    for place, shapes in enumerate(laid):
        for x, y in (middle for shape in shapes for middle in shape.values()):
            canvas.rectangle((x - half, y - half, x + half, y + half), PIECE_FILL if place else TARGET_FILL, INK)
    canvas.circle(laid[0][0][scene.marked], 5, INK)
    return canvas
