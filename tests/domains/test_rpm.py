from collections import Counter
from dataclasses import replace
from itertools import product

from grip_builders.rpm.scenes import COLOUR, COUNT, ORIENTATION, Restart, Scene, Settings, completions, sample
from grip_datasets.generation.randomness import Stream
from worked import both_of, keys_of, reader_of


def test_rising_counts_and_three_colours_by_hand():
    colours, counts = (0, 1, 2, 1, 2, 0, 2, 0, 1), (1, 2, 3, 3, 4, 5, 2, 3, 4)
    matrix = tuple((1, colour, count, 1, 2) for colour, count in zip(colours, counts, strict=True))
    choices = tuple((shape, colour, count, 1, 2) for shape, colour, count in product((0, 1), (1, 2), (3, 4)))
    scene = Scene(matrix, choices, Restart(COUNT, 5, 1))
    keys, read = keys_of("rpm", scene), reader_of("rpm", scene)
    both = both_of("rpm", scene)
    assert keys["right_choice"] == read("right_choice") == "6"
    assert keys["varying_attributes"] == read("varying_attributes") == {"colour", "count"}
    assert keys["count_after_restart"] == read("count_after_restart", count=5) == 7
    unturned = both_of("rpm", replace(scene, restart=Restart(ORIENTATION, 6, 0)))
    assert unturned("direction_after_restart", direction="left") == "left"
    assert read("shapes_in_panel", row=2, column=3) == 5
    assert [both("shapes_in_choice", choice=choice) for choice in "12"] == [3, 4]
    assert both("choice_difference", first="1", second="5") == "shape"


def test_completions_lists_every_rule_that_fits():
    assert completions(ORIENTATION, (6, 0, 2, 1, 3, 5, 5, 7)) == {"step 2": 1}
    assert completions(COUNT, (1, 2, 3, 1, 2, 3, 1, 2)) == {"step 1": 3, "each once": 3}
    assert completions(COLOUR, (0, 1, 2, 1, 2, 3, 2, 3)) == {}


def test_a_vote_among_the_choices_ties_on_every_attribute():
    for index in range(50):
        rng = Stream("votes", index)
        choices = sample(rng, Settings()).choices
        tallies = sorted(sorted(Counter(values).values()) for values in zip(*choices, strict=True))
        assert tallies == [[4, 4]] * 3 + [[8]] * 2
