from dataclasses import replace

from grip_builders.depth_height import crowd
from grip_builders.depth_height.scenes import Scene, Shape, Stack
from worked import both_of, keys_of, reader_of


def test_three_shapes_by_hand():
    shapes = (
        Shape("blue", "square", 0.0, (250, 250, 350, 350)),
        Shape("teal", "circle", 0.5, (60, 140, 140, 220)),
        Shape("orange", "triangle", 1.0, (450, 30, 510, 90)),
    )
    scene = Scene(600, 380, shapes=shapes)
    keys, read = keys_of("depth_height", scene), reader_of("depth_height", scene)
    both = both_of("depth_height", scene)
    assert keys["object_count"] == read("object_count") == 3
    assert keys["depth_order"] == read("depth_order") == ["blue", "teal", "orange"]
    assert both("nearer_object", first="orange", second="teal") == "teal"
    assert read("farther_on_side", colour="blue", side="left") == 1
    assert both("farther_than_neighbour", side="left") == 1
    rising = (replace(shapes[0], box=(40, 250, 140, 350)), replace(shapes[1], box=(260, 140, 340, 220)), shapes[2])
    for side, farther in (("left", 2), ("right", 0)):
        assert (
            both_of("depth_height", Scene(600, 380, rising, side=side))("farther_than_neighbour", side=side) == farther
        )
    assert both("size_after_move", moved="orange", target="blue", compared="teal") == "larger"


def test_a_tie_after_the_move_is_not_tallest():
    stacks = (Stack("purple", 7, 300), Stack("teal", 5, 100), Stack("magenta", 3, 450))
    scene = Scene(600, 380, stacks=stacks, baseline=300, moved_blocks=2)
    keys, read = keys_of("depth_height", scene), reader_of("depth_height", scene)
    both_of("depth_height", scene)
    assert keys["total_blocks"] == read("total_blocks") == 15
    assert keys["open_height_order"] == read("open_height_order") == ["magenta", "teal", "purple"]
    assert keys["tallest_after_move"] == read("tallest_after_move", blocks=2) == "no"
    assert both_of("depth_height", replace(scene, moved_blocks=3))("tallest_after_move", blocks=3) == "yes"


def test_a_crowd_by_hand():
    # One chain runs from the top left along the top, down the right and back along the bottom. The rest lie behind it.
    chain = ((1, 1), (1, 2), (1, 3), (2, 3), (3, 3), (3, 2), (3, 1))
    colours = (("teal", "blue", "teal"), ("orange", "yellow", "magenta"), ("teal", "blue", "teal"))
    scene = crowd.Scene(3, (*chain, (2, 2), (2, 1)), colours, chain=(4, 6), counted=(4, 4))
    both = both_of("depth_height", scene, 5)
    assert both("disc_colour", row=2, column=3) == "magenta"
    assert both("covering_discs", row=2, column=2) == 3
    assert both("steps_to_front", row=3, column=1) == 6
    assert both("open_steps_to_front", row=3, column=3) == 4
    assert both("discs_farther", row=3, column=3) == 4
    # Without (3, 2), nothing shows that (3, 3) is nearer than the middle.
    assert both("discs_nearer_without_one", gone_row=3, gone_column=2, row=2, column=2) == 4
