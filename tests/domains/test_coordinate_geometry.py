from pytest import approx

from grip_builders.coordinate_geometry import hops
from grip_builders.coordinate_geometry.lettered import Scene, area
from grip_builders.shared.graph_paper import GraphPaper
from worked import both_of, keys_of, reader_of


def grid_of(**points):
    return Scene(GraphPaper(60, 54, 30, 20, 20), 2, points, (1, 1))


def test_a_right_triangle_on_the_axes_by_hand():
    scene = grid_of(A=(0, 0), B=(-6, 0), C=(0, 8))
    keys, read = keys_of("coordinate_geometry", scene), reader_of("coordinate_geometry", scene)
    both = both_of("coordinate_geometry", scene)
    assert keys["open_farthest_pair"] == read("open_farthest_pair") == {"pair": {"B", "C"}, "distance": 10}
    assert keys["triangle_area"] == 24 == approx(read("triangle_area", triangle="ABC"))
    assert both("midpoint", first="B", second="C") == (-3, 4)
    moved = both_of("coordinate_geometry", Scene(scene.paper, 2, scene.points, (-3, 4)))
    assert moved("distance_after_move", moved="A", across=-3, up=4, other="B") == 5


def test_two_long_sides_alike_ask_for_all_coordinates():
    scene = grid_of(A=(-2, -9), B=(2, -9), C=(0, 9))
    keys, read = keys_of("coordinate_geometry", scene), reader_of("coordinate_geometry", scene)
    expected = {"point_a": (-2, -9), "point_b": (2, -9), "point_c": (0, 9)}
    assert keys["open_coordinates_of_3"] == read("open_coordinates_of_3") == expected


def test_area_ignores_the_order_of_the_corners():
    assert area((0, 0), (3, 0), (1, 5)) == area((0, 0), (1, 5), (3, 0)) == 7.5


def test_a_chain_of_moves_by_hand():
    cells = ((1, 2), (4, 3), (4, -3), (-3, 4), (-1, 1), (-2, 5), (2, 5), (-2, 3))
    cells += ((3, -2), (-3, -2), (0, -1), (0, 1), (3, 2), (2, 3), (5, 4))
    colours = ("red", "magenta", "grey", "blue", "yellow", "brown", "green", "grey")
    colours += ("brown", "red", "magenta", "red", "grey", "red", "red")
    scene = hops.Scene(GraphPaper(60, 54, 30, 20, 20), tuple(zip(cells, colours, strict=True)), (4, 4), to_make=4)
    both = both_of("coordinate_geometry", scene, 5)
    assert both("dot_colour", x=-2, y=5) == "brown"
    assert both("point_after_move", x=4, y=-3) == (-3, 4)
    assert both("point_after_moves", x=1, y=2, count=4) == (-1, 1)
    assert both("open_point_after_moves", x=-1, y=1, count=4) == (3, -2)
    assert both("moves_until", x=4, y=3, to_x=-2, to_y=5) == 4
    # Green takes (4, 3) to (0, 1), and then come red and grey.
    assert both("point_after_recolouring", dot_x=4, dot_y=3, colour="green", x=1, y=2, count=4) == (2, 3)
