import numpy as np
import pytest
from scipy.spatial import ConvexHull

from grip_builders.polyhedron.scenes import Scene, _find_view
from grip_builders.polyhedron.solids import catalogue
from grip_builders.shared.projection import Camera
from grip_datasets.generation.randomness import Stream
from worked import both_of, keys_of, reader_of


def worked_out(name, camera, marked):
    scene = Scene(560, 560, name, camera.centred(catalogue()[name].vertices, (280, 280)), marked)
    return keys_of("polyhedron", scene), reader_of("polyhedron", scene), both_of("polyhedron", scene)


def test_every_solid_is_a_closed_flat_faced_sphere_with_a_legible_view():
    assert len(catalogue()) == 62
    rng = Stream("views")
    for name, solid in catalogue().items():
        assert len(solid.vertices) - len(solid.edges) + len(solid.faces) == 2, name
        assert sum(map(len, solid.faces)) == 2 * len(solid.edges), name
        for face, normal in zip(solid.faces, solid.normals, strict=True):
            assert np.ptp(solid.vertices[list(face)] @ normal) < 1e-9, name
        assert solid.is_convex == (len(ConvexHull(solid.vertices).vertices) == len(solid.vertices)), name
        rng.retry(lambda solid=solid: _find_view(rng, solid, 400, (280, 280)), 1500)


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("tetrahedron", (4, 6, 4)),
        ("cube", (8, 12, 6)),
        ("octahedron", (6, 12, 8)),
        ("dodecahedron", (20, 30, 12)),
        ("icosahedron", (12, 30, 20)),
    ],
)
def test_the_regular_solids(name, counts):
    solid = catalogue()[name]
    assert (len(solid.vertices), len(solid.edges), len(solid.faces)) == counts
    assert np.ptp(np.linalg.norm(np.diff(solid.vertices[solid.edges[:, :2]], axis=1), axis=2)) < 1e-9


def test_a_square_pyramid_with_its_apex_marked():
    keys, read, both = worked_out("square pyramid", Camera(15, 20, scale=210), marked=4)
    assert keys["visible_faces"] == read("visible_faces") == 2
    expected = {"face_shapes": {"triangle", "quadrilateral"}, "convex": "yes"}
    assert keys["open_shapes_and_convexity"] == read("open_shapes_and_convexity") == expected
    # Without its apex it is a frustum, which counts as a cube does.
    sliced = {"total_faces": 5, "total_edges": 8, "edges_after_slice": 12, "vertices_after_slice": 8}
    assert {name: both(name) for name in sliced} == sliced


def test_an_l_prism_seen_from_its_notch():
    keys, read, both = worked_out("L prism", Camera(122, 35, scale=180), marked=7)
    assert keys["visible_faces"] == read("visible_faces") == 5
    expected = {"face_shapes": {"quadrilateral", "hexagon"}, "convex": "no"}
    assert keys["open_shapes_and_convexity"] == read("open_shapes_and_convexity") == expected
    assert (both("total_faces"), both("total_edges"), both("edges_after_slice")) == (8, 18, 21)
