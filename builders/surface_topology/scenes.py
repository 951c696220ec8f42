"""Chooses between a body and a disc, which share the rungs, and samples a disc's ribbons."""

from dataclasses import dataclass

from grip_datasets.generation import Canvas, Stream, require

from ..shared.weighting import by_weighted_answer, weight_of
from .bodies import Body, sample_body
from .discs import HALF_WIDTH, SLAB_HEIGHT, Disc, arch_rise
from .ribbons import Ribbon, count_boundaries, edges_on_bottom_curve, interleavings, with_twist

CLOSED_SHARE = 0.3
# Weights for the answers of levels 4 and 5 from 0 up, which offset how often a disc offers each.
EDGE_ODDS, TWISTED_ODDS = (0, 1.8, 1, 5, 3.6, 12), (0, 2.2, 1.5, 2.3, 1, 2.3)
CANDIDATES = 6  # discs drawn for each scene, of which one is chosen by its answers


@dataclass(frozen=True)
class Settings:
    holes: tuple[int, int] = (0, 5)  # fewest and most holes through a body, and openings in its skin
    ribbons: tuple[int, int] = (2, 4)  # fewest and most ribbons on a disc
    closed_share: float = CLOSED_SHARE  # of the scenes that are bodies
    tangled: float = 0.5  # the share of discs with two ribbons or more on which some interleave
    most_half_twists: int = 2  # in one ribbon
    extra_room: tuple[int, int] = (0, 0)  # px of width and height
    least_edges: int = 1  # on the curve that levels 4 and 5 follow
    boundary_odds: tuple[float, ...] = (0, 1.1, 1, 1.6)  # weights for the answers of level 3, from 0 up


@dataclass(frozen=True)
class Scene:
    width: int
    height: int
    surface: Disc | Body


def sample(rng: Stream, settings: Settings) -> Scene:
    width, height = rng.randint(700, 760) + settings.extra_room[0], rng.randint(560, 600) + settings.extra_room[1]
    if rng.chance(settings.closed_share):
        holes, other = rng.sample(range(settings.holes[0], settings.holes[1] + 1), 2)
        return Scene(width, height, sample_body(rng, holes, holes if rng.chance(1 / 3) else other, width, height))
    count, orientable = rng.randint(*settings.ribbons), rng.chance()
    interleaved = count > 1 and rng.chance(settings.tangled)
    discs = [
        rng.retry(lambda: _sample_ribbons(rng, settings, count, orientable, interleaved)) for _ in range(CANDIDATES)
    ]
    # Long curves vary enough without help.
    kinds = {(count_boundaries(disc), min(7, edges_on_bottom_curve(disc))): disc for disc in discs}
    odds = [weight_of(curves, settings.boundary_odds) * weight_of(edges, EDGE_ODDS) for curves, edges in kinds]
    (ribbons,) = rng.choices(list(kinds.values()), odds)
    after = {ribbon: edges_on_bottom_curve(with_twist(ribbons, ribbon.feet[0])) for ribbon in ribbons}
    long = [ribbon for ribbon in ribbons if after[ribbon] >= settings.least_edges] or ribbons
    cut = by_weighted_answer(rng, long, after.__getitem__, TWISTED_ODDS)
    pitch = min(200, (width - 110) / (2 * count)) * rng.uniform(0.88, 1)
    rise = arch_rise(pitch, count - 1)
    x, y = (width - pitch * (2 * count - 1)) / 2, (height + rise + HALF_WIDTH - SLAB_HEIGHT) / 2
    first_foot = x + rng.uniform(-12, 12), y + rng.uniform(-12, 12)
    return Scene(width, height, Disc(ribbons, rng.choice(cut.feet), first_foot, pitch))


def _sample_ribbons(
    rng: Stream, settings: Settings, count: int, orientable: bool, interleaved: bool
) -> tuple[Ribbon, ...]:
    places, pairs = list(range(2 * count)), []
    while places:
        first, second = sorted(rng.sample(range(len(places)), 2))
        if not interleaved:  # neighbours among the places that are left can always be joined without that
            second = first + 1
        pairs.append((places[first], places[second]))
        del places[second], places[first]
    require(interleavings(pairs) or not interleaved, "other_order")
    twists = [rng.randrange(0, settings.most_half_twists + 1, 2 if orientable else 1) for _ in pairs]
    if not orientable and 1 not in twists:
        twists[rng.randrange(count)] = 1
    by_span = sorted(pairs, key=lambda pair: pair[1] - pair[0])
    ribbons = tuple(
        Ribbon(pair, tuple(sorted(rng.sample(pair, twist))), by_span.index(pair))
        for pair, twist in zip(pairs, twists, strict=True)
    )
    require(settings.least_edges == 1 or edges_on_bottom_curve(ribbons) >= settings.least_edges, "short_curve")
    return ribbons


def draw(scene: Scene) -> Canvas:
    canvas = Canvas(scene.width, scene.height)
    scene.surface.draw(canvas)
    return canvas


def conditions(scene: Scene) -> dict[str, str | float]:
    surface = scene.surface
    return {
        "scene_type": surface.kind,
        "orientable": "yes" if surface.orientable else "no",
        "handles": surface.handles,
        "interleaved": "yes" if surface.interleaved else "no",
    }
