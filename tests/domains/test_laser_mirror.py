from itertools import product

from grip_builders.laser_mirror import DOMAIN
from grip_builders.laser_mirror.beams import INWARD, Port, Scene, flip, trace
from grip_datasets.generation.randomness import Stream
from worked import both_of, keys_of, reader_of

MIRRORS = ((2, 2, "\\"), (2, 4, "/"), (4, 2, "\\"), (4, 4, "/"), (5, 1, "/"))


def test_four_reflections_by_hand():
    # Right along row 2, down column 2, right along row 4, up column 4, then right along row 2 again.
    scene = Scene(5, MIRRORS, Port("left", 2), flipped=(2, 4))
    keys, read = keys_of("laser_mirror", scene), reader_of("laser_mirror", scene)
    both = both_of("laser_mirror", scene)
    assert keys["mirror_count"] == read("mirror_count") == 5
    assert keys["reflection_count"] == read("reflection_count") == 4
    assert keys["exit"] == read("exit") == {"exit_edge": "right", "exit_position": 2}
    # Flipped, the last mirror sends the beam back to the other face of the first.
    after = {"exit_edge": "top", "exit_position": 2}
    assert both("exit_after_flipping_end", which="last") == after
    assert read("exit_after_flip", row=2, column=4) == after
    assert both("strikes_mirror", row=5, column=1) == "no"


def test_the_reader_counts_the_mirrors_beside_a_stored_straight_beam():
    scene = Scene(5, MIRRORS, Port("top", 3), flipped=(2, 4))
    name, expected = (
        "open_exit_and_mirrors_beside",
        {"exit_edge": "bottom", "exit_position": 3, "mirrors_beside_path": 4},
    )
    assert reader_of("laser_mirror", scene)(name) == expected


def test_the_reader_turns_a_stored_straight_beam_with_a_new_mirror():
    # Down column 3, left along row 4, up column 2, then left along row 2.
    scene = Scene(5, MIRRORS, Port("top", 3), flipped=(2, 4))
    read = reader_of("laser_mirror", scene)("exit_after_adding", row=4, column=3, diagonal="lower-left to upper-right")
    assert read == {"exit_edge": "left", "exit_position": 2}


def test_the_supposed_change_always_moves_the_exit():
    for index in range(60):
        scene = DOMAIN.design_at(3).sample(Stream(index), DOMAIN.rungs[3])
        mirrors = {(row, column): slant for row, column, slant in scene.mirrors}
        changed = flip(mirrors, scene.flipped)
        assert trace(scene.size, mirrors, scene.entry).exit != trace(scene.size, changed, scene.entry).exit


def test_every_beam_is_reversible():
    mirrors = {(row, column): slant for row, column, slant in MIRRORS}
    for entry in map(Port._make, product(INWARD, range(1, 6))):
        assert trace(5, mirrors, trace(5, mirrors, entry).exit).exit == entry


def test_a_large_grid_is_read_with_the_arrow_in_place_of_a_number():
    scene = Scene(40, (*MIRRORS, (2, 38, "\\")), Port("left", 2), flipped=(2, 4), side=800)
    keys, read = keys_of("laser_mirror", scene, rung=5), reader_of("laser_mirror", scene, rung=5)
    both = both_of("laser_mirror", scene, rung=5)
    assert both("mirrors_in_row", row=2) == 3
    assert keys["exit"] == read("exit") == {"exit_edge": "bottom", "exit_position": 38}


def test_a_steered_beam_is_long_before_and_after_an_early_flip():
    for index in range(20):
        rng = Stream("steered", index)
        scene = rng.retry(lambda rng=rng: DOMAIN.design_at(8).sample(rng, DOMAIN.rungs[8]))
        mirrors = {(row, column): slant for row, column, slant in scene.mirrors}
        before = trace(scene.size, mirrors, scene.entry)
        after = trace(scene.size, flip(mirrors, scene.flipped), scene.entry)
        assert min(len(before.struck), len(after.struck)) > 60
        assert before.struck.index(scene.flipped) < 15 and before.exit != after.exit
