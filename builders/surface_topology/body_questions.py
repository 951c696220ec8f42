"""The questions about a rounded body, with their solutions."""

from grip_datasets.generation import (
    INK,
    OPEN,
    PAPER,
    Point,
    Question,
    Step,
    Stream,
    Template,
    counted,
    facts,
    listed,
    on,
)

from .bodies import OPENING, Body

_BODY = (
    "The picture shows the hollow skin of a rounded body. A through-hole goes right through the body, like that of a "
    "doughnut. A small brown circle is an opening cut in the skin, and there are none on the far side. "
)
_ANY_SIGN = " It may be positive, zero or negative."
HOLES = Template("through_holes", 1, _BODY + "How many through-holes does the body have?")
MORE_OF = Template("holes_or_openings", 2, _BODY + "Which are there more of, holes or openings, or are they equal?")
EULER = Template("euler_of_skin", 3, _BODY + "What is the Euler characteristic of the skin?" + _ANY_SIGN)
VERTICES = Template(
    "vertices_of_map",
    4,
    _BODY + "A map that is not drawn divides the whole skin into {faces} polygonal faces, with {edges} edges in all. "
    "Going by the skin's Euler characteristic, how many vertices does the map have?",
)
MORE_HANDLES = Template(
    "euler_with_more_handles",
    5,
    _BODY
    + "If the number of through-holes rose by {added}, what would the skin's Euler characteristic be?"
    + _ANY_SIGN,
)
OPEN_BODY = Template(
    "open_holes_and_openings",
    OPEN,
    "Examine the hollow skin of the rounded body: find the through-holes, where the background shows, then the small "
    "brown openings cut in the skin, and conclude with the number of each. Justify both by describing where they lie, "
    "and give your confidence from 0 to 1.",
)
TEMPLATES = (HOLES, MORE_OF, EULER, VERTICES, MORE_HANDLES, OPEN_BODY)


def _find_holes(body: Body) -> Step:
    outline = on(INK, body.outermost())
    if not body.holes:
        return Step("No background shows inside the body's outline, so it has 0 through-holes.", outline)
    text = f"The background shows through the body in {counted(body.holes, 'place')}"
    return Step(f"{text}, so it has {counted(body.holes, 'through-hole')}.", outline + on(PAPER, *body.centres))


def _euler(holes: int, openings: int) -> tuple[int, Step]:
    euler, rule = 2 - 2 * holes - openings, "A sphere has 2, each through-hole takes away 2, and each opening 1."
    return euler, Step(f"{rule} So the Euler characteristic is 2 - 2 × {holes} - {openings} = {euler}.")


def _places(points: tuple[Point, ...]) -> str:
    return listed(f"({10 * round(x / 10)}, {10 * round(y / 10)})" for x, y in sorted(points))


def ask(rng: Stream, body: Body) -> list[Question]:
    holes, openings, added = body.holes, len(body.openings), rng.randint(1, 3)
    seen = [_find_holes(body), Step(f"The skin has {counted(openings, 'brown opening')}.", on(OPENING, *body.openings))]
    more = "equal" if holes == openings else "holes" if holes > openings else "openings"
    compared = Step("So there are as many of each." if more == "equal" else f"So there are more {more}.")
    (euler, worked), (new_euler, reworked) = _euler(holes, openings), _euler(holes + added, openings)
    # Edges less faces takes only two values, or it would tell much of the answer.
    faces = rng.randint(16, 24)
    edges = faces + rng.choice((26, 28))
    vertices = euler + edges - faces
    solved = Step(
        f"Vertices - edges + faces is {euler}, so there are {euler} + {edges} - {faces} = {vertices} vertices."
    )
    raised = Step(f"It would then have {holes} + {added} = {counted(holes + added, 'through-hole')}.")
    located = [
        Step(f"In pixels from the top left, the {name}{'s are' if len(points) > 1 else ' is'} near {_places(points)}.")
        for name, points in (("through-hole", body.centres[:holes]), ("opening", body.openings))
        if points
    ]
    return [
        HOLES.ask(facts.integer(holes), seen[:1]),
        MORE_OF.ask(facts.label(more, ("holes", "openings", "equal")), [*seen, compared]),
        EULER.ask(facts.integer(euler), [*seen, worked]),
        VERTICES.ask(facts.integer(vertices), [*seen, worked, solved], faces=faces, edges=edges),
        MORE_HANDLES.ask(facts.integer(new_euler), [*seen, raised, reworked], added=added),
        OPEN_BODY.ask({"holes": facts.integer(holes), "openings": facts.integer(openings)}, [*seen, *located]),
    ]
