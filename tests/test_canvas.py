import copy
import hashlib
import io
import math

import numpy as np
import pytest
from PIL import ExifTags, Image

from grip_datasets.drawing.canvas import Canvas
from grip_datasets.drawing.palette import INK, NAMED, PAPER
from grip_datasets.drawing.png import decode, encode
from grip_datasets.generation.randomness import Rejected, Stream
from grip_validation.shared.text import find_words, read_label
from grip_validation.shared.vision import coverage, near


def test_edges_are_smooth_and_areas_true():
    canvas = Canvas(100, 100)
    canvas.circle((50, 50), 30, INK)
    ink = coverage(decode(canvas.png()))
    assert ink.sum() == pytest.approx(math.pi * 900, rel=0.005) and len(np.unique(ink)) > 10


def test_a_pixel_is_the_mean_of_its_cells_wherever_one_differs():
    cells = np.full((4 * 200, 4), 1, np.uint8)
    for row in range(200):
        cells[4 * row + row % 4, row // 4 % 4] = 0 if row % 3 else 1
    pixels = decode(encode(cells, [(160, 0, 32), (0, 160, 0)]))
    assert pixels[:, 0].tolist() == [[10, 150, 2] if row % 3 else [0, 160, 0] for row in range(200)]


@pytest.mark.parametrize("block", [1, 4, 6], ids=["specks", "whole pixels", "pixels and halves"])
@pytest.mark.parametrize("width", [1, 7, 8, 9, 30])
def test_every_width_is_averaged_to_its_last_column(width, block):
    rng, colours = np.random.default_rng(width), np.array([(255, 255, 255), (0, 90, 255), (201, 0, 7)])
    blocks = rng.choice(3, (4 * 9, 4 * width), p=[0.9, 0.05, 0.05])
    cells = blocks.repeat(block, axis=0).repeat(block, axis=1)[: 4 * 9, : 4 * width].astype(np.uint8)
    sums = colours[cells].reshape(9, 4, width, 4, 3).sum(axis=(1, 3))
    assert (decode(encode(cells, colours.tolist())) == (sums + 8) // 16).all()


@pytest.mark.parametrize("passed_on", [lambda canvas: canvas, copy.deepcopy], ids=["itself", "a copy"])
@pytest.mark.parametrize(
    "box", [(0, 0, 90, 70), (0, 0.25, 1, 0.5), (89.75, 69.75, 90, 70)], ids=["all", "first pixel", "last cell"]
)
def test_no_ink_is_left_for_the_next_canvas(box, passed_on):
    for size in ((90, 70), (70, 90), (1, 50), (200, 200)):
        earlier = Canvas(90, 70)
        earlier.rectangle(box, INK)
        assert (decode(passed_on(earlier).png()) != PAPER).any()
        assert (decode(Canvas(*size).png()) == PAPER).all()


def test_canvases_in_use_together_share_nothing():
    Canvas(50, 50).png()
    inked, blank = Canvas(50, 50), Canvas(50, 50)
    inked.rectangle((0, 0, 50, 50), INK)
    assert (decode(blank.png()) == PAPER).all() and (decode(inked.png()) == INK).all()


def test_a_canvas_gives_its_picture_again_and_takes_more_ink():
    canvas, corners = Canvas(50, 50), np.array([(5.0, 5), (20, 5), (5, 20)])
    canvas.polygon(corners, INK)
    picture = canvas.png()
    corners += 10
    assert canvas.png() == picture
    canvas.circle((35, 35), 10, INK)
    pixels = decode(canvas.png())
    assert tuple(pixels[8, 8]) == tuple(pixels[35, 35]) == INK


@pytest.mark.parametrize(("kind", "mode"), [("PNG", "P"), ("PNG", "RGB"), ("JPEG", "RGB"), ("JPEG", "L")])
def test_readers_get_the_pixels_that_pillow_gives_a_model(kind, mode):
    turned, file = Image.Exif(), io.BytesIO()
    turned[ExifTags.Base.Orientation] = 6
    noise = np.random.default_rng(0).integers(0, 256, (37, 51, 3), np.uint8)
    Image.fromarray(noise).convert(mode).save(file, kind, exif=turned)
    pixels = decode(file.getvalue())
    assert np.array_equal(pixels, Image.open(file).convert("RGB")) and not pixels.flags.writeable


@pytest.mark.parametrize("kept", [0, 4, 60])
def test_a_picture_that_is_cut_short_cannot_be_decoded(kept):
    with pytest.raises(OSError, match=r"cannot identify|runcated"):
        decode(Canvas(300, 300).png()[:kept])


def test_the_file_shows_nothing_of_the_drawing_order():
    def draw(order):
        canvas = Canvas(120, 50)
        for x, name in order:
            canvas.circle((x, 25), 20, NAMED[name])
        return canvas.png()

    shapes = [(30, "red"), (90, "blue")]
    assert draw(shapes) == draw(shapes[::-1])
    image = Image.open(io.BytesIO(draw(shapes)))
    assert image.info == {}
    image.verify()


def test_fills_stay_exact_when_the_blends_overflow_the_palette():
    rng, canvas = Stream("colours"), Canvas(400, 400)
    fills = {(20 + 40 * i, 20 + 40 * j): tuple(rng.randbytes(3)) for i in range(10) for j in range(10)}
    for centre, colour in fills.items():
        canvas.circle(centre, 15, colour)
    pixels = decode(canvas.png())
    assert all(tuple(pixels[y, x]) == colour for (x, y), colour in fills.items()) and tuple(pixels[0, 0]) == PAPER


def test_clipping_collisions_and_small_text_are_refused():
    canvas = Canvas(100, 100)
    canvas.text((50, 50), "AB")
    for draw, guard in (
        (lambda: canvas.text((60, 55), "C"), "labels_collide"),
        (lambda: canvas.text((2, 20), "C"), "clipped"),
        (lambda: canvas.line([(10, 10), (101, 10)]), "clipped"),
    ):
        with pytest.raises(Rejected, match=guard):
            draw()
    with pytest.raises(ValueError, match="14 px"):
        canvas.text((20, 20), "C", 13)


def test_labels_read_back_at_any_size():
    rng, candidates = Stream("labels"), [str(n) for n in range(-20, 100)] + list("ABCDEFGH")
    for text in candidates:
        canvas, bold = Canvas(100, 60), rng.chance()
        canvas.text((50 + rng.random(), 30 + rng.random()), text, rng.randint(14, 30), bold=bold)
        pixels = decode(canvas.png())
        (word,) = find_words(near(pixels, INK, 110), gap=12)
        assert read_label(pixels, word.box, candidates, bold=bold) == text


@pytest.mark.parametrize(
    ("discs", "digest"), [(0, "baf8ef8a6f738a27"), (2, "bc4a8f1f7eac20cf"), (100, "57b4e38130c9e8a6")]
)
def test_the_bytes_that_ids_hash_never_change(discs, digest):
    """From a blank picture to one whose blends overflow the palette. The digests are those of version 0.2.0."""
    canvas = Canvas(403, 397)
    for place in range(discs):
        colour = (place * 37 % 256, place * 101 % 256, place * 59 % 256)
        canvas.circle((20 + 40 * (place % 10), 20 + 39 * (place // 10)), 15, colour)
    assert hashlib.sha256(canvas.png()).hexdigest()[:16] == digest
