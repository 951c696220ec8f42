"""Finds the panels. The last is either the last of four patterns, or a sheet with several punches."""

from grip_datasets.records.facts import Value

from ..shared.panels import OPTION_LETTERS, find_panels, read_caption
from ..shared.vision import Parameters, Pixels
from . import patterns, punches

Reading = patterns.Sheet | punches.Punched


def read(pixels: Pixels) -> Reading:
    panels = find_panels(pixels)
    has_patterns = read_caption(pixels, panels[-1], (*OPTION_LETTERS, "Punched")) in OPTION_LETTERS
    return patterns.read(pixels, panels) if has_patterns else punches.read([panel.pixels for panel in panels])


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    if isinstance(reading, punches.Punched):
        return punches.answer(reading, question_type, given)
    return patterns.answer(reading, question_type, given)
