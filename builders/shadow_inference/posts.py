"""A field of posts in three heights under one light. Some shadows are false: turned, or those of another height."""

from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from grip_datasets.generation import NAMED, WHITE, Canvas, Colour, Point, Stream, mix

from ..shared.geometry import towards
from .drawing import SHADOW, SKY
from .scenes import COLOURS

SIZES = ("short", "medium", "tall")
_HEIGHTS = (16, 26, 42)  # px; each is the same multiple of the last, so a false length fits one other light
_PITCH = (60, 56)
_SKY, _WIDTH = 36, 6
_FLOOR, _FLOOR_LINE = (96, 96, 96), (120, 120, 120)


@dataclass(frozen=True)
class Settings:
    rows: int  # of posts
    columns: int  # of posts
    least_false: int  # turned shadows, and as many others of a wrong length; there are under twice this of each
    scale: float  # of the posts' heights and spacing


class Post(NamedTuple):
    row: int
    column: int
    colour: str
    size: int  # its place in SIZES
    turned: bool = False
    excess: int = 0  # sizes by which its shadow is too long

    @property
    def light(self) -> tuple[bool, int]:
        """Alike for all shadows that one light could cast."""
        return self.turned, self.excess

    @property
    def is_false(self) -> bool:
        return self.turned or self.excess != 0


@dataclass(frozen=True)
class Scene:
    posts: tuple[Post, ...]  # row by row
    direction: float  # of a true shadow on screen, clockwise from straight up
    stretch: float  # a true shadow's length on screen over its post's height
    named: tuple[int, int]  # the row and column of the false shadow that level 5 makes true
    scale: float = 1
    margin: int = 0

    def foot(self, row: int, column: int) -> Point:
        """Shadows that fall to the left need room beside the rows' numbers."""
        across, down = (round(pitch * self.scale) for pitch in _PITCH)
        left = self.margin + (38 + across if self.direction > 180 else 58)
        return left + (column - 1) * across, _SKY + 4 + row * down

    def height(self, size: int) -> int:
        return round(_HEIGHTS[size] * self.scale)

    def shadow_length(self, size: int) -> float:
        return self.height(size) * self.stretch

    def shadow_tip(self, post: Post) -> Point:
        """A turned shadow is mirrored in the row's line, so the view shortens it exactly as much as a true one."""
        direction = 180 - self.direction if post.turned else self.direction
        return towards(self.foot(post.row, post.column), direction, self.shadow_length(post.size + post.excess))


def sample(rng: Stream, settings: Settings) -> Scene:
    least, places = settings.least_false, list(product(range(1, settings.rows + 1), range(1, settings.columns + 1)))
    kinds = [[(True, excess) for excess in (-1, 0, 1)], [(False, excess) for excess in (-1, 1)]]
    # The three counts that are asked for are drawn apart, and the other lights make up the totals.
    second = rng.choice(rng.choice(kinds))
    lights = [second] * rng.randint(1, least)
    for kind in kinds:
        missing = rng.randrange(least, 2 * least) - sum(light in kind for light in lights)
        lights += rng.choices([light for light in kind if light != second], k=missing)
    lights += [(False, 0)] * (len(places) - len(lights))
    # A false shadow has the length of some true one, so that it must be held against its own post.
    posts = tuple(
        Post(*place, rng.choice(COLOURS), rng.randint(max(0, -excess), min(2, 2 - excess)), turned, excess)
        for place, (turned, excess) in zip(places, rng.shuffled(lights), strict=True)
    )
    named = rng.choice([post for post in posts if post.light == second])
    direction = rng.choice((90, 270)) + rng.sign() * rng.uniform(19, 25)
    return Scene(posts, direction, rng.uniform(1, 1.12), (named.row, named.column), settings.scale, rng.randint(0, 8))


def paint(post: Post) -> Colour:
    return mix(NAMED[post.colour], WHITE, 0.25)


def draw(scene: Scene) -> Canvas:
    rows, columns = scene.posts[-1].row, scene.posts[-1].column
    width = scene.margin + 62 + columns * round(_PITCH[0] * scene.scale)  # the same for a light on either side
    canvas = Canvas(width, round(scene.foot(rows, 1)[1] + 34 * scene.scale), _FLOOR)
    canvas.rectangle((0, 0, canvas.width, _SKY), SKY)
    for column in range(1, columns + 1):
        x, _ = scene.foot(1, column)
        canvas.rectangle((x - 0.5, _SKY, x + 0.5, canvas.height), _FLOOR_LINE)
        canvas.text((x, _SKY / 2), str(column), 16, WHITE)
    for row in range(1, rows + 1):
        _, y = scene.foot(row, 1)
        canvas.rectangle((40, y - 0.5, canvas.width, y + 0.5), _FLOOR_LINE)
        canvas.text((20, y), str(row), 16, WHITE)
    for post in scene.posts:
        x, y = scene.foot(post.row, post.column)
        canvas.line([(x, y), scene.shadow_tip(post)], SHADOW, _WIDTH)
        canvas.rectangle((x - _WIDTH / 2, y - scene.height(post.size), x + _WIDTH / 2, y), paint(post))
    return canvas


def light_corner(scene: Scene) -> str:
    return f"{'back' if 90 < scene.direction < 270 else 'front'} {'left' if scene.direction < 180 else 'right'}"


def conditions(scene: Scene) -> dict[str, str | float]:
    false = sum(post.is_false for post in scene.posts)
    return {"objects": len(scene.posts), "false_shadows": false, "light_side": light_corner(scene)}
