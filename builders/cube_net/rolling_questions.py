"""The questions about a rolling cube, with their solutions."""

from collections import Counter
from collections.abc import Collection
from itertools import accumulate

from grip_datasets.generation import (
    NAMED,
    OPEN,
    Fact,
    Question,
    Spot,
    Step,
    Stream,
    Template,
    counted,
    facts,
    listed,
    on,
)

from .questions import find_opposite
from .rolling import PATH, WAYS, Pose, Scene, all_poses, ways_along
from .scenes import LETTERS, Cell

_ROLLS_A_STEP = 16
_ARROWS = dict(zip(WAYS.values(), "↑→↓←", strict=True))

_RULE = (
    "The net is folded into a cube with its letters outside. The cube stands on the green spot with {top} on top and "
    "{north} facing north, the top of the picture. It follows the white path to the red spot, tipping over an edge "
    "onto each next square. "
)
FIRST_ROLL = Template(
    "first_roll", 1, "North is the top of the picture. Which way does the white path leave the green spot?"
)
OPPOSITE = Template(
    "opposite_face_of_rolling_cube", 2, "The net is folded into a cube. Which face is then opposite face {face}?"
)
END = Template("pose_after_rolling", 3, _RULE + "Which face is then on top, and which faces north?")
LANDINGS = Template("landings_on_face", 4, _RULE + "After how many of its rolls is face {face} on top?")
SLIDING = Template(
    "pose_after_sliding",
    5,
    _RULE + "Suppose that whenever it leaves an orange spot, it slides to the next square without tipping. At the red "
    "spot, which face is on top, and which faces north?",
)
OPEN_BACK = Template(
    "open_top_after_rolling_back",
    OPEN,
    "Fold the net into a cube with its letters outside: stand it on the red spot with {top} on top and {north} facing "
    "north, the top of the picture, tip it from square to square along the white path to the green spot, and conclude "
    "with the face that is then on top. Justify it by describing how the net folds and how the faces move along the "
    "path, and give your confidence from 0 to 1.",
)
TEMPLATES = (FIRST_ROLL, OPPOSITE, END, LANDINGS, SLIDING, OPEN_BACK)


def _on_spot(scene: Scene, end: Cell) -> list[Spot]:
    """Beside the path, which ends in its middle."""
    return on(NAMED["green" if end == scene.path[0] else "red"], scene.at(end, 0.7))


def _set_up(scene: Scene, pose: Pose, start: Cell) -> list[Step]:
    x, y = scene.net.cells[LETTERS.index(pose.top)]
    pairs = listed(f"{face} opposite {other}" for face, other in zip(pose[:3], pose[3:], strict=True))
    colour = "green" if start == scene.path[0] else "red"
    return [
        Step(f"Folding puts {pairs}.", on(pose.top, scene.net.at(x + 0.5, y + 0.5))),
        Step(
            f"With the letters outside, {pose.top} on top and {pose.north} to the north, {pose.east} faces east. Write "
            f"top, north and east as {''.join(pose[:3])}, and start at the {colour} spot.",
            _on_spot(scene, start),
        ),
        Step(
            "A roll turns the top face to the way it goes, and brings up the face that looked the other way. Write "
            "each move as an arrow, and then those three letters."
        ),
    ]


def _roll(
    scene: Scene, pose: Pose, path: tuple[Cell, ...], slides: Collection[Cell] = (), tallied: str = ""
) -> tuple[list[Pose], list[Step]]:
    """The pose after each move, and the working."""
    steps, poses, moves, tally = _set_up(scene, pose, path[0]), [], [], 0
    for index, way in enumerate(ways_along(path)):
        is_slide = path[index] in slides
        pose = pose if is_slide else pose.rolled(way)
        poses.append(pose)
        moves.append(f"{_ARROWS[way]}{''.join(pose[:3])}{' (a slide)' * is_slide}")
        tally += pose.top == tallied
        if len(moves) == _ROLLS_A_STEP or index == len(path) - 2:
            (x, y), (to_x, to_y) = scene.at(path[index]), scene.at(path[index + 1])
            text = f"Go {' '.join(moves)}." + f" Tally of {tallied}: {tally}." * bool(tallied)
            steps.append(Step(text, on(PATH, ((x + to_x) / 2, (y + to_y) / 2))))
            moves = []
    return poses, steps


def _ask_pose(template: Template, scene: Scene, start: Pose, slides: Collection[Cell] = ()) -> Question:
    (*_, end), steps = _roll(scene, start, scene.path, slides)
    text = f"That is the red spot, with {end.top} on top and {end.north} facing north."
    key: dict[str, Fact] = {"top": facts.label(end.top, LETTERS), "north": facts.label(end.north, LETTERS)}
    arrival = Step(text, _on_spot(scene, scene.path[-1]))
    return template.ask(key, [*steps, arrival], top=start.top, north=start.north)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    ways, face = ways_along(scene.path), rng.choice(LETTERS)
    rolling, counting, sliding, back = rng.choices(all_poses(scene.net), k=4)
    leaving = Step(f"The path leaves the green spot going {ways[0]}.", _on_spot(scene, scene.path[0]))
    opposite, folding = find_opposite(scene.net, face)

    tops = Counter(pose.top for pose in list(accumulate(ways, Pose.rolled, initial=counting))[1:])
    tallied = rng.by_answer(LETTERS, tops.__getitem__)
    poses, tallying = _roll(scene, counting, scene.path, tallied=tallied)
    times = sum(pose.top == tallied for pose in poses)
    tallying.append(Step(f"So {tallied} is on top after {counted(times, 'roll')}."))

    (*_, end), returning = _roll(scene, back, scene.path[::-1])
    returning.append(Step(f"That is the green spot, with {end.top} on top."))
    return [
        FIRST_ROLL.ask(facts.label(ways[0], WAYS.values()), [leaving]),
        OPPOSITE.ask(facts.label(opposite, [letter for letter in LETTERS if letter != face]), folding, face=face),
        _ask_pose(END, scene, rolling),
        LANDINGS.ask(facts.integer(times), tallying, top=counting.top, north=counting.north, face=tallied),
        _ask_pose(SLIDING, scene, sliding, scene.spots),
        OPEN_BACK.ask(facts.label(end.top, LETTERS), returning, top=back.top, north=back.north),
    ]


def glances(scene: Scene, question: Question) -> dict[str, str | float]:
    """The path's length, its first rolls or a direct way between its ends must not help, nor may ignoring slides."""
    if question.template in (FIRST_ROLL, OPPOSITE):
        return {}
    if question.template is LANDINGS:
        return {"a sixth of the rolls": round((len(scene.path) - 1) / 6)}
    path = scene.path[::-1] if question.template is OPEN_BACK else scene.path
    stated, ways = (question.parameters["top"], question.parameters["north"]), ways_along(path)
    start = next(pose for pose in all_poses(scene.net) if pose[:2] == stated)
    across, down = path[-1][0] - path[0][0], path[-1][1] - path[0][1]
    direct = ["east"] * across + ["west"] * -across + ["south"] * down + ["north"] * -down
    tried = {"first rolls": ways[:4], "direct way": direct} | (
        {"no slides": ways} if question.template is SLIDING else {}
    )
    ends = {name: [*accumulate(some, Pose.rolled, initial=start)][-1] for name, some in tried.items()}
    return {f"{side} after {name}": getattr(end, side) for name, end in ends.items() for side in ("top", "north")}
