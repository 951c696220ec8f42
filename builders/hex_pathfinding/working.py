"""The steps of searching a board."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise

from grip_datasets.generation import Spot, Step, counted, listed

from .boards import DIRECTIONS, HOLE, PLAIN, Scene, Tile, board_of, search_from_start

_WAYS = {step: name for name, step in DIRECTIONS.items()}
_MOST_SPREAD = 130  # tiles of a board whose search is written out in full
_IN_A_STEP = 12  # moves


@dataclass(frozen=True)
class Working:
    scene: Scene
    labels: Mapping[Tile, str]

    @cached_property
    def holes(self) -> set[Tile]:
        return set(self.scene.holes)

    def name(self, tile: Tile) -> str:
        (q, r), radius = tile, self.scene.radius
        return f"({r + radius + 1}, {q + radius + min(r, 0) + 1})"

    def names(self, tiles: Iterable[Tile]) -> str:
        return listed(map(self.name, sorted(tiles, key=lambda tile: tile[::-1])))

    def at(self, tiles: Iterable[Tile]) -> list[Spot]:
        return [
            Spot(*self.scene.at(tile), self.labels.get(tile) or (HOLE if tile in self.holes else PLAIN))
            for tile in tiles
        ]

    def holes_in(self, r: int, row: str) -> tuple[int, Step]:
        holes, radius = sorted(tile for tile in self.holes if tile[1] == r), self.scene.radius
        places = listed(q + radius + min(r, 0) + 1 for q, _ in holes)
        where = f", at place{'s' * (len(holes) > 1)} {places} from the left" if holes else ""
        return len(holes), Step(f"{row} has {counted(len(holes), 'hole')}{where}.", self.at(holes))

    def look_round(self, tile: Tile, name: str) -> tuple[dict[str, list[str]], list[Step]]:
        """The directions in which each kind of thing lies."""
        board, steps = board_of(self.scene.radius), [Step(f"Look across the six sides of {name}.", self.at([tile]))]
        kinds: dict[str, list[str]] = {"hole": [], "walkable": [], "outside": []}
        beside = {way: (tile[0] + dq, tile[1] + dr) for way, (dq, dr) in DIRECTIONS.items()}
        for way, other in beside.items():
            kinds["outside" if other not in board else "hole" if other in self.holes else "walkable"].append(way)
        for kind, what in (("hole", "a hole"), ("walkable", "a walkable tile"), ("outside", "no tile")):
            if kinds[kind]:
                tiles = (beside[way] for way in kinds[kind] if beside[way] in board)
                steps.append(Step(f"There is {what} to the {listed(kinds[kind])}.", self.at(tiles)))
        return kinds, steps

    def find_way(self, *blocked: Tile) -> tuple[int, list[Step]]:
        """The fewest moves, or 0 if there is no way."""
        scene, found = self.scene, search_from_start(self.scene, *blocked)
        moves = found.get(scene.home, (0, 0))[0]
        steps = [
            Step("Name a tile by its row from the top and its place in that row from the left."),
            Step(
                f"START is {self.name(scene.start)} and HOME is {self.name(scene.home)}.",
                self.at([scene.start, scene.home]),
            ),
            *(Step(f"X, at {self.name(tile)}, is now a hole.", self.at([tile])) for tile in blocked),
            Step("Spread out from START, marking each tile with the move that first reaches it."),
        ]
        if len(board_of(scene.radius)) <= _MOST_SPREAD:
            for move, ring in groupby(found, lambda tile: found[tile][0]):
                if 0 < move < (moves or len(found)):
                    tiles = list(ring)
                    steps.append(Step(f"Move {move} reaches {self.names(tiles)}.", self.at(tiles)))
        if not moves:
            return 0, [*steps, Step("No further tile can be reached, so no path to HOME is left.")]
        return moves, [*steps, *self._walk(found), Step(f"So HOME is first reached at move {moves}.")]

    def count_paths(self) -> tuple[int, list[Step]]:
        found, ring, merges = search_from_start(self.scene), [self.scene.home], []
        while ring:
            sources = {tile: self._before(tile, found) for tile in ring}
            merges += [(tile, before) for tile, before in sources.items() if len(before) > 1]
            ring = sorted({other for before in sources.values() for other in before})
        paths = found[self.scene.home][1]
        if not merges:
            return paths, [Step("Going back from HOME, each tile has one neighbour marked a move earlier: 1 path.")]
        steps = [Step("A tile has as many paths as its neighbours marked a move earlier have together. START has 1.")]
        for tile, before in reversed(merges):
            (move, total), adding = found[tile], " + ".join(str(found[other][1]) for other in before)
            text = f"At move {move}, {self.name(tile)} is entered from {self.names(before)}: {adding} = {total} paths."
            steps.append(Step(text, self.at([tile])))
        return paths, [*steps, Step(f"Ways to HOME join nowhere else, so it has {paths} shortest paths.")]

    def _before(self, tile: Tile, found: Mapping[Tile, tuple[int, int]]) -> list[Tile]:
        earlier = found[tile][0] - 1
        return [other for other in board_of(self.scene.radius)[tile] if other in found and found[other][0] == earlier]

    def _walk(self, found: Mapping[Tile, tuple[int, int]]) -> list[Step]:
        """One shortest path."""
        path = [self.scene.home]
        while path[-1] != self.scene.start:
            path.append(self._before(path[-1], found)[0])
        path.reverse()
        steps = []
        for done in range(0, len(path) - 1, _IN_A_STEP):
            leg = path[done : done + _IN_A_STEP + 1]
            ways = (_WAYS[b[0] - a[0], b[1] - a[1]] for a, b in pairwise(leg))
            runs = ", ".join(f"{len(list(run))} {way}" for way, run in groupby(ways))
            opening = "Then" if done else "One quickest way goes"
            steps.append(
                Step(f"{opening} {runs}, to {self.name(leg[-1])} at move {done + len(leg) - 1}.", self.at(leg[1:]))
            )
        return steps
