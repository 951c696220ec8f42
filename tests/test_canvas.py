import io
import math
import zlib

import numpy as np
import pytest
from PIL import Image

from grip_datasets.drawing.canvas import Canvas
from grip_datasets.drawing.palette import INK, NAMED, PAPER
from grip_datasets.drawing.png import _frame, decode
from grip_datasets.generation.randomness import Rejected, Stream
from grip_validation.shared.text import find_words, read_label
from grip_validation.shared.vision import coverage, near


def test_edges_are_smooth_and_areas_true():
    canvas = Canvas(100, 100)
    canvas.circle((50, 50), 30, INK)
    ink = coverage(decode(canvas.png()))
    assert ink.sum() == pytest.approx(math.pi * 900, rel=0.005) and len(np.unique(ink)) > 10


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


def _resaved(picture, **options):
    file = io.BytesIO()
    Image.open(io.BytesIO(picture)).save(file, "PNG", **options)
    return file.getvalue()


def _with_filtered_rows(picture):
    image = Image.open(io.BytesIO(picture))
    palette, indices = bytes(image.palette.palette), np.asarray(image)
    rows = np.column_stack([np.ones(len(indices), np.uint8), indices[:, :1], np.diff(indices)])
    return _frame(*image.size, palette, zlib.compress(rows.tobytes()))


@pytest.mark.parametrize("saved", [bytes, _resaved, _with_filtered_rows])
def test_decoding_gives_the_pixels_that_pillow_sees(saved):
    canvas = Canvas(91, 53)
    canvas.circle((40, 25), 20, NAMED["red"], INK)
    assert (decode(saved(canvas.png())) == np.asarray(Image.open(io.BytesIO(canvas.png())).convert("RGB"))).all()


def test_pixels_that_do_not_inflate_are_refused():
    with pytest.raises(OSError):
        decode(_frame(9, 9, bytes(3), b"not deflate"))
