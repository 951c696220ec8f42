import pytest

from grip_builders.surface_topology.bodies import LAYOUTS, Body
from grip_builders.surface_topology.discs import Disc
from grip_builders.surface_topology.ribbons import Ribbon
from grip_builders.surface_topology.scenes import Scene
from worked import both_of, keys_of, reader_of

FACTS = ("handle_count", "is_orientable", "boundary_curves", "edges_on_bottom_curve")


def worked_out(surface):
    scene = Scene(740, 580, surface)
    return keys_of("surface_topology", scene), reader_of("surface_topology", scene), both_of("surface_topology", scene)


@pytest.mark.parametrize(
    ("ribbons", "expected", "after_twist"),
    [
        pytest.param([Ribbon((0, 1))], [1, "yes", 2, 1], 2, id="annulus"),
        pytest.param([Ribbon((0, 1), (1,))], [1, "no", 1, 2], 1, id="Moebius band"),
        pytest.param([Ribbon((0, 1), (0, 1))], [1, "yes", 2, 1], 2, id="annulus with a full twist"),
        pytest.param([Ribbon((0, 2)), Ribbon((1, 3), (), 1)], [2, "yes", 1, 4], 4, id="punctured torus"),
        pytest.param([Ribbon((0, 3), (), 1), Ribbon((1, 2))], [2, "yes", 3, 1], 3, id="pair of pants"),
        pytest.param([Ribbon((0, 2)), Ribbon((1, 3), (3,), 1)], [2, "no", 1, 4], 2, id="punctured Klein bottle"),
        pytest.param([Ribbon((0, 2), (0,)), Ribbon((1, 3), (3,), 1)], [2, "no", 2, 2], 4, id="punctured Moebius band"),
    ],
)
def test_the_classical_surfaces_with_boundary(ribbons, expected, after_twist):
    keys, read, _both = worked_out(Disc(tuple(ribbons), cut_foot=0, first_foot=(160, 420), pitch=130))
    assert [keys[name] for name in FACTS] == [read(name) for name in FACTS] == expected
    assert keys["edges_after_twist"] == read("edges_after_twist") == after_twist
    assert read("euler_characteristic") == 1 - len(ribbons)


def test_the_sphere():
    keys, read, both = worked_out(Body(0, ((370, 290),), ring=0, tube=150))
    assert [read(name) for name in FACTS[:3]] == [0, "yes", 0]
    assert keys["euler_of_skin"] == read("euler_of_skin") == 2
    assert both("vertices_of_map", faces=16, edges=42) == 28
    assert both("euler_with_more_handles", added=2) == -2


def test_a_torus_with_two_openings():
    keys, read, both = worked_out(Body(1, ((370, 290),), ring=120, tube=50, openings=((250, 290), (370, 170))))
    assert keys["holes_or_openings"] == read("holes_or_openings") == "openings"
    assert keys["euler_of_skin"] == read("euler_of_skin") == -2
    assert both("euler_with_more_handles", added=1) == -4


@pytest.mark.parametrize("layout", [layout for layouts in LAYOUTS for layout in layouts])
def test_each_ring_of_a_layout_makes_one_hole(layout):
    centres = tuple((180 + 120 * x, 260 + 120 * y) for x, y in layout)
    keys, read, _both = worked_out(Body(len(layout), centres, ring=60, tube=28))
    assert keys["through_holes"] == read("through_holes") == len(layout)
