from itertools import combinations, pairwise

from grip_builders.route import DOMAIN, tangle
from grip_builders.route.links import cuts_of
from grip_builders.route.network import Route, Scene, Station, sample
from grip_builders.route.tangle import Line, Turn
from grip_builders.route.weaving import nodes_along
from grip_datasets.generation.randomness import Stream
from worked import both_of, keys_of, reader_of


def test_a_chain_with_a_double_link_by_hand():
    stations = (Station("A", "top", 5), Station("B", "right", 10), Station("C", "bottom", 15), Station("D", "left", 18))
    routes = (
        Route("green", ("A", "B"), ((5, 0), (5, 10), (32, 10))),
        Route("blue", ("A", "B"), ((7, 0), (7, 12), (32, 12))),
        Route("red", ("B", "C"), ((32, 13), (17, 13), (17, 27))),
        Route("green", ("C", "D"), ((15, 27), (15, 19), (0, 19))),
    )
    scene = Scene(stations, routes)
    read = reader_of("route", scene)
    both = both_of("route", scene)
    assert read("station_count") == 4
    assert both("routes_between", first="A", second="B") == 2
    assert both("routes_at_station", letter="B") == 3
    assert both("fewest_routes", first="A", second="D") == 3
    assert both("reachable_without_colour", colour="green", letter="A") == 2
    assert both("reachable_without_colour", colour="red", letter="B") == 1
    assert read("reachable_without_colour", colour="blue", letter="A") == 3  # never asked, since it cuts nothing off
    assert read("reachable_without_route", colour="red", letter="A") == 1
    assert both("open_far_ends", letter="B", side="right") == {"A", "C"}


def test_crossings_by_hand():
    # Red goes down through both level legs of green, and blue passes outside them.
    stations = (Station("A", "top", 8), Station("B", "bottom", 15), Station("C", "left", 8), Station("D", "left", 14))
    routes = (
        Route("red", ("A", "B"), ((8, 0), (8, 22), (15, 22), (15, 27))),
        Route("green", ("C", "D"), ((0, 9), (13, 9), (13, 15), (0, 15))),
        Route("blue", ("A", "B"), ((11, 0), (11, 4), (17, 4), (17, 27))),
    )
    both = both_of("route", Scene(stations, routes))
    assert [both("crossings_on_route", colour=colour, letter="A") for colour in ("red", "blue")] == [2, 0]


def test_no_two_legs_share_a_track():
    for index in range(60):
        rng = Stream("tracks", index)
        scene = rng.retry(lambda rng=rng: sample(rng, DOMAIN.rungs[4]))
        legs = [leg for route in scene.routes for leg in pairwise(route.nodes)]
        assert all((a[0] == b[0]) != (a[1] == b[1]) for a, b in legs)
        assert len({("x", a[0]) if a[0] == b[0] else ("y", a[1]) for a, b in legs}) == len(legs)
        for a, b in combinations(scene.routes, 2):
            assert a.colour != b.colour or set(nodes_along(a.nodes)).isdisjoint(nodes_along(b.nodes))


def test_every_large_network_offers_level_5_a_choice_of_answers():
    for index in range(20):
        rng = Stream("cuts", index)
        scene = rng.retry(lambda rng=rng: sample(rng, DOMAIN.rungs[4]))
        assert len(set(cuts_of([(route.colour, route.ends) for route in scene.routes]).values()) - {0}) >= 2


def test_a_tangle_by_hand():
    # A runs right along track 2, down track 6 and out to the right. C dips across it and comes back up.
    lines = (Line(("A", "B"), ((0, 2), (6, 2), (6, 6), (8, 6))), Line(("C", "D"), ((2, 0), (2, 4), (4, 4), (4, 0))))
    for hand, end in (("left", "C"), ("right", "D")):
        scene = tangle.Scene(8, lines, "A", Turn("A", (2, 2), hand))
        keys, read = keys_of("route", scene, rung=5), reader_of("route", scene, rung=5)
        both = both_of("route", scene, rung=5)
        assert keys["far_end_after_turn"] == read("far_end_after_turn", letter="A", hand=hand) == end
    assert keys["far_end"] == read("far_end", letter="A") == "B"
    assert keys["crossings_of_two_routes"] == read("crossings_of_two_routes", first="A", second="D") == 2
    assert both("station_side", letter="B") == "right"
    assert both("heading_after_first_bend", letter="D") == "left"
    assert both("open_far_end", letter="D") == "C"
