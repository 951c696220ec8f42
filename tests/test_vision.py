"""The quick pixel routines give what the plain ones give."""

import cv2
import numpy as np
import pytest

from grip_validation.shared.vision import around, blobs, fit_circle, near


@pytest.mark.parametrize("connectivity", [4, 8])
@pytest.mark.parametrize("density", [0, 0.05, 0.45, 0.6, 1])
@pytest.mark.parametrize("shape", [(41, 57), (30, 64), (25, 7), (1, 40), (40, 1)])
def test_blobs_have_the_boxes_areas_and_centres_of_a_pixel_count(connectivity, density, shape):
    mask = np.random.default_rng(0).random(shape) < density
    _, labels, stats, centres = cv2.connectedComponentsWithStats(mask.view(np.uint8), connectivity=connectivity)
    found = blobs(mask, 2, connectivity)
    assert len(found) == (stats[1:, cv2.CC_STAT_AREA] >= 2).sum()
    for blob in found:
        box = labels[blob.top : blob.bottom, blob.left : blob.right]
        (number,) = set(box[blob.mask])
        assert [blob.left, blob.top, blob.width, blob.height, blob.area] == stats[number].tolist()
        assert blob.centre == pytest.approx(centres[number] + 0.5)
        assert (blob.mask == (box == number)).all()
    firsts = [(blob.top, blob.left + blob.mask[0].argmax()) for blob in found]
    assert firsts == sorted(firsts)


def test_blobs_takes_a_crop_of_any_levels_and_an_empty_one():
    mask = np.tile(np.array([0, 255, 1, 0, 7, 0], np.uint8), (5, 2))
    assert [blob.box for blob in blobs(mask[1:, 2:9], 1)] == [(0, 0, 1, 4), (2, 0, 3, 4), (5, 0, 7, 4)]
    assert blobs(mask[:0]) == blobs(mask[:, :0]) == []


@pytest.mark.parametrize("colour", [(0, 128, 255), (250, 3, 90)])
def test_near_holds_every_channel_to_the_tolerance(colour):
    pixels = np.random.default_rng(0).integers(0, 256, (60, 70, 3), np.uint8)[3:50, 5:64]
    within = (np.abs(pixels - np.array(colour)) <= 90).all(axis=2)
    assert within.any()
    assert (near(pixels, colour, 90) == 255 * within).all()


def test_a_short_arc_far_from_the_origin_gives_its_circle():
    centre, radius = fit_circle(around((1400, 1100), 15, np.arange(0, 60)))
    assert (*centre, radius) == pytest.approx((1400, 1100, 15), abs=0.01)


def test_a_blobs_outline_goes_round_its_outside_in_the_pictures_coordinates():
    mask = np.zeros((9, 12), bool)
    mask[2:7, 5:10], mask[4, 7] = True, False
    (ring,) = blobs(mask)
    assert len(ring.contour) == 16
    assert (*ring.outline().min(axis=0), *ring.outline().max(axis=0)) == (5.5, 2.5, 9.5, 6.5)


def test_a_mask_is_of_the_picture_as_it_is_now():
    black, white = np.zeros((4, 4, 3), np.uint8), np.full((4, 4, 3), 255, np.uint8)
    white.flags.writeable = False
    assert [bool(near(picture, (0, 0, 0)).any()) for picture in (white, white, black)] == [False, False, True]
    black[:] = 255
    assert not near(black, (0, 0, 0)).any()
