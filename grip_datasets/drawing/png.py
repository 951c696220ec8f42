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
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_SHIFTS = np.array([32, 16, 0])  # channels are packed 16 bits apart, so that sixteen colours sum without carrying


def encode(cells: NDArray[np.uint8], colours: Sequence[Colour]) -> bytes:
    """The palette is sorted and there is no metadata, so the file shows nothing of the drawing order."""
    height, width = cells.shape[0] // SCALE, cells.shape[1] // SCALE
    rows = cells.view(np.uint32).reshape(height, SCALE, width)
    corner, edges = _find_edges(rows)
    packed = (np.array(colours, np.int64) << _SHIFTS).sum(axis=1)
    blends, blend_of_edge, uses = np.unique(_average(rows, edges, packed), return_inverse=True, return_counts=True)

    corner.ravel()[edges] = _PALETTE_SIZE - 1
    shown = _indices_in(corner.ravel())[: len(colours)]  # a colour that is wholly covered stays out of the palette
    blends = _fit_palette(packed[shown], blends, uses)
    palette = np.union1d(packed[shown], blends)
    renumber = np.zeros(_PALETTE_SIZE, np.uint8)
    renumber[: len(colours)][shown] = np.searchsorted(palette, packed[shown])
    pixels = cv2.LUT(corner, renumber)
    pixels.ravel()[edges] = np.searchsorted(palette, blends)[blend_of_edge]
    return _write_png(pixels, _unpack(palette).astype(np.uint8).tobytes())


def _write_png(pixels: NDArray[Any], palette: bytes) -> bytes:
    """One zlib-ng call on unfiltered rows takes a quarter of Pillow's time, and gives a smaller file."""
    height, width = pixels.shape
    rows = cv2.copyMakeBorder(pixels, 0, 0, 1, 0, cv2.BORDER_CONSTANT)  # a row starts with its filter type, 0
    header = struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0)  # 8-bit palette indices, not interlaced
    chunks = (b"IHDR" + header, b"PLTE" + palette, b"IDAT" + zlib_ng.compress(rows.data, 5), b"IEND")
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
    """Each pixel's first cell, and the flat positions of the pixels whose sixteen cells differ."""
    corner = rows[:, 0].astype(np.uint8)
    mixed = np.empty(corner.shape, bool)
    for top in range(0, len(rows), 32):  # bands keep the intermediate arrays in the CPU's cache
        band = slice(top, top + 32)
        uniform = corner[band] * np.uint32(0x01010101)
        np.any(rows[band] != uniform[:, None], axis=1, out=mixed[band])
    return corner, np.flatnonzero(mixed)


def _indices_in(pixels: NDArray[np.uint8]) -> NDArray[np.bool_]:
    found = np.zeros(_PALETTE_SIZE, bool)
    found[pixels[np.flatnonzero(pixels[1:] != pixels[:-1])]] = found[pixels[-1]] = True  # the end of each run
    return found


def _average(rows: NDArray[np.uint32], edges: NDArray[np.intp], packed: NDArray[np.int64]) -> NDArray[np.int64]:
    width = rows.shape[2]
    first = edges + edges // width * ((SCALE - 1) * width)
    pair_sums = np.zeros((len(packed), _PALETTE_SIZE), np.int64)
    pair_sums[:, : len(packed)] = packed[:, None] + packed
    total = np.full(len(edges), (8 << _SHIFTS).sum())
    for row in range(SCALE):
        pairs = pair_sums.take(rows.take(first + row * width).view(np.uint16))
        total += pairs[::2]
        total += pairs[1::2]
    average: NDArray[np.int64] = (total >> 4) & (255 << _SHIFTS).sum()
    return average


def _fit_palette(fills: NDArray[np.int64], blends: NDArray[np.int64], uses: NDArray[np.intp]) -> NDArray[np.int64]:
    """Replace the rarest edge blends by their nearest kept colour until all fit one palette. Fills stay exact."""
    room = _PALETTE_SIZE - len(fills)
    if len(blends) <= room:
        return blends
    by_use = np.argsort(-uses, kind="stable")
    kept = np.concatenate([np.sort(fills), blends[by_use[:room]]])
    rare, near = _unpack(blends[by_use[room:]]).astype(np.float32), _unpack(kept).astype(np.float32)
    fitted = blends.copy()
    fitted[by_use[room:]] = kept[((near**2).sum(axis=1) - 2 * rare @ near.T).argmin(axis=1)]
    return fitted


def _unpack(packed: NDArray[np.int64]) -> NDArray[np.int64]:
    channels: NDArray[np.int64] = (packed[:, None] >> _SHIFTS) & 255
    return channels
