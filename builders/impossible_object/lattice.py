"""Many short beams on a square lattice, woven so that they hold one long loop or none."""

from collections.abc import Iterable, Sequence

from grip_datasets.generation import Stream, require

from .beams import Crossing

Node = tuple[int, int]
Run = tuple[Node, ...]  # the nodes that a beam covers; nothing crosses the first or last

LONGEST_REACH = 5  # from the crossing that a beam is laid through to either end
_TRIES = 14


class Trellis:
    """Level and upright beams, and the pairs of them that cross."""

    def __init__(self, lattice: tuple[int, int]) -> None:
        self.runs: list[Run] = []
        self.pairs: list[Crossing] = []
        self._lattice = lattice
        self._crossable: dict[Node, int] = {}
        self._closed: set[Node] = set()

    def lay(self, run: Run) -> None:
        require(all(map(self._is_open, run)) and not self._met((run[0], run[-1])), "beams_collide")
        require(all(is_level(self.runs[beam]) != is_level(run) for beam in self._met(run)), "beams_collide")
        for node in run[1:-1]:
            if node in self._crossable:
                self.pairs.append((self._crossable.pop(node), len(self.runs)))
                self._closed.add(node)
            else:
                self._crossable[node] = len(self.runs)
        self._closed |= {run[0], run[-1]}
        self.runs.append(run)

    def fill(self, rng: Stream, crossings: int) -> None:
        """Add beams across those already laid, until there are this many crossings."""
        while (left := crossings - len(self.pairs)) > 0:
            found: list[Run] = []
            for node in rng.shuffled(self._crossable):
                run = self._run_through(rng, node)
                found += [run] if run and len(self._met(run)) <= left else []
                if len(found) == _TRIES:
                    break
            require(found, "no_room_for_beam")
            self.lay(max(found, key=lambda run: min(len(self._met(run)), 3)))

    def _run_through(self, rng: Stream, node: Node) -> Run:
        dx, dy = (0, 1) if is_level(self.runs[self._crossable[node]]) else (1, 0)
        ends = []
        for side in (-1, 1):
            free = []
            for step in range(side, side * (LONGEST_REACH + 1), side):
                if not self._is_open(spot := (node[0] + step * dx, node[1] + step * dy)):
                    break
                free += [] if spot in self._crossable else [step]
            if not free:
                return ()
            ends.append(rng.choice(free))
        return tuple((node[0] + step * dx, node[1] + step * dy) for step in range(ends[0], ends[1] + 1))

    def _is_open(self, node: Node) -> bool:
        return 0 <= node[0] < self._lattice[0] and 0 <= node[1] < self._lattice[1] and node not in self._closed

    def _met(self, nodes: Iterable[Node]) -> list[int]:
        return [self._crossable[node] for node in nodes if node in self._crossable]


def is_level(run: Run) -> bool:
    return run[0][1] == run[-1][1]


def lay_ring(rng: Stream, lattice: tuple[int, int], beams: int) -> Trellis:
    """An even number of beams, each crossing the next and the last the first. A further crossing would cut it short."""
    xs, ys = (_round_trip(rng, nodes, beams // 2) for nodes in lattice)
    trellis = Trellis(lattice)

    def span(*corners: int) -> range:
        return range(min(corners) - rng.choice((1, 1, 2)), max(corners) + rng.choice((1, 1, 2)) + 1)

    for place, (x, y) in enumerate(zip(xs, ys, strict=True)):
        trellis.lay(tuple((step, ys[place - 1]) for step in span(xs[place - 1], x)))
        trellis.lay(tuple((x, step) for step in span(ys[place - 1], y)))
        require(len(trellis.pairs) == len(trellis.runs) - (len(trellis.runs) < beams), "ring_crosses_itself")
    return trellis


def _round_trip(rng: Stream, nodes: int, stops: int) -> list[int]:
    """Different places along one axis, out and back, starting from a random one."""
    first, *middle, last = sorted(rng.sample(range(2, nodes - 2), stops))
    outward = [place for place in middle if rng.chance()]
    trip = [first, *outward, last, *(place for place in reversed(middle) if place not in outward)]
    start = rng.randrange(stops)
    return trip[start:] + trip[:start]


def _neighbours(pairs: Iterable[Crossing]) -> dict[int, list[int]]:
    found: dict[int, list[int]] = {}
    for a, b in pairs:
        found.setdefault(a, []).append(b)
        found.setdefault(b, []).append(a)
    return found


def weave(rng: Stream, pairs: Sequence[Crossing], ring: Sequence[int], *, looped: bool) -> list[Crossing]:
    """Weave the ring into a loop, or into one but for a single crossing, and give every other beam a depth.

    The ring takes one depth as a whole, so there is no other loop. Depths follow a random walk, which makes long
    chains and leaves few beams that are plainly in front of, or behind, all that they cross.
    """
    group = {beam: ring[0] if beam in ring else beam for pair in pairs for beam in pair}
    crossed = _neighbours((group[a], group[b]) for a, b in pairs)
    depths: dict[int, int] = {}

    def walk(beam: int) -> None:
        depths[beam] = len(depths)
        for other in rng.shuffled(crossed[beam]):
            if other not in depths:
                walk(other)

    walk(rng.choice(list(crossed)))
    sign = rng.sign()
    apart = [(a, b) for a, b in pairs if group[a] != group[b]]
    loop = [(ring[place - 1], beam) for place, beam in enumerate(ring)]
    if not looped:
        loop[0] = loop[0][1], loop[0][0]
    return sorted([*loop, *((a, b) if sign * (depths[group[a]] - depths[group[b]]) < 0 else (b, a) for a, b in apart)])
