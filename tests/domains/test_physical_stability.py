from grip_builders.physical_stability import DOMAIN, piles
from grip_builders.physical_stability.scenes import Block, Scene, lowest_failure, margin
from grip_datasets.generation.randomness import Stream
from worked import both_of, keys_of, reader_of


def test_a_counterweight_by_hand():
    # A's centre is 20 px past the edge of B. C weighs as much as A, and brings their joint centre back to 335.
    blocks = (Block("B", 300, 100, 60), Block("A", 370, 200, 40), Block("C", 300, 100, 80))
    scene = Scene(600, 400, blocks)
    keys, read = keys_of("physical_stability", scene), reader_of("physical_stability", scene)
    both = both_of("physical_stability", scene)
    assert margin(blocks[1:], blocks[0]) == 15
    assert keys["top_block"] == read("top_block") == "C"
    assert read("block_count") == 3
    assert keys["lowest_failing_joint"] == read("lowest_failing_joint") == "stable"
    assert keys["without_top_block"] == read("without_top_block") == "tips"
    assert [both("offset_side", letter=letter) for letter in "AC"] == ["right", "left"]


def test_the_lower_of_two_failing_joints_is_named():
    blocks = (Block("A", 200, 200, 100), Block("C", 290, 100, 40), Block("B", 360, 100, 40))
    scene = Scene(600, 400, blocks)
    keys, read = keys_of("physical_stability", scene), reader_of("physical_stability", scene)
    assert keys["lowest_failing_joint"] == read("lowest_failing_joint") == "C"
    assert keys["largest_offset"] == read("largest_offset") == "C"
    assert keys["without_top_block"] == read("without_top_block") == "stands"


def test_a_narrow_block_tips_on_a_wide_support_when_its_load_overhangs():
    assert lowest_failure((Block("A", 300, 400, 40), Block("B", 300, 60, 40), Block("C", 380, 200, 60))) == "B"


def test_margins_grow_with_the_load():
    for index in range(30):
        whole = DOMAIN.design_at(4).sample(Stream("margins", index), DOMAIN.rungs[4]).blocks
        for blocks in (whole, whole[:-1]):
            for level in range(1, len(blocks)):
                assert abs(margin(blocks[level:], blocks[level - 1])) >= 10 + 4 * len(blocks[level:]) - 1e-6


def test_a_branching_pile_by_hand():
    # Block 2 spans 5 to 15. On it, 4 is centred at 3.5 with its load and at 4 without, so it always fails. 6 is centred
    # at 13.5 with its load and at 16 without. 7 is centred at 11, past the end of 6 at 12.
    def block(number, left, right, layer, *carried):
        return piles.Block(left, right, carried, number, layer)

    branches = block(4, 1, 7, 1, block(5, 1, 3, 0)), block(6, 12, 20, 1, block(7, 7, 15, 0))
    beam = block(2, 5, 15, 2, *branches)
    scene = piles.Scene((block(1, 5, 14, 4, block(3, 7, 12, 3, beam)),), 21)
    both = both_of("physical_stability", scene, rung=5)
    assert both("supporting_block", block=7) == 6
    assert both("offset_in_pile", block=6) == "right"
    assert both("open_failing_joints", base=1) == {"4", "7"}
    assert both("failing_joints") == 2
    assert both("falling_blocks") == 3
    assert both("failing_joints_without_tops") == 2


def test_every_load_in_a_pile_is_plainly_inside_or_outside_its_contact():
    for index in range(5):
        for base in piles.sample(Stream("piles", index), DOMAIN.rungs[6]).bases:
            for pile in (base, base.without_tops):
                assert pile.margin(pile.left, pile.right) > 0.69
                assert all(abs(upper.margin(lower.left, lower.right)) > 0.69 for upper, lower in pile.joints())
