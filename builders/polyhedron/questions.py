"""The questions about a view of a polyhedron."""

from grip_datasets.generation import OPEN, Question, Stream, Template, facts

from .scenes import SHAPES, Scene
from .solids import catalogue

_DRAWN = "The picture shows an opaque polyhedron, with a dot on every vertex and its hidden edges dashed. "
_SLICE = _DRAWN + "The corner with the red dot is sliced off by one small flat cut that reaches no other vertex. "
VISIBLE = Template("visible_faces", 1, _DRAWN + "How many of its faces are in sight?")
CONVEX = Template("is_convex", 2, _DRAWN + "Is it convex, with no dent or inward fold anywhere?")
FACE_SHAPES = Template(
    "face_shapes", 3, _DRAWN + "Which shapes, named by their number of sides, occur among all its faces?"
)
FACES = Template("total_faces", 4, _DRAWN + "How many faces does it have in all?")
EDGES = Template("total_edges", 4, _DRAWN + "How many edges does it have in all?")
SLICED_EDGES = Template("edges_after_slice", 5, _SLICE + "How many edges does the remaining solid have?")
SLICED_VERTICES = Template("vertices_after_slice", 5, _SLICE + "How many vertices does the remaining solid have?")
OPEN_SOLID = Template(
    "open_shapes_and_convexity",
    OPEN,
    "Examine the polyhedron, whose hidden edges are dashed: trace the edges round each face, hidden faces included, "
    "check whether the surface folds inward anywhere, and conclude with the shapes of its faces, named by their number "
    "of sides, and whether it is convex. Justify both by describing the faces that you traced and the course of the "
    "outline, and give your confidence from 0 to 1.",
)
TEMPLATES = (VISIBLE, CONVEX, FACE_SHAPES, FACES, EDGES, SLICED_EDGES, SLICED_VERTICES, OPEN_SOLID)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    solid = catalogue()[scene.solid]
    shapes = facts.subset((SHAPES[len(face)] for face in solid.faces), SHAPES.values())
    convex, cut = facts.yes_no(solid.is_convex), solid.degree(scene.marked)
    of_faces = rng.chance()
    return [
        VISIBLE.ask(facts.integer((scene.camera.turn(solid.normals)[:, 2] > 0).sum())),
        CONVEX.ask(convex),
        FACE_SHAPES.ask(shapes),
        FACES.ask(facts.integer(len(solid.faces))) if of_faces else EDGES.ask(facts.integer(len(solid.edges))),
        # Most cuts add three edges, so the edges are not asked for twice.
        SLICED_EDGES.ask(facts.integer(len(solid.edges) + cut))
        if of_faces and rng.chance(0.7)
        else SLICED_VERTICES.ask(facts.integer(len(solid.vertices) - 1 + cut)),
        OPEN_SOLID.ask({"face_shapes": shapes, "convex": convex}),
    ]
