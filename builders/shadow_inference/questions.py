"""The questions about the light."""

from grip_datasets.generation import OPEN, Question, Stream, Template, facts

from .scenes import LEAST_CHANGE, Scene, side_of
from .solids import TILT, shadow_length

MOVES = {"90 degrees anticlockwise": 90, "90 degrees clockwise": -90, "180 degrees": 180}


_LIGHT = "One distant light casts the shadows; if one shadow disagrees with the others, go by the others. "
_SIDES = "The front of the scene is the side nearest you, and left and right are yours. "
_VIEW = (
    f"The floor is ruled in squares, and you look down on it at {TILT} degrees, without perspective. The objects are "
    "solid, though only their edges are drawn. "
)
OBJECT_COUNT = Template("object_count", 1, "How many objects stand on the floor? Shadows do not count.")
LIGHT_SIDE = Template("light_side", 2, _VIEW + _LIGHT + _SIDES + "From which side does the light mainly come?")
LONGEST = Template(
    "longest_shadow",
    3,
    _VIEW + "Which object has the longest shadow, measured along the floor from under the object's middle to the far "
    "end?",
)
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
TEMPLATES = (
    *(OBJECT_COUNT, LIGHT_SIDE, LONGEST, LIGHT_HEIGHT, ODD_SHADOW, ELEVATION),
    *(MOVED_LIGHT, NEW_LENGTH, OPEN_LIGHT),
)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    colours = sorted(solid.colour for solid in scene.solids)
    longest = max(scene.solids, key=lambda solid: shadow_length(solid, scene.elevation))
    height = facts.label("high" if scene.elevation > 45 else "low", ("high", "low"))
    return [
        OBJECT_COUNT.ask(facts.integer(len(colours))),
        LIGHT_SIDE.ask(side_of(scene.azimuth)),
        LONGEST.ask(facts.label(longest.colour, colours)) if len(colours) > 1 else LIGHT_HEIGHT.ask(height),
        ODD_SHADOW.ask(facts.label(scene.odd_colour, [*colours, "none"]))
        if scene.asks_odd_shadow
        else ELEVATION.ask(facts.number(scene.elevation, 5)),
        _ask_after_move(rng, scene),
        OPEN_LIGHT.ask({"light_side": side_of(scene.azimuth), "light_height": height}),
    ]


def _ask_after_move(rng: Stream, scene: Scene) -> Question:
    if scene.new_elevation is None:
        move = rng.choice(list(MOVES))
        return MOVED_LIGHT.ask(side_of(scene.azimuth + MOVES[move] + 180), move=move)
    drop = scene.elevation - scene.new_elevation
    change = "same" if abs(drop) < LEAST_CHANGE / 2 else "longer" if drop > 0 else "shorter"
    return NEW_LENGTH.ask(facts.label(change, ("longer", "shorter", "same")), elevation=scene.new_elevation)
