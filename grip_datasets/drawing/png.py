"""Turns a canvas of colour indices into a palette PNG, and a picture back into pixels."""

import base64
import io
import struct
from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image
from zlib_ng import zlib_ng

from .palette import Colour

SCALE = 4  # one row of a pixel's cells is exactly one uint32
_PALETTE_SIZE = 256
_BAND = 128  # rows of pixels whose intermediate arrays stay in the CPU's cache
# Multiplying by it undoes the repeating of a byte. It maps one to one, so four unlike bytes give more than 255.
_FOUR_ALIKE_TO_ONE = np.uint32(pow(0x01010101, -1, 1 << 32))
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_CODE_SHIFTS = np.array([16, 8, 0])
_SUM_SHIFTS = 2 * _CODE_SHIFTS  # channels lie 16 bits apart, so that sixteen colours sum without carrying


def encode(cells: NDArray[np.uint8], colours: Sequence[Colour]) -> bytes:
    """The palette is sorted and there is no metadata, so the file shows nothing of the drawing order."""
    height, width = cells.shape[0] // SCALE, cells.shape[1] // SCALE
    rows = cells.view(np.uint32).reshape(height, SCALE, width)
    indices, edges = _find_edges(rows)
    fills = np.array(colours, np.int64)
    averages = _average(rows, edges, fills)
    blends, uses = np.unique(averages, return_counts=True)

    indices.ravel()[edges] = _PALETTE_SIZE - 1
    plain = indices.tobytes()
    shown = [index for index in range(len(colours)) if index in plain]  # a colour that is wholly covered stays out
    codes = (fills[shown] << _CODE_SHIFTS).sum(axis=1).astype(np.int32)
    fitted = _fit_palette(codes, blends, uses)
    palette = np.array(sorted({*codes.tolist(), *fitted.tolist()}), np.int32)
    renumber = np.zeros(_PALETTE_SIZE, np.uint8)
    renumber[shown] = np.searchsorted(palette, codes)
    pixels = cv2.LUT(indices, renumber)
    place_of = np.empty(1 << 24, np.uint8)  # by colour; only the entries that are set are read
    place_of[blends] = np.searchsorted(palette, fitted)
    pixels.ravel()[edges] = place_of.take(averages)
    return _write_png(pixels, _channels(palette).astype(np.uint8).tobytes())


def _write_png(pixels: NDArray[Any], palette: bytes) -> bytes:
    """Ids hash these bytes, so they never change. This takes a quarter of Pillow's time, and gives a smaller file."""
    rows = cv2.copyMakeBorder(pixels, 0, 0, 1, 0, cv2.BORDER_CONSTANT)  # a row starts with its filter type, 0
    (height, width), compressed = pixels.shape, zlib_ng.compress(rows.data, 5)
    header = struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0)  # 8-bit palette indices, not interlaced
    chunks = (b"IHDR" + header, b"PLTE" + palette, b"IDAT" + compressed, b"IEND")
    return _SIGNATURE + b"".join((len(c) - 4).to_bytes(4) + c + zlib_ng.crc32(c).to_bytes(4) for c in chunks)


def decode(picture: bytes) -> NDArray[np.uint8]:
    """Height x width x RGB."""
    return np.asarray(Image.open(io.BytesIO(picture)).convert("RGB"))


def picture_size(picture: bytes) -> tuple[int, int]:
    """Width and height."""
    return Image.open(io.BytesIO(picture)).size


def picture_format(picture: bytes) -> str:
    """Drawn pictures are PNG, and photos are JPEG."""
    return "png" if picture.startswith(_SIGNATURE) else "jpeg"


def data_uri(picture: bytes) -> str:
    return f"data:image/{picture_format(picture)};base64,{base64.b64encode(picture).decode()}"


def _find_edges(rows: NDArray[np.uint32]) -> tuple[NDArray[np.uint8], NDArray[np.intp]]:
    """The index of each plain pixel, and the flat positions of those whose sixteen cells differ."""
    height, _, width = rows.shape
    indices, mixed = np.empty((height, width), np.uint8), np.empty((height, width), bool)
    for start in range(0, height, _BAND):
        band = rows[start : start + _BAND]
        # Each row of cells is compared with the one above, and a pixel's top row with itself.
        # numpy compares contiguous arrays several times faster than strided ones.
        unlike, flat = np.empty(band.shape, bool), band.ravel()
        np.not_equal(flat[width:], flat[:-width], out=unlike.ravel()[width:])
        indices[start : start + _BAND] = top = band[:, 0] * _FOUR_ALIKE_TO_ONE
        np.greater_equal(top, _PALETTE_SIZE, out=unlike[:, 0])
        unlike.any(axis=1, out=mixed[start : start + _BAND])
    return indices, np.flatnonzero(mixed)


def _average(rows: NDArray[np.uint32], edges: NDArray[np.intp], fills: NDArray[np.int64]) -> NDArray[np.int32]:
    """The mean colour of each edge pixel, as 0xRRGGBB."""
    width, packed = rows.shape[2], (fills << _SUM_SHIFTS).sum(axis=1)
    tops = edges + edges // width * ((SCALE - 1) * width)
    cells = (rows.ravel()[row * width :].take(tops) for row in range(SCALE))
    pair_sums = np.empty((len(packed), _PALETTE_SIZE), np.int64)
    pair_sums[:, : len(packed)] = packed[:, None] + packed
    halves = sum((pair_sums.take(row.view(np.uint16)) for row in cells), (4 << _SUM_SHIFTS).sum())
    means: NDArray[np.uint8] = ((halves[::2] + halves[1::2]) >> 4).view(np.uint16).astype(np.uint8)
    return means.view(np.int32)


def _fit_palette(fills: NDArray[np.int32], blends: NDArray[np.int32], uses: NDArray[np.intp]) -> NDArray[np.int32]:
    """Replace the rarest edge blends by their nearest kept colour until all fit one palette. Fills stay exact."""
    room = _PALETTE_SIZE - len(fills)
    if len(blends) <= room:
        return blends
    by_use = np.argsort(-uses, kind="stable")
    kept = np.concatenate([np.sort(fills), blends[by_use[:room]]])
    rare, near = _channels(blends[by_use[room:]]).astype(np.float32), _channels(kept).astype(np.float32)
    fitted = blends.copy()
    fitted[by_use[room:]] = kept[((near**2).sum(axis=1) - 2 * rare @ near.T).argmin(axis=1)]
    return fitted


def _channels(codes: NDArray[np.int32]) -> NDArray[np.int64]:
    channels: NDArray[np.int64] = (codes[:, None] >> _CODE_SHIFTS) & 255
    return channels
