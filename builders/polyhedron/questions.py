"""The questions about a view of a polyhedron."""

from grip_datasets.generation import OPEN, Question, Step, Stream, Template, facts, listed

from .scenes import SHAPES, Scene
from .working import Tracing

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
    tracing, of_faces = Tracing(scene), rng.chance()
    (seen, in_sight), (unseen, hidden) = tracing.faces(in_sight=True), tracing.faces(in_sight=False)
    names = [SHAPES[sides] for sides in sorted({*seen, *unseen})]
    shapes, traced = facts.subset(names, SHAPES.values()), [tracing.naming, *in_sight, *hidden]
    naming = [
        *traced,
        Step(f"So the only shape{'s are' if len(names) > 1 else ' is'} {listed(f'the {name}' for name in names)}."),
    ]
    is_convex, outlining = tracing.judge_outline()
    faces, convex = len(seen) + len(unseen), facts.yes_no(is_convex)
    (edges, of_edges), (cut, cutting) = tracing.count_edges(), tracing.cut_corner()
    if of_faces:
        adding = Step(f"With {len(seen)} in sight and {len(unseen)} hidden, it has {faces} faces.")
        fourth = FACES.ask(facts.integer(faces), [*traced, adding])
    else:
        fourth = EDGES.ask(facts.integer(edges), [tracing.naming, *of_edges])
    if of_faces and rng.chance(0.7):  # most cuts add three edges, so the edges are not asked for twice
        adding = Step(f"No edge is lost, so it has {edges} + {cut} = {edges + cut} edges.")
        fifth = SLICED_EDGES.ask(facts.integer(edges + cut), [tracing.naming, *of_edges, *cutting, adding])
    else:
        dots = len(tracing.numbers)
        adding = Step(f"The red corner is gone, which leaves {dots} - 1 + {cut} = {dots - 1 + cut} vertices.")
        fifth = SLICED_VERTICES.ask(facts.integer(dots - 1 + cut), [tracing.naming, *cutting, adding])
    return [
        VISIBLE.ask(facts.integer(len(seen)), [tracing.naming, *in_sight, Step(f"That makes {len(seen)} in sight.")]),
        CONVEX.ask(convex, [tracing.naming, *outlining]),
        FACE_SHAPES.ask(shapes, naming),
        fourth,
        fifth,
        OPEN_SOLID.ask({"face_shapes": shapes, "convex": convex}, [*naming, *outlining]),
    ]
