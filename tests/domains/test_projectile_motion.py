import pytest
from pytest import approx

from grip_builders.projectile_motion.scenes import Launch, Scene
from grip_datasets.drawing.png import decode
from grip_datasets.errors import UnreadableError
from grip_datasets.generation.registry import builder, reader
from worked import both_of, keys_of, reader_of


def throw(launch):
    return Scene(760, 540, (60, 450), 4, launch, wall_distance=104, wall_height=22, stated_height=18, other_angle=58)


def test_thirty_degrees_by_hand():
    # It rises at 20 m/s, so it flies for 4 s, peaks at 20 m and is at 15 m three quarters of the way along.
    scene = throw(Launch(40, 30, 10))
    keys, read = keys_of("projectile_motion", scene), reader_of("projectile_motion", scene)
    both = both_of("projectile_motion", scene)
    assert keys["launch_angle"] == read("launch_angle") == 30
    assert keys["peak_above"] == read("peak_above", height=18) == "yes"
    assert keys["distance_at_peak"] == 69.282 == approx(read("distance_at_peak"), abs=0.1)
    assert keys["flight_and_wall"] == {"flight_time": 4, "clears_wall": "no"}
    assert both("flight_and_wall") == {"flight_time": approx(4, abs=0.01), "clears_wall": "no"}
    assert keys["landing_at_other_angle"] == 143.807 == approx(read("landing_at_other_angle", angle=58), abs=0.1)
    assert read("range_at_other_angle", angle=58) == "longer"
    assert read("range_at_other_angle", angle=63) == "shorter"


def test_the_reader_refuses_printed_values_that_disagree_with_the_drawing():
    drawn, other = (
        decode(builder("projectile_motion").design_at(3).draw(throw(Launch(40, a, 10))).png()).copy() for a in (30, 36)
    )
    drawn[:64] = other[:64]
    with pytest.raises(UnreadableError, match="not drawn to scale"):
        reader("projectile_motion").read(drawn)
