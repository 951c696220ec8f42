"""Many numbered beams, level and upright, that hold one long loop or none."""

from dataclasses import dataclass

from grip_datasets.generation import Canvas, Stream, require

from .beams import Beam, Crossing, Pile, beams_before, reverse
from .drawing import draw_pile
from .lattice import Run, is_level, lay_ring, weave

PITCH, OVERHANG, SLANT = 50, 16, 2.5
TRELLIS_COLOURS = (("red", "orange", "yellow"), ("green", "teal", "blue", "purple"))
POSSIBLE_TRELLISES = 0.2


@dataclass(frozen=True)
class Settings:
    lattice: tuple[int, int]  # nodes across and down
    crossings: tuple[int, int]  # fewest and most crossings
    loops: tuple[int, ...]  # how many beams the loop may have
    numbers: int  # beams take theirs from 1 to this, so that no prompt says how many there are


@dataclass(frozen=True)
class Scene(Pile):
    loop: tuple[int, ...]  # the beams of its one loop, or none
    buried: int  # the beam whose coverers are counted
    numbers: tuple[int, ...] = tuple(range(1, 25))  # all that the rung has, with those of the beams first

    @property
    def names(self) -> list[str]:
        return list(map(str, self.numbers[: len(self.beams)]))


def sample(rng: Stream, settings: Settings) -> Scene:
    lattice = settings.lattice
    count, looped = rng.randint(*settings.crossings), not rng.chance(POSSIBLE_TRELLISES)
    width, height = ((nodes - 1) * PITCH + rng.randint(68, 82) for nodes in lattice)
    colours, ring_beams = rng.shuffled(map(rng.choice, TRELLIS_COLOURS)), rng.choice(settings.loops)

    def attempt() -> Scene:
        trellis = rng.retry(lambda: lay_ring(rng, lattice, ring_beams))
        trellis.fill(rng, count)
        require(len(trellis.runs) <= settings.numbers, "too_many_beams")
        numbers = rng.shuffled(range(len(trellis.runs)))
        runs = [run for _, run in sorted(zip(numbers, trellis.runs, strict=True))]
        pairs, ring = [(numbers[a], numbers[b]) for a, b in trellis.pairs], numbers[:ring_beams]
        crossings = tuple(weave(rng, pairs, ring, looped=looped))
        named, buried = _choose_reversal(rng, crossings, len(runs))
        xs, ys = zip(*(node for run in runs for node in run), strict=True)
        corner = complex(width - (min(xs) + max(xs)) * PITCH, height - (min(ys) + max(ys)) * PITCH) / 2
        beams = tuple(_beam_along(rng, run, corner, colours[is_level(run)]) for run in runs)
        pool = rng.shuffled(range(1, settings.numbers + 1))
        printed = (*sorted(pool[: len(beams)]), *pool[len(beams) :])
        return Scene(width, height, beams, crossings, named, tuple(ring) if looped else (), buried, printed)

    return rng.retry(attempt)


def _choose_reversal(rng: Stream, crossings: tuple[Crossing, ...], beams: int) -> tuple[Crossing, int]:
    """A crossing, and a beam deep in the pile whose count of beams in front changes when it is reversed."""
    now = [len(beams_before(crossings, beam)) for beam in range(beams)]
    tried = [(rng.choice(crossings), rng.randrange(beams)) for _ in range(80)]
    after = {(named, beam): len(beams_before(reverse(crossings, named), beam)) for named, beam in tried}
    telling = [pair for pair, count in after.items() if count != now[pair[1]] and beams // 3 <= count < beams - 1]
    return rng.by_answer(telling, after.__getitem__)


def _beam_along(rng: Stream, run: Run, corner: complex, colour: str) -> Beam:
    first, last = (corner + complex(*node) * PITCH for node in (run[0], run[-1]))
    along = (last - first) / abs(last - first)
    ends = (
        end + along * complex(side * OVERHANG, rng.uniform(-SLANT, SLANT)) for end, side in ((first, -1), (last, 1))
    )
    return Beam(colour, *rng.shuffled((end.real, end.imag) for end in ends))


def draw(scene: Scene) -> Canvas:
    return draw_pile(scene, scene.names, 15)
