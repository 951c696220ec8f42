"""Lines on a square lattice that bend and cross at its nodes, never share an edge, and run from rim to rim.

The lattice's squares are coloured black or white at random, and the lines are the borders between the two colours.
Every node then has no edge, two or four, and a line goes straight on where there are four."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from grip_datasets.generation import Stream

Node = tuple[int, int]  # x and y; the rim lies at 0 and at the lattice's size
_ROUNDS = 8


def rim(size: int) -> list[Node]:
    """The nodes where a line may end, clockwise from the top left."""
    on, back = range(1, size), range(size - 1, 0, -1)
    return [*((x, 0) for x in on), *((size, y) for y in on), *((x, size) for x in back), *((0, y) for y in back)]


def weave(rng: Stream, size: int, ends: set[Node], disorder: float) -> list[list[Node]]:
    """Every node of each line, in order. `disorder` is the share of squares that break a chequerboard."""
    squares = np.indices((size, size)).sum(axis=0) % 2 == 0
    squares ^= np.frombuffer(rng.randbytes(size * size), np.uint8).reshape(size, size) < 256 * disorder
    black = False
    for x, y in rim(size):
        black ^= (x, y) in ends
        squares[{0: (x, 0), size: (x - 1, -1)}.get(y) or ((-1, y) if x else (0, y - 1))] = black
    for _ in range(_ROUNDS):
        lines, loops = _follow(squares, sorted(ends))
        # Recolouring a square beside a closed loop mostly splices the loop into a line. Loops that stay are left out.
        for loop in loops:
            x, y = rng.choice(loop)
            squares[min(size - 2, max(1, x - rng.randrange(2))), min(size - 2, max(1, y - rng.randrange(2)))] ^= True
        if not loops:
            break
    return lines


def _follow(squares: NDArray[np.bool_], ends: list[Node]) -> tuple[list[list[Node]], list[list[Node]]]:
    """The lines between the ends, and the closed loops."""
    # An edge is known by the sum of its two nodes.
    upright = np.argwhere(squares[1:] != squares[:-1]) * 2 + (2, 1)
    level = np.argwhere(squares[:, 1:] != squares[:, :-1]) * 2 + (1, 2)
    left = dict.fromkeys(map(tuple, np.concatenate([upright, level]).tolist()), True)

    def walk(x: int, y: int) -> list[Node]:
        nodes, dx, dy = [(x, y)], 1, 0
        while True:
            for across, down in ((dx, dy), (dy, dx), (-dy, -dx), (-dx, -dy)):
                if left.pop((2 * x + across, 2 * y + down), False):
                    x, y, dx, dy = x + across, y + down, across, down
                    nodes.append((x, y))
                    break
            else:
                return nodes

    lines = [line for end in ends if len(line := walk(*end)) > 1]
    loops = []
    for x, y in list(left):
        if (x, y) in left:
            loops.append(walk(x // 2, y // 2))
    return lines, loops


def corners(line: list[Node]) -> tuple[Node, ...]:
    """A line's ends and bends."""
    bends = [b for a, b, c in zip(line, line[1:], line[2:], strict=False) if a[0] != c[0] and a[1] != c[1]]
    return line[0], *bends, line[-1]


def nodes_along(bends: tuple[Node, ...]) -> list[Node]:
    """Every node of a line, from its ends and bends."""
    nodes = [bends[0]]
    for (x, y), (to_x, to_y) in pairwise(bends):
        dx, dy = (to_x > x) - (to_x < x), (to_y > y) - (to_y < y)
        nodes += [(x + dx * step, y + dy * step) for step in range(1, abs(to_x - x) + abs(to_y - y) + 1)]
    return nodes
