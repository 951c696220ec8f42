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
