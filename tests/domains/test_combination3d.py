from collections import Counter
from dataclasses import replace

from grip_builders.combination3d.questions import ask
from grip_builders.combination3d.scenes import Scene, Settings, judge, sample
from grip_builders.shared.cells import mirrored, normalise
from grip_builders.shared.voxels import cubes_of
from grip_datasets.generation.randomness import Stream
from worked import both_of, keys_of, reader_of


def shape(*columns):
    return normalise(cubes_of(columns))


POST, BAR = shape((0, 0, 3)), shape((0, 0, 1), (1, 0, 1), (2, 0, 1))
FLAT_L, UPRIGHT_L = shape((0, 0, 1), (1, 0, 1), (0, 1, 1)), shape((0, 0, 2), (1, 0, 1))
DOMINO = shape((0, 0, 1), (1, 0, 1))
SCREW = shape((0, 0, 1), (0, 1, 1), (1, 1, 2))


def test_a_tower_on_a_square_by_hand():
    target = shape((0, 0, 1), (1, 0, 1), (0, 1, 3), (1, 1, 1))
    sets = ((BAR, FLAT_L), (UPRIGHT_L, FLAT_L), (FLAT_L, POST), (POST, DOMINO))
    verdicts = ("needs tipping", "wrong shapes", "fits", "wrong count")
    assert tuple(judge(target, pieces) for pieces in sets) == verdicts
    scene = Scene(target, sets, verdicts, marked=(0, 0, 1))
    keys, read = keys_of("combination3d", scene), reader_of("combination3d", scene)
    both = both_of("combination3d", scene)
    expected = {
        "cubes_touching_mark": 2,
        "fitting_set": "C",
        "open_fitting_and_tipped": {"fitting_set": "C", "needs_tipping": "A"},
    }
    assert {name: keys[name] for name in expected} == {name: read(name) for name in expected} == expected
    assert keys["larger_piece"] == read("larger_piece", letter="D") == "leftmost"
    assert [both("piece_height", letter="D", end=end) for end in ("leftmost", "rightmost")] == [3, 1]
    assert [both("fits_if_tipped", letter=letter) for letter in "ABCD"] == ["yes", "no", "yes", "no"]
    assert [read(retired) for retired in ("target_height", "target_cubes", "cubes_without_top_layer")] == [3, 6, 5]
    assert read("open_fitting_set") == {"fitting_set": "C", "rejected_set": "D wrong count"}


def test_a_piece_may_be_lifted_and_turned_but_not_mirrored():
    assert judge(shape((0, 0, 2), (0, 1, 2)), [DOMINO, DOMINO]) == "fits"
    assert judge(SCREW, [SCREW]) == "fits"
    assert judge(SCREW, [mirrored(SCREW)]) == "needs tipping"


def test_the_totals_and_the_letter_do_not_tell_the_larger_piece():
    """Reversing every set keeps the totals and the named letter and flips the answer, and both orders are as likely."""
    answers = Counter()
    for index in range(100):
        rng = Stream(index)
        scene = rng.retry(lambda rng=rng: sample(rng, Settings()))
        flipped = replace(scene, sets=tuple(pieces[::-1] for pieces in scene.sets))
        first, second = (ask(Stream(index), shown)[1] for shown in (scene, flipped))
        assert first.parameters == second.parameters
        assert first.facts[0].value != second.facts[0].value
        answers[first.facts[0].value] += 1
    assert max(answers.values()) <= 60
