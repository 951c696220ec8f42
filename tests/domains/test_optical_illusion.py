import pytest

from grip_builders.optical_illusion.scenes import Scene, Target
from worked import keys_of, reader_of

LINES, CIRCLES = ((375, 150), (375, 370)), ((250, 240), (570, 240))


@pytest.mark.parametrize(
    ("figure", "centres", "size"),
    [("mueller_lyer", LINES, 240), ("ponzo", LINES, 130), ("ebbinghaus", CIRCLES, 65), ("delboeuf", CIRCLES, 65)],
)
def test_the_context_favours_the_smaller_target(figure, centres, size):
    targets = (Target(centres[0], 1.2 * size, False), Target(centres[1], size, True))
    scene = Scene(750, 520, figure, targets, 1.1 * size, 0.5, 20)
    keys, read = keys_of("optical_illusion", scene), reader_of("optical_illusion", scene)
    assert keys["open_illusion"] == read("open_illusion") == {"truly_larger": "A", "context_favours": "B"}
    assert keys["size_difference"] == 20 == pytest.approx(read("size_difference"), abs=1.5)
    assert (
        keys["larger_after_smaller_grows"] == read("larger_after_smaller_grows", percent=20, look="larger") == "equal"
    )


def test_equal_targets_are_equal_whatever_the_context():
    scene = Scene(750, 520, "mueller_lyer", (Target(LINES[0], 250, True), Target(LINES[1], 250, False)), 250, 0, 8)
    keys, read = keys_of("optical_illusion", scene), reader_of("optical_illusion", scene)
    assert keys["open_illusion"] == read("open_illusion") == {"truly_larger": "equal", "context_favours": "A"}
    assert keys["larger_after_smaller_grows"] == read("larger_after_smaller_grows", percent=8, look="larger") == "A"
    assert read("larger_after_growth", target="B", percent=8) == "B"
