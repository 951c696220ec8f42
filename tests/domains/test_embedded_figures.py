from dataclasses import replace

from grip_builders.embedded_figures.figures import find
from grip_builders.embedded_figures.scenes import LetteredSettings, Scene, sample_lettered
from grip_datasets.generation.randomness import Stream
from worked import both_of, keys_of, reader_of

SQUARE = ((0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1))
HOUSE = ((1, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1))
WEDGE = ((0, 0), (1, 1), (2, 2), (1, 2), (0, 2), (0, 1))
BAR = ((0, 0), (1, 0), (2, 0), (3, 0), (3, 1), (2, 1), (1, 1), (0, 1))
# The house stands with its box at (3, 1). Two more lines leave its corners, and one crosses its roof.
LINKS = (
    *(((4, 1), (5, 2)), ((5, 2), (5, 3)), ((4, 3), (5, 3)), ((3, 3), (4, 3)), ((3, 2), (3, 3)), ((3, 2), (4, 1))),
    *(((5, 2), (6, 2)), ((2, 4), (3, 3)), ((4, 2), (5, 1))),
)
POINTS = ((4, 2), (5, 1), (4, 3), (5, 3), (6, 2))


def test_a_house_by_hand():
    scene = Scene((8, 5), LINKS, (SQUARE, WEDGE, HOUSE, BAR), 2, (3, 1), POINTS)
    keys, read = keys_of("embedded_figures", scene), reader_of("embedded_figures", scene)
    both = both_of("embedded_figures", scene)
    assert keys["hidden_candidate"] == read("hidden_candidate") == "C"
    assert keys["points_on_figure"] == read("points_on_figure") == {"R", "S"}
    assert read("whole_after_erasing", first="P", second="Q") == "yes"
    assert read("whole_after_erasing", first="R", second="S") == "no"
    sides = [both("candidate_sides", letter=letter) for letter in "ABCD"]
    assert sides == [4, 3, 5, 4]
    assert both("larger_candidate", measure="wider", first="A", second="D") == "D"
    assert both("larger_candidate", measure="taller", first="A", second="D") == "A"


def test_one_missing_step_hides_nothing():
    assert find(HOUSE, LINKS, (8, 5)) == [(3, 1)]
    assert find(HOUSE, LINKS[1:], (8, 5)) == []


def test_a_wedge_and_its_mirror_image_by_hand():
    # The wedge's tip is the dot in column 2 and row 1, and its mirror image's is in column 8 and row 3.
    outlines = [[(x + 1, y) for x, y in WEDGE], [(7 - x, y + 2) for x, y in WEDGE]]
    links = tuple(tuple(sorted((nodes[place - 1], node))) for nodes in outlines for place, node in enumerate(nodes))
    scene = Scene((8, 5), links, (SQUARE, WEDGE, HOUSE, BAR), 1, (1, 0), (), mirrored=1, mirrored_offset=(5, 2))
    keys, read = keys_of("embedded_figures", scene, rung=5), reader_of("embedded_figures", scene, rung=5)
    both_of("embedded_figures", scene, rung=5)
    assert keys["hidden_place"] == read("hidden_place") == (2, 1)
    assert keys["mirrored_place"] == read("mirrored_place") == (8, 3)
    assert both_of("embedded_figures", replace(scene, points=POINTS))("mirrored_candidate") == "B"


def test_lettered_points_lie_on_the_outline_no_more_than_any_dot_does():
    found = by_chance = 0
    for scene in (sample_lettered(Stream(index), LetteredSettings()) for index in range(150)):
        outline = {(x + scene.offset[0], y + scene.offset[1]) for x, y in scene.candidates[scene.hidden]}
        found += len(outline.intersection(scene.points))
        by_chance += len(scene.points) * len(outline) / 54
    assert 0.8 < found / by_chance < 1.2
