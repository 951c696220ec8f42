"""A target polyomino and four sets of pieces, of which exactly one fills it by sliding and turning."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

from grip_datasets.generation import (
    INK,
    NAMED,
    OPEN,
    WHITE,
    Canvas,
    Colour,
    Domain,
    Ladder,
    Options,
    Point,
    Question,
    Stream,
    Template,
    facts,
    mix,
    require,
)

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
    edge = rng.choice([edge for edge in EDGES if _along(target, edge) == along_edge])
    return Scene(target, marked, sets, shown, examined, rng.randint(24, 27), sample_margins(rng), edge)


def _along(target: Shape, edge: str) -> int:
    axis, end = EDGES[edge]
    lines = [cell[axis] for cell in target]
    return lines.count(end(lines))


def _sample_puzzle(
    rng: Stream, cells: int, other_cells: int, verdicts: Sequence[str], stays_whole: bool, along_edge: int
) -> tuple[Shape, Cell, tuple[Pieces, ...]]:
    """The first two sets and the last two are made alike, from the target and from another shape with the same core."""
    core = grow(rng, min(cells, other_cells) - 1, BOARD)
    target = _extended(rng, core, cells)
    require(any(_along(target, edge) == along_edge for edge in EDGES), "other_answer")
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
EDGE_CELLS = Template("edge_cells", 1, "How many squares does the target have in its {edge}, with or without a dot?")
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
    "open_fitting_and_flipped",
    OPEN,
    "Look at the target and the four sets of pieces: try to cover the target exactly with all the pieces of each set, "
    "sliding and turning them but never flipping them over, and conclude with the set that fits and the set, if there "
    "is one, that would fit only if one or more pieces were flipped over. Justify both by describing where each piece "
    "goes and which would have to be flipped, and give your confidence from 0 to 1.",
)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    verdicts = dict(zip(OPTION_LETTERS, scene.verdicts, strict=True))
    areas = {letter: sum(map(len, pieces)) for letter, pieces in zip(OPTION_LETTERS, scene.sets, strict=True)}
    counted = rng.by_answer(areas, areas.__getitem__)
    fitting = facts.label(OPTION_LETTERS[scene.verdicts.index(FITS)], OPTION_LETTERS)
    flipped = next((letter for letter in verdicts if verdicts[letter] == NEEDS_FLIP), "none")
    return [
        EDGE_CELLS.ask(facts.integer(_along(scene.target, scene.edge)), edge=scene.edge),
        SET_CELLS.ask(facts.integer(areas[counted]), letter=counted),
        FITTING_SET.ask(fitting),
        SET_VERDICT.ask(facts.label(scene.verdicts[scene.examined], VERDICTS), letter=OPTION_LETTERS[scene.examined]),
        STAYS_WHOLE.ask(facts.yes_no(is_connected(set(scene.target) - {scene.marked}))),
        OPEN_FIT.ask({"fitting_set": fitting, "needs_a_flip": facts.label(flipped, (*OPTION_LETTERS, "none"))}),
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
    return [Options(FITTING_SET.name, attributes, scene.verdicts.index(FITS), (SET_CELLS.name,))]


DOMAIN = Domain(
    family="plane_geometry",
    standard=Settings(),
    hard=Settings(cells=(12, 16)),
    sample=sample,
    draw=draw,
    ask=ask,
    templates=(EDGE_CELLS, SET_CELLS, FITTING_SET, SET_VERDICT, STAYS_WHOLE, OPEN_FIT),
    conditions=lambda scene: {"pieces": len(scene.sets[0]), "wrong_area_sets": scene.verdicts.count(WRONG_AREA)},
    options=options,
    ladder=Ladder(
        "squares",
        lambda scene: len(scene.target),
        below=(Settings(cells=(6, 8), other_area=1), Settings(cells=(6, 10), other_area=0.9)),
    ),
    version=2,
    retired=("target_cells", "open_fitting_set"),
)
