"""The questions about a field of posts, with their solutions."""

from collections.abc import Sequence
from itertools import groupby

from grip_datasets.generation import OPEN, Question, Spot, Step, Stream, Template, facts, listed, on

from .drawing import SHADOW
from .posts import SIZES, Post, Scene, light_corner, paint
from .scenes import COLOURS

CORNERS = ("front left", "front right", "back left", "back right")

_RULE = (
    "The posts come in three heights. One distant light casts most of the shadows, which all point one way and are in "
    "proportion to their posts' heights. The other shadows are false. "
)
COLOUR = Template("post_colour", 1, "What colour is the post whose foot is in row {row}, column {column}?")
CORNER = Template(
    "light_corner",
    2,
    "One distant light casts most of the shadows. The front of the scene is the side nearest you, and left and right "
    "are yours. From where does the light come?",
)
TURNED = Template("turned_shadows", 3, _RULE + "How many shadows point the wrong way?")
WRONG_LENGTH = Template(
    "shadows_of_wrong_length",
    4,
    _RULE + "How many shadows point the right way but are too long or too short for their posts?",
)
MOVED_LIGHT = Template(
    "shadows_fitting_moved_light",
    5,
    _RULE + "Suppose the light moved so that the false shadow in row {row}, column {column} became true. How many of "
    "the other shadows, as drawn, would then be true in both direction and length?",
)
OPEN_FALSE = Template(
    "open_false_shadows",
    OPEN,
    "Look at the posts, which come in three heights under one distant light: work out from most of the shadows which "
    "way a true one points and how long it is for each height, hold each shadow in row {row} against that, and "
    "conclude with the columns in which that row has a false shadow. Justify each by describing how its direction or "
    "length is wrong, and give your confidence from 0 to 1.",
)
TEMPLATES = (COLOUR, CORNER, TURNED, WRONG_LENGTH, MOVED_LIGHT, OPEN_FALSE)


def _on_shadows(scene: Scene, *posts: Post) -> list[Spot]:
    return on(SHADOW, *map(scene.shadow_tip, posts))


def _way(scene: Scene, turned: bool = False) -> str:
    to_front = (90 < scene.direction < 270) != turned
    return f"{'front' if to_front else 'back'} {'right' if scene.direction < 180 else 'left'}"


def _find_light(scene: Scene) -> tuple[Step, Step]:
    """The way that true shadows point, and their lengths."""
    true = {post.size: post for post in reversed(scene.posts) if not post.is_false}
    lengths = listed(f"{scene.shadow_length(size):.0f} for a {name} one" for size, name in enumerate(SIZES))
    spots = _on_shadows(scene, *true.values())
    return (
        Step(f"Most shadows point to the {_way(scene)}.", spots),
        Step(f"Most lengths go with the post's height, and in pixels are about {lengths}.", spots),
    )


def _sizes(post: Post) -> str:
    return f"a {SIZES[post.size]} post with a {SIZES[post.size + post.excess]} one's shadow"


def _tally(scene: Scene, found: Sequence[Post], *, with_sizes: bool) -> list[Step]:
    steps, total = [], 0
    for row, group in groupby(found, lambda post: post.row):
        posts = list(group)
        total += len(posts)
        places = listed(f"column {post.column}{f' ({_sizes(post)})' * with_sizes}" for post in posts)
        steps.append(Step(f"Row {row} has {places}, which makes {total}.", _on_shadows(scene, *posts)))
    return [*steps, Step(f"No other row has any, so the count is {total}." if found else "No row has one.")]


def _ask_moved_light(scene: Scene, lengths: Step) -> Question:
    named = next(post for post in scene.posts if (post.row, post.column) == scene.named)
    alike = [post for post in scene.posts if post.light == named.light and post != named]
    length = ("one size too short", "of the usual length", "one size too long")[named.excess + 1]
    seen = f"In row {named.row}, column {named.column} the shadow points to the {_way(scene, named.turned)}"
    steps = [
        lengths,
        Step(f"{seen}, and is {length} for its {SIZES[named.size]} post.", _on_shadows(scene, named)),
        Step(f"So look for other shadows that point that way and are {length}."),
        *_tally(scene, alike, with_sizes=bool(named.excess)),
    ]
    return MOVED_LIGHT.ask(facts.integer(len(alike)), steps, row=named.row, column=named.column)


def _ask_open(rng: Stream, scene: Scene, light: Sequence[Step]) -> Question:
    row = rng.choice([post.row for post in scene.posts if post.is_false])
    false, steps = [post for post in scene.posts if post.row == row and post.is_false], list(light)
    for post in false:
        seen = (_sizes(post) if post.excess else "a shadow") + f" that points to the {_way(scene, True)}" * post.turned
        steps.append(Step(f"In row {row}, column {post.column} has {seen}.", _on_shadows(scene, post)))
    columns = facts.subset((str(post.column) for post in false), map(str, range(1, scene.posts[-1].column + 1)))
    return OPEN_FALSE.ask(columns, [*steps, Step("The row's other shadows are true.")], row=row)


def ask(rng: Stream, scene: Scene) -> list[Question]:
    post, corner, (way, lengths) = rng.choice(scene.posts), light_corner(scene), _find_light(scene)
    x, y = scene.foot(post.row, post.column)
    text = f"The lines of row {post.row} and column {post.column} meet at the foot of a {post.colour} post."
    seen = Step(text, on(paint(post), (x, y - 8)))
    turned = [post for post in scene.posts if post.turned]
    misfits = [post for post in scene.posts if post.excess and not post.turned]
    for_turned = Step(f"Look for those that point to the {_way(scene, True)} instead.")
    for_misfits = Step("Among the shadows that point the right way, look for those of another post's length.")
    return [
        COLOUR.ask(facts.label(post.colour, COLOURS), [seen], row=post.row, column=post.column),
        CORNER.ask(facts.label(corner, CORNERS), [way, Step(f"The light is opposite, at the {corner}.")]),
        TURNED.ask(facts.integer(len(turned)), [way, for_turned, *_tally(scene, turned, with_sizes=False)]),
        WRONG_LENGTH.ask(
            facts.integer(len(misfits)), [way, lengths, for_misfits, *_tally(scene, misfits, with_sizes=True)]
        ),
        _ask_moved_light(scene, lengths),
        _ask_open(rng, scene, (way, lengths)),
    ]


def glances(scene: Scene, question: Question) -> dict[str, str | float]:
    """Neither one row, nor the posts or the shadows alone, may give a count away."""
    if question.template not in (TURNED, WRONG_LENGTH, MOVED_LIGHT):
        return {}
    return {
        "false in the first row": sum(post.is_false for post in scene.posts if post.row == 1),
        "tall posts": sum(post.size == 2 for post in scene.posts),
        "long shadows": sum(post.size + post.excess == 2 for post in scene.posts),
    }
