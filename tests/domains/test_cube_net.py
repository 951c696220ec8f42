from grip_builders.cube_net import rolling
from grip_builders.cube_net.scenes import NETS, STEPS, Scene, cells_of, fold, folds_between_opposites, longest_strip
from worked import both_of, keys_of, reader_of


def canonical(cells):
    forms = []
    for across in (1, -1):
        for down in (1, -1):
            for form in ([(across * x, down * y) for x, y in cells], [(down * y, across * x) for x, y in cells]):
                left, top = map(min, zip(*form, strict=True))
                forms.append(tuple(sorted((x - left, y - top) for x, y in form)))
    return min(forms)


def test_the_nets_are_the_eleven_of_the_35_hexominoes_that_fold():
    shapes = {((0, 0),)}
    for _ in range(5):
        grown = [{*shape, (x + dx, y + dy)} for shape in shapes for x, y in shape for dx, dy in STEPS]
        shapes = {canonical(cells) for cells in grown if len(cells) > len(next(iter(shapes)))}
    assert len(shapes) == 35
    folding = {shape for shape in shapes if len(set(fold(shape).values())) == 6}
    assert len(folding) == 11
    assert sorted(folding) == sorted(canonical(cells_of(net)) for nets in NETS.values() for net in nets)


def test_the_nets_are_filed_under_their_longest_strip():
    assert all(longest_strip(tuple(cells_of(net))) == strip for strip, nets in NETS.items() for net in nets)


def test_the_staircase_by_hand():
    # A B
    #   C D
    #     E F    folds with A opposite D, B opposite E and C opposite F
    scene = Scene(540, 540, (100, 140), 84, ((0, 0), (1, 0), (1, 1), (2, 1), (2, 2), (3, 2)))
    keys, read = keys_of("cube_net", scene), reader_of("cube_net", scene)
    both = both_of("cube_net", scene)
    assert keys["longest_strip"] == read("longest_strip") == 2
    assert [both("opposite_face", face=face) for face in "ABCDEF"] == list("DEFABC")
    assert folds_between_opposites(scene.cells) == 9
    facing = [fold(scene.cells)[cell] for cell in scene.cells]
    assert [tuple(-part for part in direction) for direction in facing[:3]] == facing[3:]
    assert both("flat_neighbours", face="C") == {"B", "D"}
    assert both("meet_at_corner", faces=("A", "E", "F")) == "yes"
    assert both("meet_at_corner", faces=("B", "C", "E")) == "no"
    assert both("opposite_after_swap", face="A", other="C") == "F"


def test_rolling_by_hand():
    #   B
    # E A C F    with A on top and the rest folded down, B faces north, C east, D south and E west
    #   D
    net = Scene(680, 380, (48, 100), 56, ((1, 1), (1, 0), (2, 1), (1, 2), (0, 1), (3, 1)))
    path = ((1, 3), (2, 3), (2, 2), (3, 2), (4, 2), (4, 3))  # east, north, east, east and south
    both = both_of("cube_net", rolling.Scene(net, 6, 56, path, ((2, 2),)), rung=5)
    assert both("first_roll") == "east"
    assert both("opposite_face_of_rolling_cube", face="A") == "F"
    # Top, north and east go from ABC to EBA, DEA, FED, BEF and EDF.
    assert both("pose_after_rolling", top="A", north="B") == {"top": "E", "north": "D"}
    assert both("landings_on_face", top="A", north="B", face="E") == 2
    # The third move is a slide: EBA, DEA, DEA, FED and EAD.
    assert both("pose_after_sliding", top="A", north="B") == {"top": "E", "north": "A"}
    assert both("open_top_after_rolling_back", top="E", north="D") == "A"
