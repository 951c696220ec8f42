"""Finds the stations, whose shape tells a network from a tangle."""

from string import ascii_uppercase

from grip_datasets.drawing.palette import INK, WHITE
from grip_datasets.records.facts import Value

from ..shared.text import read_label
from ..shared.vision import Parameters, Pixels, blobs, expect, near
from . import network, tangle

Reading = network.Reading | tangle.Reading


def read(pixels: Pixels) -> Reading:
    stations = {}
    for box in blobs(near(pixels, INK), 300):
        x, y = (box.left + box.right) / 2, (box.top + box.bottom) / 2
        letter = read_label(
            pixels, (x - 10, y - 10, x + 10, y + 10), ascii_uppercase, bold=True, ink=WHITE, background=INK
        )
        stations[letter] = box
    expect(len(stations) >= 2, "fewer than two stations")
    are_square = all(abs(box.width - box.height) < 4 for box in stations.values())
    return tangle.read(pixels, stations) if are_square else network.read(pixels, stations)


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    return reading.answer(question_type, given)
