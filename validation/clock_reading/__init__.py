"""Finds the round things on the paper: one is a clock's face, and many are a wall."""

import cv2

from grip_datasets.drawing.palette import PAPER
from grip_datasets.records.facts import Value

from ..shared.vision import Parameters, Pixels, near
from . import face, wall

Reading = face.Hands | wall.Wall
_LEAST_DIAL = 50  # px across


def read(pixels: Pixels) -> Reading:
    outlines, _ = cv2.findContours(255 - near(pixels, PAPER, 60), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    boxes = [(x, y, x + width, y + height) for x, y, width, height in map(cv2.boundingRect, outlines)]
    dials = [box for box in boxes if box[3] - box[1] >= _LEAST_DIAL]
    return wall.read(pixels, dials) if len(dials) > 1 else face.read(pixels)


def answer(reading: Reading, question_type: str, given: Parameters) -> Value:
    if isinstance(reading, wall.Wall):
        return wall.answer(reading, question_type, given)
    return face.answer(reading, question_type, given)
