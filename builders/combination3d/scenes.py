"""Samples and draws a solid and the sets of pieces that might build it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain, combinations_with_replacement, product

from grip_datasets.generation import Canvas, Stream, require

from ..shared.cells import Cell, Shape, extent, judge_fit, neighbours, normalise, turns, turns_and_flips
from ..shared.panels import OPTION_LETTERS, Row, draw_panels, place_panels, sample_margins
from ..shared.voxels import Column, Structure, draw_structure, is_legible, markable, size_in_edges

FITS, WRONG_COUNT, NEEDS_TIPPING, WRONG_SHAPES = VERDICTS = ("fits", "wrong count", "needs tipping", "wrong shapes")
PIECE_CUBES, LONGEST_PIECE, WIDEST_TARGET = range(2, 7), 3, 4
SET_WIDTH, PIECE_GAP = 500, 14
WRONG_COUNT_SHARE = 0.65
HEIGHT_ODDS = {1: 1.15, 2: 1, 3: 2}  # of naming a piece of each height, which makes up for tall ones being rare
ROWS = (Row(["Target"], 350, 292), Row(OPTION_LETTERS[:2], SET_WIDTH, 228), Row(OPTION_LETTERS[2:], SET_WIDTH, 228))
ENDS = ("leftmost", "rightmost")

Pieces = tuple[Shape, ...]


@dataclass(frozen=True)
class Settings:
    cubes: tuple[int, int] = (6, 12)  # fewest and most cubes in the target
    edge: tuple[float, float] = (39, 42)  # px, of a cube's edge
    height_weights: tuple[int, int, int] = (9, 8, 3)  # for 2, 3 and 4; more tall targets would favour tall pieces


@dataclass(frozen=True)
class Scene:
    target: Shape
    sets: tuple[Pieces, ...]
    verdicts: tuple[str, ...]
    edge: float = 40
    margins: tuple[int, int] = (20, 18)
    marked: Column | None = None  # the target's column whose top cube has a red dot


def sample(rng: Stream, settings: Settings) -> Scene:
    """The sets are drawn first, as two pairs that differ by one tipped piece, and the target is built from any one.

    So nothing about a set marks it as the one that fits.
    """
    cubes, edge = rng.randint(*settings.cubes), rng.uniform(*settings.edge)
    height = rng.choices((2, 3, 4), settings.height_weights)[0]
    other_cubes = cubes + rng.sign() * rng.chance(WRONG_COUNT_SHARE)
    # Either count must be as likely to be the target's, at the ends of the range too.
    other_cubes = other_cubes if settings.cubes[0] <= other_cubes <= settings.cubes[1] else cubes
    verdicts = [FITS, NEEDS_TIPPING, *[WRONG_SHAPES if other_cubes == cubes else WRONG_COUNT] * 2]
    touching = rng.randint(1, 3)
    count = rng.choice([count for count in (2, 3) if _can_split(cubes, other_cubes, count)])

    def attempt() -> tuple[tuple[Shape, Column], list[Pieces]]:
        sets = rng.retry(partial(_pair, rng, cubes, count, edge))
        heights = [extent(piece)[2] for piece in sets[0]]
        require(max(heights) <= height, "piece_too_tall")
        require(sum(heights) >= height, "pieces_too_low")
        sets += rng.retry(partial(_pair, rng, other_cubes, count, edge))
        require(any(map(ends_differ, sets)), "end_pieces_equal")
        return rng.retry(lambda: _build_target(rng, sets, verdicts, height, touching), 6), sets

    (target, marked), sets = rng.retry(attempt, 40)  # a few small, tall targets have no such mark
    order = rng.shuffled(range(len(sets)))
    shown, judged = tuple(sets[i] for i in order), tuple(verdicts[i] for i in order)
    return Scene(target, shown, judged, edge, sample_margins(rng), marked)


@cache
def _piece_sizes(cubes: int, count: int) -> list[tuple[int, ...]]:
    shares = combinations_with_replacement(PIECE_CUBES, count)
    return [sizes for sizes in shares if sum(sizes) == cubes and sizes[1] > 2 and sizes[-1] - sizes[0] <= 3]


def _can_split(cubes: int, other_cubes: int, count: int) -> bool:
    """Whether both totals divide into this many pieces, at least one of them unevenly."""
    first, second = _piece_sizes(cubes, count), _piece_sizes(other_cubes, count)
    return bool(first and second) and any(sizes[0] != sizes[-1] for sizes in first + second)


def ends_differ(pieces: Pieces) -> bool:
    return len(pieces[0]) != len(pieces[-1])


def columns_of(shape: Iterable[Cell]) -> tuple[Column, ...]:
    heights: dict[tuple[int, int], int] = {}
    for x, y, _ in shape:
        heights[x, y] = heights.get((x, y), 0) + 1
    return tuple((x, y, height) for (x, y), height in heights.items())


def _stands(shape: Shape) -> bool:
    return all(z == 0 or (x, y, z - 1) in shape for x, y, z in shape)


@cache
def _pieces_of(cubes: int) -> dict[Shape, list[Shape]]:
    """Every small piece with no overhang, by its first turn, with those of its turns that are legible."""
    grown = {
        turns(normalise([*piece, added]))[0]
        for piece in (_pieces_of(cubes - 1) if cubes > 2 else [((0, 0, 0),)])
        for cell in piece
        for added in neighbours(cell)
        if added not in piece
    }
    small = (piece for piece in sorted(grown) if _stands(piece) and max(extent(piece)) <= LONGEST_PIECE)
    return {piece: [turn for turn in turns(piece) if is_legible(columns_of(turn))] for piece in small}


@cache
def _tipped(piece: Shape) -> list[Shape]:
    """The other pieces that tipping or mirroring makes of this one."""
    return [other for other in turns_and_flips(piece) if other != piece and _pieces_of(len(piece)).get(other)]


def _pair(rng: Stream, cubes: int, count: int, edge: float) -> list[Pieces]:
    first = [rng.choice(list(_pieces_of(size))) for size in rng.shuffled(rng.choice(_piece_sizes(cubes, count)))]
    require(all(_pieces_of(len(piece))[piece] for piece in first) and _tipped(first[0]), "piece_cannot_tip")
    second = [rng.choice(_tipped(first[0])), *first[1:]]
    pair = [tuple(rng.choice(_pieces_of(len(p))[p]) for p in rng.shuffled(pieces)) for pieces in (first, second)]
    require(
        all(sum(_span(piece, edge) for piece in pieces) <= SET_WIDTH - PIECE_GAP for pieces in pair), "set_too_wide"
    )
    return rng.shuffled(pair)


def _build_target(
    rng: Stream, sets: list[Pieces], verdicts: Sequence[str], height: int, touching: int
) -> tuple[Shape, Column]:
    first, *others = rng.shuffled(sets[0])
    target = first
    for placed, piece in enumerate(others, 1):
        target = _join(rng, target, rng.choice(turns(piece)), height, is_last=placed == len(others))
    legible = [turn for turn in turns(target) if is_legible(columns_of(turn))]
    require(legible, "target_not_legible")
    marks = [
        (turn, top) for turn in legible for top in markable(columns_of(turn)) if count_touching(turn, top) == touching
    ]
    require(marks, "no_such_mark")
    require(all(judge(target, p) == verdict for p, verdict in zip(sets, verdicts, strict=True)), "other_verdict")
    return rng.choice(marks)


def count_touching(shape: Shape, column: Column) -> int:
    x, y, height = column
    return sum(cell in shape for cell in neighbours((x, y, height - 1)))


def _join(rng: Stream, built: Shape, piece: Shape, height: int, *, is_last: bool) -> Shape:
    """Lower the piece onto level ground or level cubes, favouring the places where it touches most."""
    heights = {(x, y): height for x, y, height in columns_of(built)}
    touching = Counter(chain.from_iterable(map(neighbours, built)))
    (width, depth, so_far), (across, deep, tall) = extent(built), extent(piece)
    (first_x, first_y, _), *rest = columns_of(piece)
    places, weights = [], []
    shifts = range(width - WIDEST_TARGET, WIDEST_TARGET - across + 1)
    for dx, dy in product(shifts, range(depth - WIDEST_TARGET, WIDEST_TARGET - deep + 1)):
        level = heights.get((first_x + dx, first_y + dy), 0)
        reached = max(so_far, level + tall)
        right_height = reached == height if is_last else reached <= height
        if right_height and all(heights.get((x + dx, y + dy), 0) == level for x, y, _ in rest):
            places.append([(x + dx, y + dy, z + level) for x, y, z in piece])
            weights.append(sum(touching.get(cell, 0) for cell in places[-1]) ** 3)
    require(any(weights), "no_place_for_piece")
    return normalise([*built, *rng.choices(places, weights)[0]])


def judge(target: Shape, pieces: Sequence[Shape]) -> str:
    return judge_fit(target, pieces, VERDICTS)


def _plate(shape: Shape) -> tuple[int, int]:
    width, depth, _ = extent(shape)
    return width, depth


@cache
def width_in_edges(piece: Shape) -> float:
    return size_in_edges(columns_of(piece), _plate(piece))[0]


def _span(piece: Shape, edge: float) -> float:
    return width_in_edges(piece) * edge + PIECE_GAP


def lay_out(scene: Scene) -> list[list[Structure]]:
    """The structures of each panel, the target's first."""
    top, *panels = place_panels(ROWS, scene.margins)
    laid = [[Structure(columns_of(scene.target), _plate(scene.target), top.centre, scene.edge, marked=scene.marked)]]
    for panel, pieces in zip(panels, scene.sets, strict=True):
        spans = [_span(piece, scene.edge) for piece in pieces]
        spare = (SET_WIDTH - sum(spans)) / (len(pieces) + 1)
        left = panel.left + spare
        laid.append([])
        for piece, span in zip(pieces, spans, strict=True):
            laid[-1].append(Structure(columns_of(piece), _plate(piece), (left + span / 2, panel.centre[1]), scene.edge))
            left += span + spare
    return laid


def draw(scene: Scene) -> Canvas:
    canvas, _ = draw_panels(ROWS, scene.margins)
    for structure in chain.from_iterable(lay_out(scene)):
        draw_structure(canvas, structure)
    return canvas
