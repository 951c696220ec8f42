"""Finds the frames. Small ones name the folds of one sheet. The last large one holds a pattern, or the punches."""

from grip_datasets.records.facts import Value

from ..shared.panels import OPTION_LETTERS, find_panels, read_caption
from ..shared.vision import Parameters, Pixels
from . import creases, patterns, punches

Reading = patterns.Sheet | punches.Punched | creases.Creased
_LEAST_SHEET = 100  # px


def read(pixels: Pixels) -> Reading:
    panels = find_panels(pixels)
    if len(panels[0].pixels) < _LEAST_SHEET:
        return creases.read(pixels, panels)
    has_patterns = read_caption(pixels, panels[-1], (*OPTION_LETTERS, "Punched")) in OPTION_LETTERS
    return patterns.read(pixels, panels) if has_patterns else punches.read([panel.pixels for panel in panels])


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    if isinstance(reading, creases.Creased):
        return creases.answer(reading, question_type, given)
    if isinstance(reading, punches.Punched):
        return punches.answer(reading, question_type, given)
    return patterns.answer(reading, question_type, given)
