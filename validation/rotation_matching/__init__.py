"""Finds the panels: a polygon has four candidates, and a mosaic three."""

from grip_datasets.records.facts import Value

from ..shared.panels import OPTION_LETTERS, captioned_panels
from ..shared.vision import Parameters, Pixels
from . import mosaic, polygons

Reading = polygons.Polygons | mosaic.Mosaics


def read(pixels: Pixels) -> Reading:
    panels = captioned_panels(pixels, ("Reference", *OPTION_LETTERS))
    return polygons.read(panels) if "D" in panels else mosaic.read(panels)


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    if isinstance(reading, mosaic.Mosaics):
        return mosaic.answer(reading, question_type, given)
    return polygons.answer(reading, question_type, given)
