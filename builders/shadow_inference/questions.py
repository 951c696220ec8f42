"""The questions about the light."""

from grip_datasets.generation import OPEN, Question, Step, Stream, Template, facts

from . import solutions
from .scenes import LEAST_CHANGE, Scene, side_of
from .solids import TILT

MOVES = {"90 degrees anticlockwise": 90, "90 degrees clockwise": -90, "180 degrees": 180}


_LIGHT = "One distant light casts the shadows; if one shadow disagrees with the others, go by the others. "
_SIDES = "The front of the scene is the side nearest you, and left and right are yours. "
_VIEW = (
    f"The floor is ruled in squares, and you look down on it at {TILT} degrees, without perspective. The objects are "
    "solid, though only their edges are drawn. "
)
KIND = Template("solid_kind", 1, "Only the edges of each solid are drawn. What kind of solid is the {colour} one?")
LIGHT_SIDE = Template("light_side", 2, _VIEW + _LIGHT + _SIDES + "From which side does the light mainly come?")
LIGHT_HEIGHT = Template(
    "light_height", 3, _VIEW + "Is the light high (more than 45 degrees above the horizon) or low (less than 45)?"
)
ODD_SHADOW = Template(
    "odd_shadow",
    4,
    "One distant light should cast all the shadows. Which object's shadow points in a direction that disagrees with "
    "the other two? Answer none if all three agree.",
)
ELEVATION = Template(
    "light_elevation", 4, _VIEW + "How many degrees above the horizon is the distant light that casts the shadows?"
)
MOVED_LIGHT = Template(
    "shadow_side_after_move",
    5,
    _VIEW + _LIGHT + _SIDES + "If the light circled the scene by {move}, as seen from above, toward which side would "
    "the shadows mainly fall?",
)
NEW_LENGTH = Template(
    "shadow_length_after_move",
    5,
    _VIEW + "If the distant light moved to the opposite side of the scene and stood {elevation} degrees above the "
    "horizon, would the shadows get longer, get shorter or stay about the same length? A change of under a tenth "
    "counts as the same.",
)
OPEN_LIGHT = Template(
    "open_light",
    OPEN,
    f"Look at the shadows on the square-ruled floor, which you see from the front, looking down at {TILT} degrees: "
    "follow each shadow back to its object, set aside any that disagrees with the rest, compare shadow length with "
    "object height, and conclude with the side that the light mainly comes from and whether it is high or low, meaning "
    "more or less than 45 degrees above the horizon. Justify both by describing where the shadows point and how long "
    "they are, and give your confidence from 0 to 1.",
)
TEMPLATES = (KIND, LIGHT_SIDE, LIGHT_HEIGHT, ODD_SHADOW, ELEVATION, MOVED_LIGHT, NEW_LENGTH, OPEN_LIGHT)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    named = rng.choice(scene.solids)
    followed, (side, to_side) = solutions.follow_shadows(scene), solutions.find_side(scene)
    elevation, measured = solutions.measure_elevation(scene)
    height = facts.label("high" if elevation > 45 else "low", ("high", "low"))
    to_height = [
        *measured,
        Step(f"That is {'more' if elevation > 45 else 'less'} than 45, so the light is {height.value}."),
    ]
    colours = [*sorted(solid.colour for solid in scene.solids), "none"]
    return [
        KIND.ask(facts.label(named.kind, scene.kinds), [solutions.name_kind(named)], colour=named.colour),
        LIGHT_SIDE.ask(side, [*followed, to_side]),
        LIGHT_HEIGHT.ask(height, to_height),
        ODD_SHADOW.ask(facts.label(scene.odd_colour, colours), followed)
        if scene.asks_odd_shadow
        else ELEVATION.ask(facts.number(elevation, 5), measured),
        _ask_moved_light(rng, scene, followed)
        if scene.new_elevation is None
        else _ask_new_length(elevation, scene.new_elevation, measured),
        OPEN_LIGHT.ask({"light_side": side, "light_height": height}, [*followed, to_side, *to_height]),
    ]


def _ask_moved_light(rng: Stream, scene: Scene, followed: list[Step]) -> Question:
    move = rng.choice(list(MOVES))
    before, after = (side_of(scene.azimuth + 180 + turn) for turn in (0, MOVES[move]))
    steps = [
        Step("Shadows turn with the light. Seen from above, clockwise runs from back to right to front to left."),
        Step(f"They now fall mainly toward the {before.value}, so a turn of {move} takes them to the {after.value}."),
    ]
    return MOVED_LIGHT.ask(after, [*followed, *steps], move=move)


def _ask_new_length(elevation: int, stated: int, measured: list[Step]) -> Question:
    drop = elevation - stated
    change = "same" if abs(drop) < LEAST_CHANGE / 2 else "longer" if drop > 0 else "shorter"
    effect = {
        "same": "about as high as now, so the shadows stay about the same length",
        "longer": "lower than now, so the shadows get longer",
        "shorter": "higher than now, so the shadows get shorter",
    }[change]
    step = Step(f"Crossing to the opposite side only turns the shadows. At {stated} degrees the light is {effect}.")
    return NEW_LENGTH.ask(facts.label(change, ("longer", "shorter", "same")), [*measured, step], elevation=stated)


def glances(scene: Scene, question: Question) -> dict[str, str | float]:
    """The solids alone must not answer a question about their shadows."""
    tallest = max(scene.solids, key=lambda solid: solid.height)
    if question.template is ODD_SHADOW:
        return {"tallest solid": tallest.colour}
    if question.template is LIGHT_HEIGHT:
        return {"tallest kind": tallest.kind, "greatest height": round(tallest.height)}
    return {}
