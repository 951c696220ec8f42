"""Checks a picture made from photos against the data set's own annotations, in place of a reader."""

import cv2
import numpy as np

from grip_datasets.generation.photos import Photo, annotated_photos

from .vision import Pixels, expect

_MOST_DIFFERENCE = 6


def photo_shown(panel: Pixels, folder: str, name: str) -> Photo:
    """The named photo, after confirming that the panel shows it whole, centred and undistorted."""
    photo = annotated_photos(folder)[name]
    source = np.asarray(photo.open())
    scale = min(panel.shape[0] / source.shape[0], panel.shape[1] / source.shape[1])
    top, left = (round((panel.shape[axis] - source.shape[axis] * scale) / 2) for axis in (0, 1))
    shown = panel[top : panel.shape[0] - top, left : panel.shape[1] - left]
    a, b = (cv2.resize(image, (12, 12), interpolation=cv2.INTER_AREA) for image in (shown, source))
    expect(cv2.absdiff(a, b).mean() <= _MOST_DIFFERENCE, f"the picture does not show {name}")
    return photo
