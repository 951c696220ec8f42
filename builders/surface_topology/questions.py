"""The questions that are asked of either kind of surface."""

from grip_datasets.generation import OPEN, Question, Stream, Template, facts

from .bodies import MORE_HANDLES, VERTICES
from .discs import AFTER_TWIST, BOTTOM_CURVE
from .scenes import Scene

_SURFACE = (
    "The picture shows one surface: either the closed skin of a rounded body, or a flat disc with ribbons attached. "
    "Where a ribbon's edges cross it makes a half-twist, and where ribbons cross they do not touch. "
)
_UNCUT = _SURFACE + "Ignore any red dashes. "
HANDLES = Template(
    "handle_count",
    1,
    _UNCUT + "A handle is a hole through the body, or an attached ribbon. How many handles does the surface have?",
)
ORIENTABLE = Template("is_orientable", 2, _UNCUT + "Is the surface orientable, that is, two-sided?")
BOUNDARIES = Template("boundary_curves", 3, _UNCUT + "How many separate closed curves make up its boundary, if any?")
OPEN_SURFACE = Template(
    "open_handles_and_orientable",
    OPEN,
    "Examine the surface, which is either the closed skin of a rounded body or a disc with ribbons attached: "
    "count its handles, meaning through-holes or ribbons, follow each ribbon for half-twists, where its edges cross, "
    "and conclude with the number of handles and whether the surface is orientable. Justify both by describing each "
    "hole or ribbon and any half-twists in it, and give your confidence from 0 to 1.",
)
TEMPLATES = (HANDLES, ORIENTABLE, BOUNDARIES, BOTTOM_CURVE, VERTICES, AFTER_TWIST, MORE_HANDLES, OPEN_SURFACE)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    surface = scene.surface
    handles, orientable = facts.integer(surface.handles), facts.yes_no(surface.orientable)
    return [
        HANDLES.ask(handles),
        ORIENTABLE.ask(orientable),
        BOUNDARIES.ask(facts.integer(surface.boundaries)),
        *surface.ask_levels_4_and_5(rng),
        OPEN_SURFACE.ask({"handles": handles, "orientable": orientable}),
    ]
