from pytest import approx

from grip_builders.gauge_reading import DOMAIN
from grip_builders.gauge_reading.scenes import Scale, Scene
from grip_datasets.generation.randomness import Stream
from worked import both_of, keys_of, reader_of


def test_a_scale_from_minus_40_to_80_by_hand():
    # Ticks are worth 5, so the needle reads -11 and the red zone starts at 50.
    scene = Scene(600, (300, 300), 270, 240, Scale(-40, 20, 6, 4, "mV"), 5.8, 18, "tapered", rise=25)
    keys, read = keys_of("gauge_reading", scene), reader_of("gauge_reading", scene)
    both = both_of("gauge_reading", scene)
    assert (both("scale_minimum"), both("scale_maximum")) == (-40, 80)
    assert keys["open_gauge_reading"] == read("open_gauge_reading") == {"value": -10, "half": "lower"}
    assert keys["distance_from_red_zone"] == 61 == approx(read("distance_from_red_zone"), abs=0.5)
    assert keys["value_after_rise"] == 19 == approx(read("value_after_rise", percent=25), abs=0.5)


def test_the_needle_is_seldom_on_a_tick_and_never_midway_or_at_mid_range():
    scenes = [DOMAIN.design_at(3).sample(Stream("needles", index), DOMAIN.rungs[3]) for index in range(1000)]
    assert 0 < sum(scene.needle % 1 == 0 for scene in scenes) <= 100
    assert min(abs(scene.needle % 1 - 0.5) for scene in scenes) >= 0.2
    assert min(abs(scene.needle - scene.scale.intervals / 2) for scene in scenes) >= 0.7
