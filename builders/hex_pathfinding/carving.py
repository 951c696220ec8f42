"""Carves a maze in a board of hexagons, whose walls are whole tiles. Tiles are known by number."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from grip_datasets.generation import Stream, require

_UNREACHED = 1 << 20
_PATH_COUNTS = (1, 2, 3, 4, 6, 8, 9, 12, 16, 18, 24)
_MOVES_PER_RIVAL = 45
_ROUNDS = 3  # of opening rivals, with the distances measured afresh for each
_WIDENED_SHARE = 0.2  # of the bends that could be widened off the shortest paths


class Maze(NamedTuple):
    walkable: list[bool]
    start: int
    home: int
    marked: int  # on every shortest path, with a longer way round it


class _Flood(NamedTuple):
    order: list[int]
    moves: list[int]
    source: list[int]  # the tile of departure that each tile is nearest to
    paths: list[int]


class _Board:
    def __init__(self, neighbours: Sequence[Sequence[int]], walkable: list[bool]) -> None:
        self.neighbours, self.walkable = neighbours, walkable
        self.ways_out = [[other for other in others if walkable[other]] for others in neighbours]

    def clear(self, wall: int) -> None:
        self.walkable[wall] = True
        for tile in self.neighbours[wall]:
            self.ways_out[tile] = [other for other in self.neighbours[tile] if self.walkable[other]]

    def is_breakable(self, tile: int, start: int) -> bool:
        """Any wall but those round the start, whose number was drawn first."""
        return not self.walkable[tile] and start not in self.neighbours[tile]

    def flood(self, sources: Iterable[int]) -> _Flood:
        order, count, ways_out = list(sources), len(self.walkable), self.ways_out
        moves, source, paths = [_UNREACHED] * count, list(range(count)), [0] * count
        for tile in order:
            moves[tile], paths[tile] = 0, 1
        for tile in order:
            onward = moves[tile] + 1
            for other in ways_out[tile]:
                if moves[other] > onward:
                    moves[other], source[other], paths[other] = onward, source[tile], paths[tile]
                    order.append(other)
                elif moves[other] == onward:
                    paths[other] += paths[tile]
        return _Flood(order, moves, source, paths)

    def descend(self, tile: int, moves: list[int]) -> list[int]:
        """A shortest path from a tile to where a flood began."""
        path = [tile]
        while moves[path[-1]]:
            path.append(min(self.ways_out[path[-1]], key=moves.__getitem__))
        return path


def carve_maze(rng: Stream, neighbours: Sequence[Sequence[int]], moves: int) -> Maze:
    """A maze with about `moves` on its shortest path, long dead ends, and loops that are nearly as short."""
    exits, paths = rng.randint(1, 5), rng.choice(_PATH_COUNTS[: 4 + moves // 12])

    def attempt() -> Maze:
        start = rng.choice([tile for tile, others in enumerate(neighbours) if len(others) == 6])
        board = _dig(rng, neighbours, start, exits)
        depth = board.flood([start]).moves
        homes = [tile for tile, steps in enumerate(depth) if moves <= steps <= 1.06 * moves + 1]
        require(homes, "maze_too_shallow")
        home = rng.choice(homes)
        rivalled = _open_rivals(rng, board, start, home, moves)
        _widen_bends(rng, board, start, home, paths)
        outward, inward = board.flood([start]), board.flood([home])
        # Bends that are widened later may leave a tile off some of the shortest paths.
        marks = [
            tile
            for tile in rivalled
            if outward.moves[tile] + inward.moves[tile] == outward.moves[home]
            and outward.paths[tile] * inward.paths[tile] == outward.paths[home]
            and min(outward.moves[tile], inward.moves[tile]) > 1
        ]
        require(outward.moves[home] >= 0.85 * moves, "maze_too_shallow")
        require(marks, "no_rival")
        require(min(outward.paths[home], 5) == min(paths, 5), "other_answer")
        return Maze(board.walkable, start, home, rng.choice(marks))

    return rng.retry(attempt)


def _dig(rng: Stream, neighbours: Sequence[Sequence[int]], start: int, exits: int) -> _Board:
    """Depth-first corridors that never touch one another, from a start with `exits` walkable neighbours."""
    walkable, touches = [False] * len(neighbours), [0] * len(neighbours)

    def clear(tile: int) -> int:
        walkable[tile] = True
        for other in neighbours[tile]:
            touches[other] += 1
        return tile

    trail = [clear(tile) for tile in (start, *rng.sample(neighbours[start], exits))][1:]
    while trail:
        fresh = [tile for tile in neighbours[trail[-1]] if touches[tile] == 1 and not walkable[tile]]
        if not fresh:
            trail.pop()
            continue
        # Keeping close to earlier corridors packs the board, and so allows a longer path.
        weights = [1 + len([other for other in neighbours[tile] if touches[other]]) ** 2 for tile in fresh]
        trail.append(clear(rng.choices(fresh, weights)[0]))
    return _Board(neighbours, walkable)


def _open_rivals(rng: Stream, board: _Board, start: int, home: int, moves: int) -> list[int]:
    """Break through walls where a dead end then rivals a stretch of the path. Returns the tiles of such loops."""
    walls = [wall for wall in rng.shuffled(range(len(board.walkable))) if board.is_breakable(wall, start)]
    links = {wall: ways for wall in walls if len(ways := board.ways_out[wall]) >= 2}
    most_excess, looped, path = 5 + moves // 40, set[int](), list[int]()
    for rounds_left in reversed(range(_ROUNDS + 1)):
        outward, inward = board.flood([start]).moves, board.flood([home]).moves
        before, path = path, board.descend(start, inward)
        looped.update(set(path) - set(before or path))
        if not rounds_left:
            break
        joins = board.flood(path).source
        spare, found = outward[home] - 0.92 * moves, []
        for wall, ways in links.items():
            back = on = ways[0]
            for way in ways:  # several times faster than two calls of min with a key
                back = way if outward[way] < outward[back] else back
                on = way if inward[way] < inward[on] else on
            excess = outward[back] + 2 + inward[on] - outward[home]
            # Of a loop's two arms the shorter becomes the path, so a rival may also be a little shorter.
            if excess and -min(most_excess, spare) <= excess <= most_excess:
                stretch = path[outward[joins[back]] + 1 : outward[joins[on]]]
                if len(stretch) >= max(3, -3 * excess):
                    found.append((wall, stretch, excess, {joins[back], joins[on]}))
        wanted, branches = 1 + moves // (_MOVES_PER_RIVAL * _ROUNDS), set[int]()
        for wall, stretch, excess, ends in sorted(found, key=lambda link: -min(len(link[1]), 60)):
            # Two breaks in one dead end could together make a short cut.
            if wanted and wall in links and excess >= -spare and looped.isdisjoint(stretch) and not ends & branches:
                board.clear(wall)
                wanted, spare = wanted - 1, spare + min(0, excess)
                looped.update(stretch)
                branches |= ends
                for tile in (wall, *board.neighbours[wall]):
                    links.pop(tile, None)
    return sorted(looped)


def _widen_bends(rng: Stream, board: _Board, start: int, home: int, paths: int) -> None:
    """Clear walls that give second ways of equal length, up to `paths` shortest paths, and some elsewhere as decoys."""
    outward, inward = board.flood([start]), board.flood([home])
    for wall in rng.shuffled(range(len(board.walkable))):
        ways = board.ways_out[wall]
        if len(ways) != 3 or not board.is_breakable(wall, start):
            continue
        if 2 not in [len(set(ways).intersection(board.ways_out[tile])) for tile in ways]:
            continue
        before, after = min(ways, key=outward.moves.__getitem__), min(ways, key=inward.moves.__getitem__)
        if outward.moves[before] + 2 + inward.moves[after] > outward.moves[home]:
            if rng.chance(_WIDENED_SHARE):
                board.clear(wall)
        elif outward.paths[home] + outward.paths[before] * inward.paths[after] <= paths:
            board.clear(wall)
            outward, inward = board.flood([start]), board.flood([home])
