from itertools import pairwise

from grip_builders.route import DOMAIN, Route, Scene, Station, distances, sample
from grip_datasets.generation.randomness import Stream
from worked import keys_of, reader_of


def test_a_chain_with_a_double_link_by_hand():
    stations = (Station("A", "top", 5), Station("B", "right", 10), Station("C", "bottom", 15), Station("D", "left", 18))
    routes = (
        Route("red", ("A", "B"), ((5, 0), (5, 10), (32, 10))),
        Route("blue", ("A", "B"), ((7, 0), (7, 12), (32, 12))),
        Route("green", ("B", "C"), ((32, 13), (17, 13), (17, 27))),
        Route("orange", ("C", "D"), ((15, 27), (15, 19), (0, 19))),
    )
    scene = Scene(stations, routes)
    keys, read = keys_of("route", scene), reader_of("route", scene)
    assert keys["station_count"] == read("station_count") == 4
    assert read("routes_between", first="A", second="B") == 2
    assert read("routes_at_station", letter="B") == 3
    assert distances([route.ends for route in routes], "A")["D"] == read("fewest_routes", first="A", second="D") == 3
    assert read("reachable_without_route", colour="red", letter="A") == 3
    assert read("reachable_without_route", colour="green", letter="A") == 1
    assert read("open_far_ends", letter="B", side="right") == {"A", "C"}


def test_no_two_legs_share_a_track():
    for index in range(60):
        rng = Stream("tracks", index)
        scene = rng.retry(lambda rng=rng: sample(rng, DOMAIN.hard))
        legs = [leg for route in scene.routes for leg in pairwise(route.nodes)]
        assert all((a[0] == b[0]) != (a[1] == b[1]) for a, b in legs)
        assert len({("x", a[0]) if a[0] == b[0] else ("y", a[1]) for a, b in legs}) == len(legs)
