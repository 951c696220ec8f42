"""Shapes made of unit cells in any dimension: growing, cutting and turning them, and exact cover."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import permutations, product
from operator import sub

from grip_datasets.generation import Stream, require

Cell = tuple[int, ...]
Shape = tuple[Cell, ...]  # sorted, and with a least coordinate of 0 on every axis


def normalise(cells: Collection[Cell]) -> Shape:
    return _normalised(frozenset(cells))


@lru_cache(maxsize=4096)
def _normalised(cells: frozenset[Cell]) -> Shape:
    corner = tuple(map(min, zip(*cells, strict=True)))
    return tuple(sorted(tuple(map(sub, cell, corner)) for cell in cells))


@lru_cache(maxsize=16384)
def extent(shape: Shape) -> tuple[int, ...]:
    """The size of the enclosing box along each axis."""
    return tuple(max(values) + 1 for values in zip(*shape, strict=True))


@lru_cache(maxsize=4096)
def neighbours(cell: Cell) -> tuple[Cell, ...]:
    return tuple((*cell[:axis], cell[axis] + step, *cell[axis + 1 :]) for axis in range(len(cell)) for step in (-1, 1))


def is_connected(cells: Iterable[Cell]) -> bool:
    """Whether the cells hold together through shared sides (faces, in three dimensions)."""
    unseen = set(cells)
    reached = [unseen.pop()]
    for cell in reached:
        reached.extend(touching := unseen.intersection(neighbours(cell)))
        unseen -= touching
    return not unseen


@lru_cache(maxsize=16384)
def surface(shape: Shape) -> int:
    """The perimeter of a flat shape, or the surface area of a solid one."""
    return sum(other not in shape for cell in shape for other in neighbours(cell))


def grow(rng: Stream, size: int, within: Collection[Cell]) -> list[Cell]:
    """A random connected group of `size` of the given cells."""
    cells = [rng.choice(sorted(within))]
    edge: list[Cell] = []
    while len(cells) < size:
        edge += [cell for cell in neighbours(cells[-1]) if cell in within and cell not in cells and cell not in edge]
        require(edge, "no_room_to_grow")
        cells.append(edge.pop(rng.randrange(len(edge))))
    return cells


def cut(rng: Stream, cells: Iterable[Cell], sizes: Sequence[int]) -> list[Shape]:
    """Random connected pieces of these sizes, which must add up to the number of cells."""
    rest, pieces = set(cells), []
    for size in sizes[:-1]:
        pieces.append(grow(rng, size, rest))
        rest.difference_update(pieces[-1])
    require(is_connected(rest), "piece_in_parts")
    return [*map(normalise, pieces), normalise(rest)]


def mirrored(shape: Shape) -> Shape:
    return normalise([(-cell[0], *cell[1:]) for cell in shape])


@lru_cache(maxsize=16384)
def turns(shape: Shape, plane: tuple[int, int] = (0, 1)) -> tuple[Shape, ...]:
    """The different shapes that quarter turns in the plane of two axes give, sorted."""
    first, second = plane
    found, axes = [shape], list(zip(*shape, strict=True))
    for _ in range(3):
        far = max(axes[second])
        axes[first], axes[second] = tuple(far - value for value in axes[second]), axes[first]
        found.append(tuple(sorted(zip(*axes, strict=True))))
    return tuple(sorted(set(found)))


@lru_cache(maxsize=16384)
def turns_and_flips(shape: Shape) -> tuple[Shape, ...]:
    """The different shapes that any quarter turns and mirrorings give, sorted: up to 8 if flat, and 48 if solid."""
    ways = [(values, [max(values) - value for value in values]) for values in map(list, zip(*shape, strict=True))]
    arranged = (axes for order in permutations(ways) for axes in product(*order))
    return tuple(sorted({tuple(sorted(zip(*axes, strict=True))) for axes in arranged}))


def exact_cover(target: Iterable[Cell], pieces: Sequence[Sequence[Shape]]) -> list[list[Cell]] | None:
    """The cells that each piece takes in one way of filling the target with all of them, or None if there is none.

    Each piece is given as the orientations that it may take.
    """
    ways = [_from_least_cell(tuple(orientations)) for orientations in pieces]

    def fill(empty: frozenset[Cell], unused: frozenset[int]) -> dict[int, list[Cell]] | None:
        if not empty or not unused:
            return None if empty or unused else {}
        # Whichever piece covers the least empty cell must do so with its own least cell.
        first = min(empty)
        room = {tuple(map(sub, cell, first)): cell for cell in empty}
        for which in sorted(unused):
            for offsets in ways[which]:
                if room.keys() >= offsets:
                    placed = sorted(room[offset] for offset in offsets)
                    if (others := fill(empty.difference(placed), unused - {which})) is not None:
                        return others | {which: placed}
        return None

    cover = fill(frozenset(target), frozenset(range(len(pieces))))
    return None if cover is None else [cover[which] for which in range(len(pieces))]


def count_places(target: Shape, orientations: tuple[Shape, ...]) -> int:
    """The ways in which one piece can lie within the target."""
    rooms = ({tuple(map(sub, cell, first)) for cell in target[place:]} for place, first in enumerate(target))
    return sum(sum(map(room.issuperset, _from_least_cell(orientations))) for room in rooms)


@lru_cache(maxsize=4096)
def _from_least_cell(shapes: tuple[Shape, ...]) -> list[frozenset[Cell]]:
    return [frozenset(tuple(map(sub, cell, shape[0])) for cell in shape) for shape in shapes]


def judge_fit(target: Shape, pieces: Sequence[Shape], verdicts: Sequence[str]) -> str:
    """One of four verdicts: the pieces fit, have the wrong size, fit only if flipped, or have the wrong shapes."""
    fits, wrong_size, needs_flip, wrong_shapes = verdicts
    if sum(map(len, pieces)) != len(target):
        return wrong_size
    if exact_cover(target, [turns(piece) for piece in pieces]):
        return fits
    return needs_flip if exact_cover(target, [turns_and_flips(piece) for piece in pieces]) else wrong_shapes
